"""A viewer's Save and Add, on the wall and in hexlife.toml, and `flash` bringing them in."""

import tomllib
from pathlib import Path

import pytest

from hexlife.wall.recorder import SAVED_FILE
from hexlife.wall.stored import load_settings, recalled
from hexlife_host.common.messages import OperationError
from hexlife_host.install.flash import flash_folder
from hexlife_host.install.target import Wanted
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.saving import Saver
from support.remote import Viewer
from support.virtual import Records, Virtual

FILE = Path("hexlife.toml")
WITH_A_PALETTE = """speed = 2  # brisk

[[games]]
symmetry = "mirror"

# The colours of the kitchen.
[palettes.kitchen]
colours = ["#ff3d6e", "#ff9a3c"]
"""


def viewer_of(text, records=None):
    FILE.write_text(text)
    return Viewer(Virtual(records=records or Records(), **SettingsFile.parse(text).values))


def in_file():
    return tomllib.loads(FILE.read_text())


def test_save_writes_only_what_was_chosen_and_keeps_an_edit_made_meanwhile():
    viewer = viewer_of("brightness = 70  # mine\n")
    viewer.wall.press(0.1, 1.5, 1)
    FILE.write_text("brightness = 55  # mine\n")
    viewer.do("palette ember")
    assert Saver().save(viewer.remote) == "Saved on the wall and in hexlife.toml."
    assert in_file() == {"brightness": 55, "palette": "ember"} and "# mine" in FILE.read_text()
    assert (viewer.status["game"], viewer.status["saved"]) == (1, {"palette": "ember"})


def test_with_nothing_chosen_nothing_is_written():
    records = Records()
    viewer = viewer_of(WITH_A_PALETTE, records)
    viewer.do("randomize")
    viewer.history.go("undo")
    assert Saver().save(viewer.remote).startswith("Nothing to save")
    assert (FILE.read_text(), records.saves) == (WITH_A_PALETTE, [])


def test_with_no_file_here_it_is_saved_on_the_wall_alone():
    viewer = Viewer(Virtual(records=Records()))
    viewer.do("speed 3")
    assert "`hexlife flash` will bring it" in Saver().save(viewer.remote) and not FILE.exists()


@pytest.mark.parametrize("text", ['shape = "hex:3"\n', "speed = \n"], ids=["shape", "damaged"])
def test_a_file_that_does_not_suit_is_left_alone_and_the_wall_still_keeps_it(text):
    viewer = viewer_of("")
    FILE.write_text(text)
    viewer.do("speed 3")
    with pytest.raises(OperationError, match=r"saved on the wall, but not in hexlife\.toml"):
        Saver().save(viewer.remote)
    assert (FILE.read_text(), viewer.status["saved"]) == (text, {"speed": 3})


def test_save_says_that_it_does_not_keep_a_drawing_until_that_is_added():
    viewer = viewer_of("")
    viewer.do("load 1c07", "speed 3")
    assert "does not keep this board" in Saver().save(viewer.remote)
    Saver().add(viewer.remote)
    assert "does not keep" not in Saver().save(viewer.remote)


def test_an_added_game_is_written_once_and_comments_stay_with_their_tables():
    viewer = viewer_of(WITH_A_PALETTE)
    viewer.do("load crawler")
    for _ in range(2):
        assert Saver().add(viewer.remote).endswith("It is game 2 of the programme.")
    assert in_file()["games"] == [{"symmetry": "mirror"}, {"pattern": "crawler", "rule": "B245/S3"}]
    assert "# The colours of the kitchen.\n[palettes.kitchen]" in FILE.read_text()


def test_an_empty_board_is_not_added():
    viewer = viewer_of("")
    viewer.do("clear")
    with pytest.raises(ValueError, match="the board is empty"):
        Saver().add(viewer.remote)
    assert FILE.read_text() == ""


def flashed_after_saving(folder, *lines):
    """The wall's flash, with what those commands saved there while no computer had its file."""
    FILE.write_text(WITH_A_PALETTE)
    flash_folder(folder, Wanted(), None, None)
    records = Records()
    wall = Virtual(records=records, **load_settings(str(folder)).values)
    for line in lines:
        wall.type(line)
    (folder / SAVED_FILE).write_bytes(records.saves[-1])
    return records


def test_flash_brings_what_was_saved_into_the_file_and_the_wall_plays_it_once(tmp_path):
    folder = tmp_path / "wall"
    records = flashed_after_saving(folder, "palette kitchen", "save", "randomize 7", "add")
    flash_folder(folder, Wanted(), None, None)
    assert in_file()["palette"] == "kitchen" and in_file()["games"][1]["seed"] == 7
    assert "# brisk" in FILE.read_text()
    state = recalled(load_settings(str(folder)), records)
    assert (state.palette, len(state.games), state.saved) == ("kitchen", 2, {})


def test_flash_keeps_the_owners_own_edit_and_says_what_stayed_out(tmp_path, capsys):
    folder = tmp_path / "wall"
    flashed_after_saving(folder, "speed 5", "chance 0.3", "save")
    FILE.write_text(WITH_A_PALETTE.replace("speed = 2", "speed = 4"))
    flash_folder(folder, Wanted(), None, None)
    assert (in_file()["speed"], in_file()["chance"]) == (4, 0.3)
    assert "saved speed stays out" in capsys.readouterr().err

"""What a release stored opens whole, and `hexlife flash` keeps it.

Each `board` folder has what that release wrote to a wall, with only a few of its modules.
"""

import shutil
import tomllib
from pathlib import Path

import pytest

from hexlife.protocol import seal
from hexlife.wall.stored import load_settings
from hexlife_host.common.messages import OperationError
from hexlife_host.link.client import Client
from hexlife_host.settings.file import SettingsFile
from hexlife_host.simulator.cable import Cable, CableConnection
from releases.probes.running import heard, sealed, succeed, wire_text, write_song
from support.boards import BOOT_OUT, contents
from support.live_board import LiveBoard
from support.stand_in_board import boot

HERE = Path(__file__).parent
RELEASES = ("2ed6aac", "9216774")
OWNERS_FILES = ("hexlife.toml", "ending.wav", "music/song.wav", "notes.txt")


@pytest.mark.parametrize(
    "path", sorted(HERE.glob("*/*/*.toml")), ids=lambda path: str(path.relative_to(HERE))
)
def test_every_key_of_a_stored_settings_file_is_taken(path):
    written, settings = (
        tomllib.loads(path.read_text()),
        SettingsFile.parse(path.read_text()).settings,
    )
    written.pop("format", None)
    for key, value in written.items():
        found = getattr(settings, key.lower().replace("-", "_").replace("color", "colour"))
        if key in ("games", "palettes"):
            assert len(found) == len(value)
        else:
            assert str(found).lower() == str(value).lower() or found == value, key


@pytest.mark.parametrize("release", RELEASES)
def test_the_firmware_reads_the_settings_as_that_release_installed_them(release):
    board = HERE / release / "board"
    installed = SettingsFile.parse((board / "hexlife.toml").read_text())
    assert load_settings(str(board)).values == installed.values


def test_an_older_firmware_is_told_from_a_silent_one_and_the_remedy_is_to_flash():
    cable = Cable()
    cable.write(seal("S", '{"version": "0.2.0", "shape": "hex:4"}'), 0)
    with pytest.raises(OperationError, match=r"has hexlife 0\.2\.0.*run `hexlife flash`"):
        Client(lambda: CableConnection(cable)).wait_until_ready(60)


def owners_wall(release):
    folder = shutil.copytree(HERE / release / "board", Path("board").resolve())
    (folder / "music").mkdir()
    for name in ("ending.wav", "music/song.wav"):
        write_song(folder / name, 1)
    (folder / "notes.txt").write_text("The spare LEDs are in the shed.\n")
    return folder


def modules_and_folders(folder):
    """A module counts the same whether it is compiled or not, and twice if it is both."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return sorted(name.replace(".mpy", ".py") for name in names)


def check_files(folder, before, runtime):
    """Nothing old is left, and nothing is kept aside: it has just what a blank board would get."""
    after = contents(folder)
    assert [name for name in OWNERS_FILES if after.get(name) != before[name]] == []
    succeed(f"flash --to blank --mcu pico --runtime {runtime}")
    more = [
        "music",
        *({"notes.txt", "music/song.wav", "chosen.dat", "boot_out.txt"} & before.keys()),
    ]
    assert modules_and_folders(folder) == sorted([*modules_and_folders(Path("blank")), *more])


@pytest.mark.parametrize("release", RELEASES)
def test_an_upgrade_keeps_the_settings_the_map_the_tracks_and_what_was_chosen(release):
    folder = owners_wall(release)
    before = contents(folder)
    with LiveBoard(folder) as board:
        succeed(f"flash {board.port}")
    check_files(folder, before, "micropython")

    script = {0.1: "watch", 0.2: "on", 0.3: "pause", 0.4: "load 1"}
    run = boot(folder, "pico", 2.5, [[at, "send", sealed(line)] for at, line in script.items()])
    status = next(content for kind, content in heard(run.serial) if kind == "S")
    kept = {"shape": "hex:1", "palette": "ember", "colour_order": "RGB", "notes": []}
    if release == "9216774":
        kept |= {"on": False, "mute": True, "brightness": 26, "games": 2}
        assert "dawn" in status["palettes"]
    else:
        kept |= {"on": True, "brightness": 40}
    assert status.items() >= kept.items() and "2 tracks" in status["sound"]
    leds = wire_text(run.frames[-1][1]).split()
    assert [number for number, led in enumerate(leds) if led != "000000"] == [6]


def test_an_upgrade_on_a_circuitpy_drive():
    folder = owners_wall("2ed6aac")
    (folder / "main.py").rename(folder / "code.py")
    (folder / "boot_out.txt").write_text(BOOT_OUT["pico"])
    before = contents(folder)
    succeed(f"flash --drive {folder.name}")
    check_files(folder, before, "circuitpython")

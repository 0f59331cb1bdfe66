"""Keys that the programme makes idle, and what `flash` and `sim` say of them."""

from pathlib import Path

import pytest

from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.idle_keys import idle_key_notices
from support.boards import said
from support.browser import Running
from support.runtimes import ROOT

TEMPLATE = SettingsFile.template()
KITS = sorted(ROOT.glob("hardware/kit*/hexlife*.toml"))


def notices(text):
    return idle_key_notices(SettingsFile.parse(text))


def test_the_supplied_files_are_silent():
    assert KITS
    for text in (TEMPLATE.text, *(path.read_text("utf-8") for path in KITS)):
        assert notices(text) == []


@pytest.mark.parametrize(
    "text",
    [
        TEMPLATE.changed({"palette": "ember", "speed": 2, "chance": 0.3, "rule": "B2/S3"}).text,
        'symmetry = "mirror"\n[[games]]\nsymmetry = "mirror"\n[[games]]\nsymmetry = "mirror"',
        TEMPLATE.with_game({"seed": 1, "chance": 0.3, "symmetry": "none", "rule": "B2/S3"}).text,
        TEMPLATE.text + '\n[[games]]\npalette = "ember"\nsymmetry = "mirror"\n',
        TEMPLATE.text + '\n[palettes.dawn]\ncolours = ["#ff3d6e"]\n\nbirth = "#ffffff"\n',
        '[[games]]\nspeed = 2\n[[games]]\npattern = "iris"\npalette = "ember"\n',
        'rule = "B23/S23"\ngames = [{rule = "B2/S3"}, {rule = "B2/S4"}]',
        "game_minutes = 3",
    ],
    ids=range(8),
)
def test_keys_that_do_what_they_seem_to_are_silent(text):
    assert notices(text) == []


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (TEMPLATE.changed({"game_minutes": 20}).text, "game_minutes = 20"),
        (TEMPLATE.changed({"symmetry": "mirror"}).text, 'symmetry = "mirror"'),
        ('chance = 0.2\n[[games]]\npattern = "iris"\n[[games]]\nchance = 0.4', "chance = 0.2"),
        ('rule = "B2/S3"\n[[games]]\npattern = "iris"', 'rule = "B2/S3"'),
    ],
    ids=range(4),
)
def test_a_key_that_no_game_uses_is_named(text, key):
    [notice] = notices(text)
    assert notice.startswith(f"{key} changes no game")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("added", "keys", "game"),
    [
        ('palette = "ember"', ["palette"], 12),
        ("# mine\n  Speed=2\nchance = 0.3  # fewer\n\n", ["speed", "chance"], 12),
        ("[[games]]\nseed = 4\n\ngame-minutes = 3\n", ["game_minutes"], 13),
    ],
)
def test_a_key_added_at_the_end_is_named(added, keys, game, line_end):
    found = notices((TEMPLATE.text + added).replace("\n", line_end))
    assert [notice.split()[0] for notice in found] == keys
    assert all(f"only game {game} has it" in notice for notice in found)


def test_flash_and_sim_say_so():
    text = TEMPLATE.changed({"game_minutes": 20}).text + 'palette = "ember"\n'
    Path("hexlife.toml").write_text(text)
    running = Running(["sim", "--pty"], Path.cwd())
    running.interrupt()
    for words in (running.errors, said("flash", "--to", "out", "--mcu", "pico", "--source")):
        assert "game_minutes = 20 changes no game" in words
        assert 'palette = "ember" is at the end of the file' in words

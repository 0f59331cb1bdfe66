"""`hexlife map --import`."""

import json
from pathlib import Path

import pytest

from hexlife.wall.stored import load_settings
from hexlife_host.settings.file import SettingsFile
from support.boards import give_settings, said
from support.command import refusal
from support.live_board import LiveBoard

PLUS = [-1, 0, -1, 3, 2, 1, -1, 4, -1]
PANEL = {"width": 3, "height": 2, "map": [0, 1, 2, 5, 4, 3]}
GAPS_4X3 = [-1, 0, 1, -1, 5, 4, 3, 2, -1, 6, 7, -1]
HEXAGON = [0, 1, 4, 3, 2, 5, 6]
SPACED_HEXAGON = [-1, 0, -1, 1, -1, 4, -1, 3, -1, 2, -1, 5, -1, 6, -1]


def write(content, shape=None):
    text = content if isinstance(content, str) else json.dumps(content, indent=1)
    Path("ledmap.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    if shape:
        Path("hexlife.toml").write_text(f'shape = "{shape}"  # mine\nleds_per_cell = 2\n')


@pytest.mark.parametrize(
    ("content", "stated", "shape", "leds"),
    [
        ({"map": PLUS, "width": 3, "height": 3}, None, "grid:3x3", PLUS),
        ({"n": "Hall", "map": PLUS}, "grid:3x3", "grid:3x3", PLUS),
        ({"map": [0, 65535, 1, -2], "width": 2}, None, "grid:2x2", [0, -1, 1, -1]),
        ({"map": [1, 0, 2, 3], "width": 1, "height": 2}, None, "grid:1x2", [1, 0]),
        ({"map": [1, -1, 0, 2, -1, 3], "height": 2}, "grid:2x2", "grid:2x2", [1, 0, 2, 3]),
        ({"map": HEXAGON}, None, "hex:1", HEXAGON),
        ("[-1,1,1,-1,\n 1,1,1,1,\n-1,1,1,-1]", "grid:4x3", "grid:4x3", GAPS_4X3),
        ([1, 0, 1, -1, 1, 1], "grid:3x2", "grid:3x2", [0, -1, 2, -1, 4, 3]),
        ({"map": SPACED_HEXAGON, "width": 5, "height": 3}, None, "hex:1", HEXAGON),
        ({"map": [-1, 0, 1, 4, 3, 2, 5, 6, -1], "width": 3}, "hex:1", "hex:1", HEXAGON),
        ({"map": [0, 1, 3, -1, 2, 4, 5]}, "hex:1", "hex:1", [0, 1, 3, -1, 2, 4, 5]),
        ({"map": [*HEXAGON, 7], "width": 2, "height": 4}, "cube:2", "cube:2", [*HEXAGON, 7]),
    ],
)
def test_a_map_is_imported_with_no_sculpture(content, stated, shape, leds):
    write(content, stated)
    assert "`hexlife flash`" in said("map", "--import", "ledmap.json")
    saved = SettingsFile.find(None)
    settings = saved.settings
    assert (settings.shape, settings.led_map, settings.leds_per_cell) == (shape, leds, 1)
    assert ("# mine" in saved.text) == bool(stated)


@pytest.mark.parametrize(
    "text",
    [
        '{"width":3,"height":2,"map":[\n0,1,2,\n5,4,3,\n]}',
        '{"n":"http://wled.local #1","width":"3","map":[00,01,02,05,04,03],}',
        '// "map": [9]\n{"width": 3, /* [wide] */ "map": [0, 1, 2, // top, 7\n5, 4, 3 # end\n]}',
        "```json\n{\u201cwidth\u201d: 3.0, 'height': 2,\xa0map: [0, 1, 2, 5, 4, 3]}\n```",
    ],
    ids=range(4),
)
def test_a_map_as_people_type_it(text):
    write(text)
    said("map", "--import", "ledmap.json")
    assert SettingsFile.find(None).values == {
        "shape": "grid:3x2",
        "led_layout": "list",
        "led_map": PANEL["map"],
    }


def test_a_gap_file_is_wired_as_the_settings_say():
    write([1, -1, 1, 1, 1, 1])
    Path("hexlife.toml").write_text('shape = "grid:3x2"\nled_layout = "rows"\nled_mirror = true\n')
    assert 'led_layout = "rows", led_mirror = true' in said("map", "--import", "ledmap.json")
    assert SettingsFile.find(None).settings.led_map == [1, -1, 0, 4, 3, 2]
    assert "with no led_map" in refusal("map", "--import", "ledmap.json")


def test_every_game_for_another_shape_is_named_at_once():
    write(PANEL)
    games = (
        "symmetry = 'snowflake'",
        "symmetry = 'mirror'",
        "pattern = 'iris'",
        "symmetry = 'turn3'",
    )
    Path("wall.toml").write_text("\n[[games]]\n".join(['shape = "grid:3x2"', *games]))
    refused = refusal("map", "--import", "ledmap.json", "--settings", "wall.toml")
    assert "Games 1, 3 and 4 are for another board: delete them" in refused


def test_a_replaced_map_is_kept_once():
    write({"map": HEXAGON})
    mine = 'shape = "hex:1"\nled_layout = "list"\nled_map = [6, 5, 4, 3, 2, 1, 0]\n'
    Path("hexlife.toml").write_text(mine)
    assert "kept here as hexlife.old-1.toml" in said("map", "--import", "ledmap.json")
    assert "kept" not in said("map", "--import", "ledmap.json")
    assert [path.read_text() for path in Path().glob("*.old-*")] == [mine]


def flash_drive(drive, *flags):
    return said("flash", "--to", drive, *flags)


def test_with_no_settings_here_flash_changes_only_the_map(installed):
    drive = installed("propmaker", "circuitpython")
    theirs = SettingsFile.template().changed({"current_limit_ma": 300, "brightness": 33})
    give_settings(drive, theirs.text)
    write({"map": [*range(60, -1, -1)]})
    said("map", "--import", "ledmap.json")
    flash_drive(drive)
    wanted = theirs.values | {"led_layout": "list", "led_map": [*range(60, -1, -1)]}
    wanted.pop("leds_per_cell", None)
    assert load_settings(str(drive)).values == wanted
    assert Path("hexlife.toml").read_text() == (drive / "hexlife.toml").read_text()
    assert "Nothing to copy" in flash_drive(drive)


def test_what_was_written_beside_an_imported_map_is_not_lost(installed):
    drive = installed("pico", "circuitpython")
    give_settings(drive, 'shape = "cube:2"\nvolume = 5\n')
    write({"map": [*HEXAGON, 7], "width": 2})
    said("map", "--import", "ledmap.json")
    with Path("hexlife.toml").open("a") as file:
        file.write("speed = 3  # Ann likes it\n[[games]]\nseed = 4\n")
    flash_drive(drive)
    now = load_settings(str(drive))
    assert (now.shape, now.volume, now.speed, now.games) == ("cube:2", 5, 3, [{"seed": 4}])
    assert now.led_map == [*HEXAGON, 7]
    assert "Ann likes it" in Path("hexlife.old-1.toml").read_text()


def test_a_map_for_another_shape_is_offered_with_the_boards_other_settings(installed):
    drive = installed("pico", "circuitpython")
    give_settings(drive, SettingsFile.template().changed({"volume": 5, "symmetry": "turn6"}).text)
    write(PANEL)
    said("map", "--import", "ledmap.json")
    assert "The board keeps its own" in flash_drive(drive)
    assert load_settings(str(drive)).shape == "hex:4"
    flash_drive(drive, "--settings", "hexlife.toml")
    now = load_settings(str(drive))
    assert (now.shape, now.volume, now.games, now.led_map) == ("grid:3x2", 5, None, PANEL["map"])


def test_a_new_folder_gets_the_map_and_leaves_it_ready_for_a_board():
    write(PANEL)
    said("map", "--import", "ledmap.json")
    before = Path("hexlife.toml").read_text()
    said("flash", "--to", "out", "--mcu", "pico", "--source")
    assert load_settings("out").led_map == PANEL["map"]
    assert Path("hexlife.toml").read_text() == before


def test_the_flag_may_be_left_out_and_other_commands_name_it():
    write({"map": HEXAGON})
    assert "`hexlife map --import`" in refusal("run", "--settings", "ledmap.json")
    said("map", "ledmap.json")
    assert SettingsFile.find(None).settings.led_map == HEXAGON


def test_with_a_port_it_reaches_the_sculpture(installed):
    folder = installed()
    theirs = 'shape = "hex:1"\nled_layout = "list"\nled_map = [6, 5, 4, 3, 2, 1, 0]\n'
    give_settings(folder, theirs)
    write({"map": SPACED_HEXAGON, "width": 5, "height": 3})
    with LiveBoard(folder) as board:
        said("map", board.port, "--import", "ledmap.json")
    assert load_settings(str(folder)).led_map == SettingsFile.find(None).settings.led_map == HEXAGON
    assert Path("hexlife.old-1.toml").read_text() == theirs


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"map": PLUS, "width": 3}, 'does not fit hex:1: first set shape = "grid:3x3"'),
        ({"map": [0, 1, 2]}, "a shape of 3 cells"),
        ({"map": PLUS, "width": 4, "height": 3}, "9 entries do not fill"),
        ({"map": PLUS, "width": -3}, "9 entries do not fill"),
        ({"map": [0, 1, 2, 3, 4, 5, 5]}, "LED 5 to more than one cell"),
        ({"map": [0, 1, 2, 3, 4, 5, 2000]}, "from 0 to 1023"),
        ({"map": ["0"]}, "whole numbers"),
        ({"map": [-1] * 7}, "no cell an LED"),
        ([1, 0, -1], "gap file, which has neither the panel's size nor its wiring. In the"),
        (HEXAGON, 'no "map"'),
        ('{"map":\n[0, 1,,]}', "line 2: a number is missing"),
        ('{"map": [0, 1,\n/* a\nb */ 4, 3, 2\n5, 6]}', "line 3: cannot read '2 5'"),
        ('{"map": [0, 1.5]}', "cannot read '1.5'"),
        ('{"map": [0, 1, 4, 3, 2, 5, 6', "cut short"),
        ('{"map": [0]}\n{"map": [1]}', '"map" is in it twice'),
        ("{\\rtf1 " + json.dumps({"map": HEXAGON}), "rich text"),
        ("[" * 100_000, "cut short"),
    ],
    ids=range(17),
)
def test_a_map_that_cannot_be_used_changes_nothing(content, message):
    write(content, "hex:1")
    before = Path("hexlife.toml").read_text()
    refused = refusal("map", "--import", "ledmap.json")
    assert message in refused and refused.startswith("hexlife: ledmap.json")
    assert Path("hexlife.toml").read_text() == before

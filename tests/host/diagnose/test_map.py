"""`hexlife map`: the wirings that it recognises, and whole conversations with real MicroPython."""

from collections import defaultdict
from pathlib import Path

import pytest

from hexlife import Shape
from hexlife.light.wiring import first_leds, lit_leds
from hexlife.settings import Settings
from hexlife.wall.stored import load_settings
from hexlife_host.diagnose.wirings import most_telling_led, usual_wirings
from hexlife_host.settings.file import SettingsFile
from support.boards import connected, contents, give_settings, said
from support.live_board import LiveBoard
from support.owner import Owner

ANCESTOR_ROWS = zip([0, 9, 20, 33, 48, 65, 80, 93, 104], [5, 6, 7, 8, 9, 8, 7, 6, 5], strict=True)
ANCESTOR = [start + 2 * cell for start, length in ANCESTOR_ROWS for cell in range(length)]
SPIRAL = [1, 2, 7, 0, 3, 6, 4]  # from the centre outwards, with LED 5 under a wall


def questions_needed(wirings):
    """For each wiring, as a tuple of LEDs, how many answers single it out."""
    if len(wirings) == 1:
        return {tuple(wirings[0].leds): 0}
    led, by_answer = most_telling_led(wirings), defaultdict(list)
    for wiring in wirings:
        by_answer[wiring.cell_of.get(led)].append(wiring)
    return {
        leds: count + 1
        for group in by_answer.values()
        for leds, count in questions_needed(group).items()
    }


@pytest.mark.parametrize(
    ("shape", "most", "examples", "most_for_examples"),
    [
        ("hex:4", 7, [first_leds(Shape(), Settings()), range(61), ANCESTOR], 2),
        ("grid:4x2", 12, [[0, 1, 2, 3, 7, 6, 5, 4], [1, 2, 5, 6, 0, 3, 4, 7]], 4),
        ("cube:2", 12, [[0, 1, 3, 2, 7, 6, 4, 5], [0, 1, 3, 2, 4, 5, 7, 6]], 4),
    ],
)
def test_each_usual_wiring_takes_few_answers(shape, most, examples, most_for_examples):
    wirings = usual_wirings(Shape(shape))
    needed = questions_needed(wirings)
    assert len(needed) == len(wirings) and max(needed.values()) <= most
    assert max(needed[tuple(example)] for example in examples) <= most_for_examples
    assert all(first_leds(Shape(shape), Settings(w.values)) == w.leds for w in wirings)


def test_the_ancestors_wiring_is_learnt_and_saved_in_both_places_with_comments(installed):
    folder = installed()
    mine = SettingsFile.template().text.replace("volume = 70 ", "# neighbours!\nvolume = 12 ")
    Path("hexlife.toml").write_text(mine)
    owner = Owner(folder, ANCESTOR, "RGB")
    with LiveBoard(folder) as board:
        code, screen = owner.run("map", board.port)
        assert code == 0, screen
        with connected(board) as client:
            assert (client.status["leds"], client.status["colour_order"]) == (113, "RGB")
    assert sum("Where" in question for question in owner.questions) == 2
    assert first_leds(Shape(), load_settings(str(folder))) == ANCESTOR
    assert Path("hexlife.toml").read_text() == (
        mine.replace('= "serpentine"', '= "rows"')
        .replace("led_skip = 0", "led_skip = 1")
        .replace('"GRB"', '"RGB"')
    )


def test_an_odd_wiring_is_walked_and_slips_can_be_undone(installed):
    folder = installed()
    give_settings(folder, 'shape = "hex:1"  # a small one\n')
    replies = {"LED 0?": ["z9", "undo"], "LED 7?": ["undo"]}
    owner = Owner(folder, SPIRAL, shape="hex:1", replies=replies)
    with LiveBoard(folder) as board:
        code, screen = owner.run("map", board.port)
    assert code == 0 and "none of the usual wirings" in screen and "from a1 to c2" in screen
    assert not any(replies.values())
    assert load_settings(str(folder)).led_map == SPIRAL
    assert "# a small one" in Path("hexlife.toml").read_text()
    assert Path("hexlife.toml").read_text() == (folder / "hexlife.toml").read_text()


def test_giving_up_changes_nothing(installed):
    folder = installed()
    before = contents(folder)
    with LiveBoard(folder) as board:
        assert "nothing was changed" in said("map", board.port, input="A 1\n", code=1)
        dark = said("map", board.port, input="-\n" * 12 + "yes\n" + "-\n" * 30, code=1)
    assert "the strip seems to end before reaching a1" in dark
    assert contents(folder) == before and not Path("hexlife.toml").exists()


def mapped(folder, settings, leds, order="GRB", sent=3, shape="hex:1", replies=None):
    """Each cell's LEDs and the colour order, as saved on the board, and the questions asked."""
    give_settings(folder, f'shape = "{shape}"\n{settings}')
    owner = Owner(folder, leds, order, shape, replies, sent)
    with LiveBoard(folder) as board:
        code, screen = owner.run("map", board.port)
    assert code == 0, screen
    saved, found = load_settings(str(folder)), [[] for _ in leds]
    for cell, led in lit_leds(Shape(shape), saved):
        found[cell].append(led)
    return found, saved, owner.questions


@pytest.mark.parametrize(("real", "set_as"), [("GRBW", "GRB"), ("WRGB", "GRBW"), ("BRG", "GRBW")])
def test_rgbw_is_told_from_rgb_whatever_the_settings_say(installed, real, set_as):
    leds = [0, 1, 4, 3, 2, 5, 6]
    found, saved, _ = mapped(installed(), f'colour_order = "{set_as}"', leds, real, len(set_as))
    assert (found, saved.colour_order) == ([[led] for led in leds], real)


@pytest.mark.parametrize(("per_cell", "settings"), [(2, ""), (3, ""), (3, "leds_per_cell = 3")])
def test_a_usual_wiring_with_several_leds_in_a_cell_needs_no_long_walk(
    installed, per_cell, settings
):
    firsts = first_leds(Shape("hex:2"), Settings())
    leds = [list(range(per_cell * led, per_cell * (led + 1))) for led in firsts]
    found, saved, questions = mapped(installed(), settings, leds, shape="hex:2")
    assert (found, saved.leds_per_cell, saved.led_map) == (leds, per_cell, None)
    assert sum("Where" in question for question in questions) < 19


def test_uneven_cells_and_cells_with_no_led_are_walked(installed):
    leds = [[0, 1], 2, [6, 7, 8], -1, 3, 9, [10, 5]]
    replies = {"left to right": ["no", "no"]}
    _, saved, questions = mapped(installed(), "leds_per_cell = 2", leds, replies=replies)
    assert saved.led_map == [*leds[:6], [5, 10]] and saved.leds_per_cell == 1
    assert any("how it is built" in question for question in questions)

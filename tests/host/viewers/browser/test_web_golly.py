"""A pattern that is opened in the page behaves as in Golly, or the page says why not."""

from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

from hexlife_host.patterns import library, open_pattern, parse_pattern
from support.browser import stage_reaches
from support.golly import GOLLY, bgolly
from support.waiting import until

STILL = ("--speed", 0.01)


def figure(path):
    """The live cells, cut out of their board."""
    shape, _, board = open_pattern(str(path))[:3]
    cells = np.unpackbits(np.frombuffer(board, np.uint8), count=shape.cells, bitorder="little")
    places = np.argwhere(cells.reshape(shape.height, shape.width))
    return (places - places.min(axis=0)).tolist()


@pytest.mark.skipif(not GOLLY.is_dir(), reason="needs Golly's patterns: `sudo apt install golly`")
def test_the_spacefiller_is_gollys_at_generation_100(simulate, tmp_path):
    source, played = next(GOLLY.rglob("spacefiller.rle")), tmp_path / "golly.rle"
    live = bgolly(source, 100, "-o", played)
    viewer = simulate(*STILL)
    viewer.open_file(source)
    expect(viewer["toast"]).to_contain_text("Opened")
    viewer["step"].evaluate("step => { for (let n = 0; n < 100; n++) step.click(); }")
    viewer.shows(generation=100, live=live)
    assert figure(viewer.saved().path()) == figure(played)
    expect(viewer["notice"]).to_be_hidden()


def test_a_library_pattern_does_not_depend_on_the_one_before(staged):
    stage = staged('shape = "grid:60x60"')
    for name in ("crawler", "honeycomb", "r-pentomino"):
        stage.open(partial(parse_pattern, library()[name].text), is_from_library=True)
        before = stage.board.snapshot().board
        stage.obey(["step"])
        assert (stage.board.snapshot().board == before) == (name == "honeycomb")
    for _ in range(1102):
        stage.board.obey(["step"])
    assert (stage.state()["live"], stage.state()["notices"]) == (116, ())


@pytest.mark.parametrize("side", [30, 200])
def test_a_files_rule_is_not_lent_to_the_next_file(staged, side):
    stage = staged(f'shape = "grid:{side}x{side}"')

    def rule_of_a_bare_file():
        stage.open(partial(parse_pattern, "x = 2, y = 2, rule = B3/S45678\n2o$2o!"))
        stage.open(partial(parse_pattern, "b2o$2o$bo!"))
        return stage.state()["rule"]

    assert rule_of_a_bare_file() == "B3/S23"
    if side == 200:
        for _ in range(100):
            stage.board.obey(["step"])
        assert stage.state()["live"] == 121
    stage.obey(["rule", "B36/S23"])
    assert rule_of_a_bare_file() == "B36/S23"
    for _ in range(3):
        stage.go("undo")
    assert rule_of_a_bare_file() == "B3/S23"


def test_nor_is_that_of_a_file_on_the_command_line(simulate, tmp_path):
    (tmp_path / "coral.rle").write_text("x = 2, y = 2, rule = B3/S45678:P20,20\n2o$2o!")
    (tmp_path / "bare.rle").write_text("b2o$2o$bo!")
    viewer = simulate("coral.rle", *STILL)
    viewer.open_file(tmp_path / "bare.rle")
    viewer.shows(live=5, summary="grid:20x20 · B3/S23")


@pytest.mark.parametrize("wrap", ["false", "true"])
@pytest.mark.parametrize(("side", "reached"), [(16, 21), (40, 69)])
def test_reaching_an_edge_is_noticed_unless_the_file_chose_it(staged, side, reached, wrap):
    stage = staged(f'shape = "grid:{side}x{side}"\nwrap = {wrap}')
    glider = "x = 3, y = 3, rule = B3/S23{}\nbo$2bo$3o!"

    def notices_after_playing(bounds):
        stage.open(partial(parse_pattern, glider.format(bounds)))
        assert stage.state()["notices"] == ()
        for words in (["speed", "200"], ["play"]):
            stage.obey(words)
        return stage_reaches(stage, lambda state: state["generation"] > reached)["notices"]

    assert notices_after_playing(f":P{side},{side}") == ()
    [notice] = notices_after_playing("")
    assert f"edge of grid:{side}x{side} at generation {reached}." in notice
    stage.obey(["randomize"])
    assert stage.state()["notices"] == ()
    stage.go("undo")
    assert stage.state()["notices"] == (notice,)


def test_the_notice_shows_for_a_pattern_on_the_command_line_until_dismissed(simulate, tmp_path):
    (tmp_path / "line.rle").write_text("x = 9, y = 1, rule = B2/S34H\n9o!")
    viewer = simulate("line.rle", *STILL)
    expect(viewer["notice"]).to_contain_text("reached the edge of hex:4 at generation 0")
    viewer["dismiss"].click()
    viewer.press(".")
    viewer.shows(generation=1)
    expect(viewer["notice"]).to_be_hidden()


def test_a_reload_finds_the_cells_where_they_are_now(simulate):
    viewer = simulate("glider", "--shape", "grid:3000x2000", *STILL, sharp=True)
    until(lambda: viewer.coloured().sum() > 5 * 8 * 8)
    viewer.clear()
    viewer.press(*["Shift+ArrowRight"] * 30, "ArrowUp", "Enter")
    viewer.shows(live=1)
    viewer.page.reload()
    until(lambda: viewer.wait_for_board().coloured().sum() > 8 * 8)
    viewer.press("f")
    until(lambda: viewer.coloured().sum() < 9)
    viewer.press("f")
    until(lambda: viewer.coloured().sum() > 8 * 8)


def test_opening_a_pattern_brings_back_peeled_layers(simulate):
    viewer = simulate("bays-glider", *STILL)
    viewer["layer"].fill("1")
    viewer.shows(**{"layer-value": "1 / 8"})
    viewer.press("l")
    viewer.page.get_by_role("button", name="bays-glider").click()
    viewer.shows(**{"layer-value": "8 / 8"})

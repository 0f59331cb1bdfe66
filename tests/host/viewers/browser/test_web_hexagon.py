"""The simulated sculpture, in Chromium."""

import colorsys
import re
import tomllib
from bisect import bisect_left

import pytest
from playwright.sync_api import expect

from hexlife import Game, Rule, Shape, population, random_board
from hexlife.light.paints import tint
from hexlife_host.patterns import open_pattern
from support.waiting import until

HEXAGON = Shape()
STILL = ("--speed", 0.01)


def hue(colour):
    return 360 * colorsys.rgb_to_hsv(*map(float, colour))[0]


def test_each_cell_glows_where_it_belongs_in_its_palettes_colour(simulate):
    viewer = simulate("--seed", 7, *STILL, sharp=True)
    board = random_board(HEXAGON, 7)
    points = range(60, 140, 2)
    # The middle row's last cell starts 3.5 cells out. Beyond it the page names no cell.
    edge = points[bisect_left(points, True, key=lambda x: viewer.place_at(x, 0) in [(8, 4), ()])]
    assert viewer.place_at(edge, 0) == (8, 4)
    pitch = edge / 3.5
    viewer.hover(250, 0)

    def lit_cells():
        pixels = viewer.pixels()
        top, left = len(pixels) / 2, pixels.shape[1] / 2
        return [
            pixels[
                round(top + (y - 4) * 0.866 * pitch), round(left + (x - y / 2 - 2) * pitch)
            ].max()
            > 150
            for x, y, _ in HEXAGON.positions()
        ]

    until(lambda: lit_cells() == [bool(board[n // 8] >> n % 8 & 1) for n in range(61)])

    viewer.clear()
    viewer.drag((0, 0), (0, 0))
    for palette in ("ember", "ocean"):
        with viewer.panel():
            viewer.page.get_by_label(palette).check()
        hues = [hue([tint(palette, game, 0, n) for n in range(3)]) for game in (0, 359)]
        until(lambda hues=hues: hues[0] - 12 < hue(viewer.pixel(0, 0)) < hues[1] + 12)
    viewer.press(*"b" * 7)
    until(lambda: viewer.pixel(0, 0).max() < 50)


def test_the_controls_play_the_cores_game(simulate):
    viewer = simulate(*STILL)
    viewer.clear()
    with viewer.panel():
        viewer["chance"].fill("30")
        viewer["seed"].fill(" 1234 ")
        viewer.press("Enter")
        terms = "with chance 0.3 and no symmetry, on hex:4 under B23/S23"
        viewer.shows(origin=f"This game's seed is 1234, {terms}.")
        viewer["rule"].fill("b2 / s34")
        viewer.press("Enter")
    viewer.shows(summary="hex:4 · B2/S34")
    game = Game(HEXAGON, Rule("B2/S34", HEXAGON), random_board(HEXAGON, 1234, 0.3))
    viewer["step"].click()
    viewer.press(".")
    game.advance(), game.advance()
    viewer.shows(generation=2, live=population(game.board), dead=61 - population(game.board))

    with viewer.panel():
        viewer["rule"].fill("B23/S23")
        viewer.press("Enter")
        viewer["seed"].fill("7")
        viewer["chance"].fill("50")
        viewer.page.get_by_role("button", name="Start").click()
    viewer.press(*"+" * 10, " ")
    viewer.shows(**{"speed-value": "10/s"}, rate=re.compile(r"^(10|9(\.\d)?)$"))
    assert viewer.count("generation") > 0


def test_the_ending_is_foretold_and_comes_where_it_was_said_to(simulate, long_track):
    game = Game(HEXAGON, Rule(None, HEXAGON), random_board(HEXAGON, 7))
    while not game.advance():
        pass
    viewer = simulate("--seed", 7, "--track", long_track, *STILL)
    viewer.shows(outlook=re.compile(rf"^Game 1 · ends in [\d:]+, at generation {game.generation}$"))
    viewer.press(" ", *"+" * 10, "k")
    until(lambda: viewer.count("generation") > 0.9 * game.generation)
    viewer.press(" ")
    viewer.shows(outlook=f"Game 1 · looped with period {game.period}", generation=game.generation)


def test_dragging_draws_every_cell_on_the_way_and_erases_them(simulate):
    viewer = simulate(*STILL)
    viewer.clear()
    left, right = viewer.place_at(-60, 0)[0], viewer.place_at(60, 0)[0]
    viewer.drag((-60, 0), (60, 0))
    viewer.shows(live=right - left + 1, generation=0, cell=f"x {right}, y 4 · live")
    saved = open_pattern(str(viewer.saved().path())).board
    assert int.from_bytes(saved, "little") == (2 << right) - (1 << left) << 26

    viewer.drag((60, 0), (0, 0))  # drawing from a live cell
    viewer.shows(live=4 - left)
    viewer.press("2")
    viewer.drag((60, 0), (-60, 0))
    viewer.shows(live=0)


def test_the_keyboard_alone_is_enough(simulate):
    viewer = simulate(*STILL)
    viewer.clear()
    viewer.press("ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter", "ArrowRight")
    viewer.shows(live=2, cell="x 4, y 2 · dead")
    viewer.press("ArrowLeft")
    viewer.shows(cell="x 3, y 2 · live")
    viewer.press("?")
    expect(viewer["help-dialog"]).to_contain_text("Peel or restore a layer")
    viewer.press("c", "Escape")
    viewer["clear"].focus()
    viewer.shows(live=2)
    viewer.press(" ")
    viewer.shows(live=0, rate="paused")


def test_mistakes_are_explained_and_change_nothing(simulate):
    viewer = simulate("--seed", 7, *STILL)
    with viewer.panel():
        for field, text, message in [
            ("rule", "B7/S2", "at most 6 neighbours"),
            ("rule", "<b>x</b>", "'<b>x</b>' is not a rule"),
            ("seed", "-4", "a seed is a whole number"),
            ("seed", "sept é", "plain letters"),
        ]:
            viewer[field].fill(text)
            viewer.press("Enter")
            expect(viewer[f"{field}-error"]).to_contain_text(message)
    viewer.new_board("Grid", 100_000, 100_000)
    expect(viewer["board-error"]).to_contain_text("grid:100000x100000 is larger than the limit")
    viewer.shows(summary="hex:4 · B23/S23", live=population(random_board(HEXAGON, 7)))


def test_saving_keeps_what_was_just_changed(simulate, tmp_path):
    file = tmp_path / "hexlife.toml"
    file.write_text("# mine\nvolume = 40\n")
    viewer = simulate()
    viewer.press("p", "m", "V", "s")
    viewer.shows(toast="Saved in hexlife.toml.")
    assert file.read_text().startswith("# mine\n")
    assert tomllib.loads(file.read_text()) == {"volume": 50, "palette": "ember", "mute": True}


@pytest.mark.parametrize("size", [(320, 480), (640, 300)])
def test_a_small_window_has_room_for_everything(simulate, size):
    viewer = simulate(*STILL, size=size)
    for name in ("play", "speed", "tools", "more", "generation", "rate", "canvas"):
        expect(viewer[name]).to_be_in_viewport(ratio=0.99)
    assert viewer["canvas"].bounding_box()["height"] > size[1] / 2
    with viewer.panel():
        viewer["save-settings"].scroll_into_view_if_needed()
        expect(viewer["save-settings"]).to_be_in_viewport(ratio=0.99)


def test_the_page_says_when_hexlife_stops(start, visit):
    running = start("sim", "--web", *STILL)
    viewer = visit(running).wait_for_board()
    assert running.interrupt() == 0
    expect(viewer["curtain"]).to_contain_text("hexlife has stopped")


def test_the_page_says_when_webgl_is_missing(start, visit):
    no_webgl = "HTMLCanvasElement.prototype.getContext = () => null"
    viewer = visit(start("sim", "--web"), no_webgl)
    expect(viewer["curtain"]).to_contain_text("not offering WebGL 2")
    viewer.shows(summary="hex:4 · B23/S23")


def test_the_board_returns_after_the_graphics_card_is_reset(simulate):
    viewer = simulate("--seed", 7, *STILL, sharp=True)
    card = viewer["canvas"].evaluate_handle(
        "canvas => canvas.getContext('webgl2').getExtension('WEBGL_lose_context')"
    )
    card.evaluate("card => card.loseContext()")
    expect(viewer["curtain"]).to_contain_text("was reset")
    card.evaluate("card => card.restoreContext()")
    until(lambda: viewer.wait_for_board().coloured().mean() > 0.05)

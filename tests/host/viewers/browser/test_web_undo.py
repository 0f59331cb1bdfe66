"""Nothing is lost to one slip."""

from functools import partial

import pytest
from playwright.sync_api import expect

from hexlife import InputError, Shape, population, random_board
from hexlife_host.patterns import library, parse_pattern
from hexlife_host.viewers.shared import history
from support.browser import stage_reaches

STILL = ("--speed", 0.01)
SHOWN = ("shape", "wrap", "rule", "generation", "origin", "paused", "games", "notices")


def open_from_library(stage, name):
    stage.open(partial(parse_pattern, library()[name].text), is_from_library=True)


SLIPS = {
    "drawing": lambda stage: stage.paint([(x, 4, 0) for x in range(9)], True),
    "clearing": lambda stage: stage.obey(["clear"]),
    "the random game": lambda stage: stage.obey(["randomize"]),
    "the change of rule": lambda stage: stage.obey(["rule", "B2/S1"]),
    "opening a pattern": lambda stage: open_from_library(stage, "bays-glider"),
    "the new board": lambda stage: stage.plan_board("grid:40x40", True, "")()(),
}


def on_show(stage):
    board = stage.board.glance().board
    return {key: stage.state()[key] for key in SHOWN} | {"board": board}


@pytest.mark.parametrize(
    "settings",
    ['[[games]]\nsymmetry = "mirror"\nrule = "B246/S345"\n[[games]]', 'shape = "grid:50x30"'],
    ids=["a programme's game", "a large board"],
)
def test_each_slip_is_undone_and_redone(staged, settings):
    stage = staged(settings)
    for command in ("step", "step", "play"):
        stage.obey([command])
    before = on_show(stage)
    assert (before["generation"], before["origin"]["seed"], before["paused"]) == (2, 7, False)
    for action, slip in SLIPS.items():
        slip(stage)
        after = on_show(stage)
        assert after != before
        for way, wanted in [("undo", before), ("redo", after), ("undo", before)]:
            assert stage.go(way) == f"{way.title()[:2]}did {action}."
            assert on_show(stage) == wanted, (way, action)


def test_a_game_that_was_brought_back_goes_on_as_it_would_have(staged):
    slipped, steady = staged(), staged()
    for stage, commands in [(slipped, ["step", "clear"]), (steady, ["step"])]:
        for command in commands:
            stage.obey([command])
    slipped.go("undo")
    for stage in (slipped, steady):
        stage.obey(["step"])
    assert on_show(slipped) == on_show(steady)
    assert "game 2" in slipped.keep(is_game=True) == steady.keep(is_game=True)


def test_a_drawing_that_was_played_comes_back(staged):
    stage = staged()
    open_from_library(stage, "kaleidoscope")
    drawn = on_show(stage)
    for command in ("step", "step", "play"):
        stage.obey([command])
    assert stage.go("undo") == "Undid playing."
    assert on_show(stage) == drawn


def test_what_changed_nothing_is_no_step(staged):
    stage = staged()
    stage.obey(["step"])
    before = on_show(stage)
    stage.obey(["auto"])
    for refused in (["rule", "B7/S"], ["randomize", "-1"], ["chance", "2"]):
        with pytest.raises(InputError):
            stage.obey(refused)
    assert on_show(stage) == before and stage.state()["undo"] is None
    for _ in range(3):
        stage.obey(["clear"])
    stage.go("undo")
    assert on_show(stage) == before
    stage.obey(["randomize"])
    with pytest.raises(InputError, match="nothing to redo"):
        stage.go("redo")


def test_the_oldest_steps_make_room(staged, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 2 * 8)
    stage = staged()
    for seed in "123":
        stage.obey(["randomize", seed])
    stage.go("undo"), stage.go("undo")
    state = stage_reaches(stage, lambda state: state["origin"]["seed"] == 1)
    assert state["undo"] is None


def test_a_stroke_is_undone_whole_by_keys_and_buttons_and_after_a_reload(simulate):
    viewer = simulate("--seed", 7, *STILL)
    viewer.clear()
    viewer.hover(-60, 0)
    viewer.page.mouse.down()
    for x in (-20, 20, 60):
        viewer.hover(x, 0)
    viewer.page.mouse.up()
    length = viewer.place_at(60, 0)[0] - viewer.place_at(-60, 0)[0] + 1
    viewer.shows(live=length)
    for key, live in [("Control+z", 0), ("Control+Shift+Z", length), ("u", 0), ("Meta+y", length)]:
        viewer.press(key)
        viewer.shows(live=live)
    viewer.page.reload()
    viewer.wait_for_board()
    for _ in range(2):
        viewer["undo"].click()
    viewer.shows(live=population(random_board(Shape(), 7)), toast="Undid clearing.")
    expect(viewer["origin"]).to_contain_text("seed is 7")
    expect(viewer["play"]).to_have_attribute("aria-label", "Pause")


def test_using_a_control_from_the_keyboard_leaves_the_board_alone(simulate):
    viewer = simulate(*STILL, size=(960, 400))
    viewer.press("ArrowUp", "z", "x", "Shift+ArrowLeft", "f", "y", "p")
    expect(viewer["cell"]).not_to_be_empty()
    controls = viewer.page.locator("footer, aside").locator("[type=range], [type=radio]:checked")
    assert controls.count() == 7
    for control in controls.all():
        control.focus()
        viewer.press("Enter", "ArrowRight", "Enter")
    viewer["rule"].press("Enter")
    viewer.page.evaluate("document.activeElement.blur()")
    viewer.press("Enter", "u")  # requests are met in order, and the controls made choices
    expect(viewer["toast"]).to_contain_text("Undid")
    expect(viewer["toast"]).not_to_contain_text("draw")
    expect(viewer["origin"]).to_contain_text("seed is")  # which a drawing has not


def test_tab_reaches_every_control(simulate):
    viewer = simulate(*STILL, size=(960, 400))
    name = "control => control.name || control.id || control.textContent"
    controls = viewer.page.locator("canvas, button:visible, input:visible")
    wanted, reached = set(controls.evaluate_all(f"all => all.map({name})")), set()
    for _ in wanted:
        viewer.press("Tab")
        reached.add(viewer.page.evaluate(f"({name})(document.activeElement)"))
    assert reached == wanted


@pytest.mark.parametrize("is_too_late", [False, True])
def test_a_new_board_that_is_cancelled_does_not_replace_the_old(simulate, is_too_late):
    deaf_to_cancel = """
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) { /cancel/.test(text) || send.call(this, text); };
    """
    viewer = simulate("--seed", 7, *STILL, script=deaf_to_cancel if is_too_late else None)
    viewer.press("n")
    viewer["board-dialog"].get_by_label("Grid").check()
    for side in ("across", "down"):
        viewer.page.locator(f"[name={side}]").fill("50" if is_too_late else "12000")
    viewer["create"].evaluate("create => { create.click(); create.previousSibling.click(); }")
    viewer.shows(create="Create")
    if is_too_late:
        expect(viewer["redo"]).to_have_attribute("title", "Redo the new board (Ctrl-Shift-Z)")
    assert viewer.is_untouched()
    viewer.shows(summary="hex:4 · B23/S23", live=population(random_board(Shape(), 7)))

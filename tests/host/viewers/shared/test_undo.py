"""Undo and redo, as both viewers have them, on a wall with virtual time."""

import random
from contextlib import suppress

import pytest

from hexlife import InputError, format_board, population
from hexlife.scene import ENDING, LIVING
from hexlife_host.settings.file import SettingsFile
from support.remote import Viewer
from support.virtual import Virtual

SLOW = {"speed": 0.01}
PROGRAMME = {"games": [{"rule": "B2/S34", "palette": "ember"}, {"symmetry": "mirror"}, {}]}


def shown(viewer):
    unsteady = ("frames_per_second", "sound", "sound_findings", "seconds_left", "looking", "ends")
    status = {key: value for key, value in viewer.status.items() if key not in unsteady}
    return status, bytes(viewer.client.scene.board), viewer.client.scene.phase


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_actions_is_undone_and_redone_one_step_at_a_time(seed):
    dice, viewer = random.Random(seed), Viewer(Virtual(track_seconds=600, **SLOW, **PROGRAMME))
    lines = ["randomize", "randomize 7", "clear", "set 9", "load spark", "rule B24/S2", "end"]
    moments = [shown(viewer)]
    for _ in range(12):
        with suppress(InputError):  # an ending that is already playing
            viewer.do(dice.choice(lines))
        if len(viewer.history._steps["undo"]) == len(moments):
            moments.append(shown(viewer))
        moments[-1] = shown(viewer)
    assert len(moments) > 6
    for way, expected in ("undo", moments[-2::-1]), ("redo", moments[1:]):
        for moment in expected:
            viewer.history.go(way)
            assert shown(viewer) == moment
        with pytest.raises(InputError, match=f"nothing to {way}"):
            viewer.history.go(way)


def test_an_ending_is_one_step_each_way():
    viewer = Viewer(Virtual(track_seconds=30))
    viewer.do("clear")
    viewer.stroke(1, 2)
    viewer.stroke(30)
    viewer.do("end")
    viewer.watch(2)
    assert viewer.history.go("undo") == "Undid the ending."
    assert (viewer.client.scene.phase, population(viewer.client.scene.board)) == (LIVING, 3)
    assert viewer.status["paused"] and not viewer.wall.speaker.playing
    viewer.history.go("redo")
    assert viewer.client.scene.phase == ENDING


def test_undoing_a_random_game_forces_nothing_on_the_games_that_follow():
    viewer = Viewer(Virtual(**SLOW, **PROGRAMME))
    before = shown(viewer)
    viewer.do("randomize")
    second = shown(viewer)
    viewer.history.go("undo")
    assert shown(viewer) == before and viewer.status["chosen"] == {}
    viewer.do("randomize")
    assert shown(viewer) == second


def test_undo_leaves_a_later_choice_that_was_no_step():
    viewer = Viewer(Virtual(**SLOW))
    viewer.do("randomize", "palette forest", "brightness 9")
    viewer.history.go("undo")
    assert viewer.status["chosen"] == {"palette": "forest", "brightness": 9}


@pytest.mark.parametrize("trouble", ["silence", "restart"])
def test_a_drawing_is_one_step_away_after_the_wall_was_lost(trouble):
    wall = Virtual()
    viewer = Viewer(wall)
    viewer.do("clear")
    viewer.stroke(1, 2, 30)
    if trouble == "restart":
        wall.state.pause(False)
        wall.start(5)
    wall.run(16)
    viewer.watch(3)
    assert not viewer.status["paused"]
    viewer.history.go("undo")
    assert int(format_board(wall.scene.board, wall.scene.shape), 16) == 1 << 30 | 6
    assert viewer.status["paused"]


@pytest.mark.parametrize("line", ["set 3", "clear", "end", "step"])
def test_a_wall_that_is_off_is_not_changed_unseen(line):
    viewer = Viewer(Virtual(**SLOW))
    viewer.do("off")
    before = shown(viewer)
    with pytest.raises(InputError, match="the wall is off"):
        viewer.do(line)
    assert shown(viewer) == before and viewer.history.names()["undo"] is None


def test_rules_and_patterns_go_by_their_names():
    viewer = Viewer(Virtual(shape="grid:9x9", **SLOW))
    viewer.do("rule HighLife")
    assert viewer.status["rule"] == "B36/S23"
    viewer = Viewer(Virtual(**SettingsFile.template().values))
    viewer.do("load kaleidoscope", "game_minutes 30")
    assert (viewer.status["seed"], viewer.status["game_minutes"]) == (None, 30)


def test_a_hundred_steps_are_a_hundred_generations_round_a_loop():
    viewer = Viewer(Virtual(show_loop=True))
    viewer.do("load flipper", *["step"] * 100)
    assert (viewer.status["generation"], viewer.client.scene.phase) == (100, LIVING)

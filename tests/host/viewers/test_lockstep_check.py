"""The lockstep check follows symmetric games, programmes and shown loops, and catches faults."""

import copy
import json
from functools import cache

import pytest

from hexlife import Game, Rule, Shape, random_board
from hexlife.protocol import unseal
from hexlife.scene import ENDING, LIVING
from hexlife_host.link.scenes import decode_scene
from hexlife_host.settings.file import SettingsFile
from support.lockstep import Lockstep
from support.virtual import SHORT_SEED, Virtual

PROGRAMME = f"""\
show_loop = true
speed = 20

[[games]]
seed = {SHORT_SEED}

[[games]]
symmetry = "turn6"
rule = "B2/S34"
chance = 0.4

[[games]]
pattern = "wreath"

[[games]]
symmetry = "snowflake"
"""
ENDS, PERIOD = 21, 5  # of the first game


@cache
def broadcast():
    """Each scene of one round of the programme, with the status that went before it."""
    wall = Virtual(frame_ms=25, track_seconds=1, **SettingsFile.parse(PROGRAMME).values)
    pairs = []
    while wall.scene.game <= 4:
        wall.cable.to_firmware.extend(b"watch\r")
        wall.run(1)
        for kind, payload in filter(None, map(unseal, wall.output().splitlines())):
            if kind == "S":
                status = json.loads(payload)
            elif kind == "F":
                pairs.append((decode_scene(payload, Shape()), status))
    return pairs


def status_of(game, phase):
    """The last one of that game and phase."""
    return [status for scene, status in broadcast() if (scene.game, scene.phase) == (game, phase)][
        -1
    ]


def first_game_at(generation, phase):
    game = Game(Shape(), Rule(None, Shape()), random_board(Shape(), SHORT_SEED))
    for _ in range(generation):
        game.advance()
    scene = copy.copy(broadcast()[0][0])
    scene.board, scene.generation, scene.phase = game.board, generation, phase
    return scene


def test_a_programme_with_shown_loops_keeps_step():
    lockstep = Lockstep()
    for pair in broadcast():
        lockstep.check(*pair)
    played = [(status["symmetry"], status["rule"]) for status in lockstep.games[:4]]
    usual = "B23/S23"
    assert played == [("none", usual), ("turn6", "B2/S34"), ("none", usual), ("snowflake", usual)]
    assert lockstep.endings >= 4
    assert status_of(1, ENDING)["generation"] == ENDS + 3 * PERIOD


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"symmetry": "none"}, "not its seed's"),
        ({"chance": 0.9}, "not its seed's"),
        ({"rule": "B23/S23"}, "and should be"),
        ({"playing": 5}, "not in the programme"),
    ],
)
def test_a_status_that_would_not_replay_its_game_is_caught(change, complaint):
    lockstep = Lockstep()
    with pytest.raises(AssertionError, match=complaint):
        for scene, status in broadcast():
            lockstep.check(scene, status | change if scene.game == 2 else status)


@pytest.mark.parametrize(
    ("later", "phase", "change", "complaint"),
    [
        (3 * PERIOD, LIVING, {}, "it should be ending"),
        (0, LIVING, {"period": None}, "it should be ending"),
        (0, LIVING, {"ended_by": "loop"}, "it should be ending"),
        (1, LIVING, {"period": 10}, "the period should be 5"),
        (PERIOD + 1, ENDING, {}, "whole laps of 5 later"),
        (4 * PERIOD, ENDING, {}, "whole laps of 5 later"),
    ],
)
def test_a_loop_that_is_shown_wrongly_is_caught(later, phase, change, complaint):
    with pytest.raises(AssertionError, match=complaint):
        Lockstep().check(first_game_at(ENDS + later, phase), status_of(1, phase) | change)


def test_a_command_may_end_a_game_in_the_middle_of_a_lap():
    lockstep = Lockstep()
    lockstep.check(first_game_at(ENDS + 2, ENDING), status_of(1, ENDING) | {"ended_by": "command"})
    assert lockstep.endings == 1

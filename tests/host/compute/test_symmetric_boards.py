"""The engine, the census and `run` make the firmware's symmetric boards."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

from hexlife import Game, InputError, Rule, Shape, format_board, population, random_board
from hexlife.life.seeding import chance_steps, symmetries_of
from hexlife_host.compute.census.fates import random_boards
from hexlife_host.compute.engine.engine import Engine
from support.command import hexlife, refusal
from support.virtual import Virtual

SMALL = ["hex:1", "hex:4", "hex:17", "cube:1", "cube:4", "cube:7"]
SMALL += ["grid:1x1", "grid:1x9", "grid:130x1", "grid:8x8", "grid:9x9", "grid:7x12"]
LARGE = ["hex:40", "grid:129x129", "grid:64x64", "grid:62x131", "cube:18"]


def output(*args):
    result = hexlife(*args)
    assert result.returncode == 0, result.stderr
    return result.stdout


def ending_of(board):
    game = Game(Shape(), Rule(None, Shape()), board)
    while not game.advance():
        pass
    return game.generation, game.period


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("name", SMALL + LARGE)
def test_the_engine_sows_as_the_core_does(name, wrap):
    shape = Shape(name, wrap)
    engine = Engine(shape, Rule(None, shape), threads=1 if wrap else 3)
    for seed, symmetry in enumerate(symmetries_of(shape)):
        engine.randomize(seed, 0.4, symmetry)
        first = random_board(shape, seed, 0.4, symmetry)
        assert (engine.board, engine.population) == (first, population(first)), symmetry


def test_the_engine_keeps_its_board_when_it_refuses_a_symmetry():
    shape = Shape("grid:40x50")
    engine = Engine(shape, Rule(None, shape))
    engine.randomize(1)
    with pytest.raises(InputError, match="'turn4' is not a symmetry of grid:40x50"):
        engine.randomize(2, 0.5, "turn4")
    assert engine.board == random_board(shape, 1)


@pytest.mark.parametrize("name", SMALL)
def test_the_census_sows_as_the_core_does(name):
    shape, seeds = Shape(name), [0, 7, 2**30 - 1]
    for symmetry in symmetries_of(shape):
        boards = random_boards(shape, np.array(seeds), chance_steps(0, 0.4), symmetry)
        expected = [random_board(shape, seed, 0.4, symmetry) for seed in seeds]
        assert [row.tobytes()[: len(expected[0])] for row in boards] == expected, symmetry


def test_what_run_shows_replays_its_game():
    flags = "--chance", 0.3, "--symmetry", " Turn3", "--rule", "B2/S34", "--wrap"
    shown = json.loads(output("run", *flags, "--generations", 0, "--json"))
    shape = Shape(shown["shape"], shown["wrap"])
    assert shown["board"] == format_board(random_board(shape, shown["seed"], 0.3, "turn3"), shape)
    assert [shown[key] for key in ("chance", "symmetry", "rule")] == [0.3, "turn3", "B2/S34"]
    assert "B2/S34, seed 8, chance 0.3, turn3\n" in output("run", *flags, "--seed", 8)
    assert "seed 8, chance 0.5\n" in output("run", "--seed", 8)


def test_a_large_board_is_run_with_its_symmetry():
    shape = Shape("grid:600x600")
    game = Game(shape, Rule(None, shape), random_board(shape, 3, 0.5, "turn4"))
    game.advance()
    flags = "--shape", shape, "--seed", 3, "--symmetry", "turn4", "--generations", 1, "--json"
    assert json.loads(output("run", *flags))["population"] == population(game.board)


@pytest.mark.parametrize("command", ["run --generations 0", "census --games 5"])
def test_the_top_level_key_is_the_default_where_the_shape_has_it(command):
    Path("hexlife.toml").write_text('symmetry = "turn2"\n[[games]]\nsymmetry = "mirror"\n')

    def symmetry(flags=""):
        return json.loads(output(*command.split(), *flags.split(), "--json"))["symmetry"]

    assert symmetry() == symmetry("--shape grid:4x5") == "turn2"
    assert symmetry("--symmetry none") == "none"
    Path("hexlife.toml").write_text('symmetry = "snowflake"\n')
    assert symmetry("--shape grid:4x5") == symmetry("--wrap") == "none"


@pytest.mark.parametrize("symmetry", ["mirror", "none"])
def test_the_records_of_a_census_replay_by_its_own_commands(symmetry):
    Path("hexlife.toml").write_text('symmetry = "turn3"\n')
    flags = "census", "--games", 40, "--chance", 0.4, "--symmetry", symmetry
    report, summary = output(*flags), json.loads(output(*flags, "--json"))
    typed = re.search("randomize SEED.*", report)[0]
    sim_flags = re.search("hexlife sim (.*)", report)[1]
    wall = Virtual(symmetry="turn3")
    for record in summary["records"].values():
        seed, fate = str(record["seed"]), (record["ends"], record["period"])
        wall.type(typed.replace("SEED", seed))
        assert ending_of(wall.show.game.first) == fate
        ran = json.loads(output("run", *shlex.split(sim_flags.replace("SEED", seed)), "--json"))
        assert (ran["ends"], ran["period"]) == fate
    assert ("chance 0.4, mirror, at" in report) == (symmetry == "mirror")


@pytest.mark.parametrize("command", ["run", "census", "sim --pty"])
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--symmetry turn4", "'turn4' is not a symmetry of hex:4: use none, mirror, turn2, turn3"),
        ("--symmetry mirror --wrap", "of hex:4 with wrapping edges"),
        ("--symmetry spiral --shape grid:4x5", "use none, mirror, turn2"),
    ],
)
def test_a_symmetry_that_the_shape_lacks_is_refused_by_name(command, flags, words):
    assert words in " ".join(refusal(*command.split(), *flags.split()).split())


@pytest.mark.parametrize("start", ["spark", "--board 1"])
def test_run_has_no_use_for_a_symmetry_with_a_given_board(start):
    assert "and --symmetry cannot" in refusal("run", *start.split(), "--symmetry", "mirror")

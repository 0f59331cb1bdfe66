"""The large-board engine against the core, and against boards that Golly computed."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from hexlife import Game, InputError, Rule, Shape, population, random_board
from hexlife.life.board import is_alive
from hexlife.life.step_plain import plain_stepper
from hexlife_host.compute.engine.engine import Engine
from hexlife_host.patterns import parse_pattern
from support.rules import any_rule

TORUS = Path(__file__).parents[2] / "vectors" / "torus.jsonl"
# Sizes at which a cell neighbours itself, and widths on each side of a word's edge.
SHAPES = [
    *(f"hex:{radius}" for radius in (1, 2, 4, 30, 31, 32)),
    *(f"cube:{side}" for side in (1, 2, 3, 8)),
    *(f"grid:{size}" for size in ("1x1", "1x7", "7x1", "2x2")),
    *(f"grid:{width}x3" for width in (62, 63, 64, 65, 127, 600)),
]


def engine_for(name, wrap=False, threads=None):
    shape = Shape(name, wrap)
    return Engine(shape, Rule(None, shape), threads)


def box_of(engine):
    shape, board = engine.shape, engine.board
    box = np.zeros((shape.depth, shape.height, shape.width), np.uint8)
    for cell, (x, y, z) in enumerate(shape.positions()):
        box[z, y, x] = is_alive(board, cell)
    return box


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("name", SHAPES)
def test_any_rule_plays_as_in_the_core(name, wrap):
    shape, chooser = Shape(name, wrap), random.Random(f"{name} {wrap}")
    for threads, chance in ((1, 0.1), (1, 0.5), (2, 0.9), (3, 0.5)):
        rule, first = any_rule(shape, chooser), random_board(shape, threads, chance)
        game = Game(shape, rule, first, plain_stepper(shape, rule))
        engine = Engine(shape, rule, threads)
        engine.board = first
        for generations in (1, 2, 0, 3):
            engine.step(generations)
            for _ in range(generations):
                game.advance()
            assert engine.board == game.board, f"{rule} at generation {game.generation}"
            assert (engine.generation, engine.population) == (
                game.generation,
                population(game.board),
            )


@pytest.mark.parametrize("name", ["hex:12", "grid:30x30", "cube:14"])
def test_each_count_is_told_apart_from_every_other(name):
    shape = Shape(name, wrap=True)
    for count in range(shape.degree + 1):
        first = random_board(shape, count, min(max(count / shape.degree, 0.05), 0.95))
        for text in (f"B{count},/S", f"B/S{count},"):
            game, engine = Game(shape, Rule(text, shape), first), Engine(shape, Rule(text, shape))
            engine.board = first
            game.advance()
            engine.step()
            assert engine.board == game.board, text
            assert engine.population, f"the board has no case of {text}"


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("side", [63, 66])
def test_cubes_wider_than_a_word_agree_with_array_arithmetic(side, wrap):
    engine = engine_for(f"cube:{side}", wrap, threads=2)
    engine.randomize(side)
    for _ in range(2):
        cells = engine.volume().astype(int)
        padded = np.pad(cells, 1, "wrap" if wrap else "constant")
        blocks = np.lib.stride_tricks.sliding_window_view(padded, (3, 3, 3))
        counts = blocks.sum(axis=(3, 4, 5)) - cells
        engine.step()
        masks = np.where(cells, engine.rule.survival, engine.rule.birth)
        assert np.array_equal(engine.volume(), masks >> counts & 1)


@pytest.mark.parametrize("line", TORUS.read_text().splitlines(), ids=range(5))
def test_torus_vectors(line):
    vector = json.loads(line)
    shape, rule, board = parse_pattern(vector["rle"])[:3]
    game, engine = Game(shape, rule, board), Engine(shape, rule)
    engine.board = board
    for generation, expected in vector["population_after"].items():
        engine.step(int(generation) - engine.generation)
        while game.generation < engine.generation:
            game.advance()
        assert engine.population == population(game.board) == expected


@pytest.mark.parametrize("name", ["hex:4", "hex:40", "grid:1x1", "grid:333x77", "cube:9"])
@pytest.mark.parametrize(("seed", "chance"), [(0, 0.5), (2**30 - 1, 0.3333), (7, 0), (7, 1)])
def test_a_seed_gives_the_cores_first_board(name, seed, chance):
    engine = engine_for(name, threads=2)
    engine.randomize(seed, chance)
    first = random_board(engine.shape, seed, chance)
    assert (engine.board, engine.population) == (first, population(first))


def test_threads_do_not_change_a_large_game():
    alone, shared = (engine_for("grid:3001x2500", True, threads) for threads in (1, 4))
    for engine in (alone, shared):
        engine.randomize(1)
        engine.step(101)
    assert alone.population > 500_000
    assert alone.board == shared.board


@pytest.mark.parametrize("name", ["hex:3", "grid:70x3", "cube:4"])
def test_cells_are_set_by_place_and_places_with_no_cell_are_ignored(name):
    engine = engine_for(name, wrap=True)
    shape = engine.shape
    for cell, place in enumerate(shape.positions()):
        engine.set_cell(*place, True)
        assert engine.board == (1 << cell).to_bytes(len(engine.board), "little")
        engine.set_cell(*place, False)
    for z, y, x in np.ndindex(shape.depth + 2, shape.height + 2, shape.width + 2):
        engine.set_cell(x - 1, y - 1, z - 1, True)
    assert engine.population == shape.cells


@pytest.mark.parametrize(
    "edit",
    [
        Engine.clear,
        lambda engine: engine.randomize(2),
        lambda engine: engine.set_cell(1, 1, 0, True),
        lambda engine: setattr(engine, "board", bytearray(8)),
    ],
)
def test_an_edit_starts_again_at_generation_0(edit):
    engine = engine_for("hex:4")
    engine.randomize(1)
    engine.step(3)
    before = engine.board
    engine.set_cell(1, 1, 0, False)
    engine.step(1)
    edit(engine)
    assert engine.generation == 0
    assert engine.board != before


@pytest.mark.parametrize("scale", [1, 2, 8, 64, 128, 1024])
@pytest.mark.parametrize(("name", "z"), [("hex:70", 0), ("grid:300x130", 0), ("cube:9", 4)])
def test_a_window_shows_each_blocks_density(name, z, scale):
    engine = engine_for(name, wrap=True)
    engine.randomize(3, 0.3)
    engine.step(1)  # wrapping has now written to the border, which must not show
    box = box_of(engine)
    assert np.array_equal(engine.volume(), box)
    blocks = 300 // scale + 1
    expected = np.zeros((blocks + 6, blocks + 6), int)
    np.add.at(expected, tuple(axis // scale + 3 for axis in np.nonzero(box[z])), 255)
    expected = -(-expected // scale**2)
    assert np.array_equal(engine.window(-3, -3, blocks + 6, blocks + 6, scale, z), expected)
    assert np.array_equal(engine.window(1, 2, 3, 2, scale, z), expected[5:7, 4:7])
    assert not engine.window(10**9, -(10**9), 4, 4, scale, z).any()


def test_bad_requests_are_refused():
    engine = engine_for("hex:4")
    with pytest.raises(InputError, match="power of two"):
        engine.window(0, 0, 1, 1, 3)
    with pytest.raises(InputError, match="8 bytes"):
        engine.board = bytearray(9)
    with pytest.raises(InputError, match="seed"):
        engine.randomize(-1)
    for name in ("grid:16385x16384", "grid:1x1000001", "cube:646", "hex:9999999999"):
        with pytest.raises(InputError, match="larger than the limit"):
            engine_for(name)

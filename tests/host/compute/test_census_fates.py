"""The census's kernels against the core, game by game."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from hexlife import Game, Rule, Shape, parse_board, population, random_board
from hexlife.life.game import History, fastest_stepper
from hexlife.life.seeding import LAST_SEED, chance_steps
from hexlife.life.step_plain import plain_stepper
from hexlife_host.compute.census import kernels
from hexlife_host.compute.census.fates import ending, find_fates, random_boards
from hexlife_host.compute.census.slices import board_words, circuit_for

SHAPES = "hex:1 hex:4 hex:12 grid:1x1 grid:2x3 grid:8x8 grid:13x5 grid:32x16 cube:2 cube:8".split()  # noqa: SIM905


def packed(boards, shape):
    data = b"".join(bytes(board).ljust(8 * board_words(shape), b"\0") for board in boards)
    return np.frombuffer(data, np.uint64).reshape(len(boards), -1).copy()


def fates_by_game(shape, rule, boards, cap):
    fates = find_fates(circuit_for(shape, rule), packed(boards, shape), cap)
    size = len(boards[0])
    return {
        game: (tail, period, ends, loop.tobytes()[:size])
        for game, tail, period, ends, loop in zip(
            fates.game, fates.tail, fates.period, fates.ends, fates.loop, strict=True
        )
    }


def core_fate(game, cap):
    boards = [bytes(game.board)]
    while not game.period and game.generation < cap:
        game.advance()
        boards.append(bytes(game.board))
    if not game.period:
        return None
    tail = next(at for at, board in enumerate(boards) if board == boards[at + game.period])
    return tail, game.period, game.generation, boards[tail]


@pytest.mark.parametrize("name", SHAPES)
def test_first_boards_are_the_cores(name):
    shape, seeds = Shape(name), [0, 1, 77, 123456789, LAST_SEED]
    for chance in (0, 0.0001, 0.3, 0.5, 1):
        expected = packed([random_board(shape, seed, chance) for seed in seeds], shape)
        assert (random_boards(shape, np.array(seeds), chance_steps(0, chance)) == expected).all()


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("name", SHAPES)
def test_a_step_under_any_rule_is_the_plain_steppers(name, wrap):
    shape, dice = Shape(name, wrap), random.Random(name)
    boards = [random_board(shape, seed, seed / 10) for seed in range(11)]
    for _ in range(6):
        rule = Rule(None, shape)
        rule.birth, rule.survival = (dice.getrandbits(shape.degree + 1) for _ in range(2))
        step, expected = plain_stepper(shape, rule), [bytearray(board) for board in boards]
        for board, into in zip(boards, expected, strict=True):
            step(board, into)
        many = packed(boards * 50, shape)  # every lane, and the start of a second group
        kernels.play_each(circuit_for(shape, rule), many, np.ones(len(many), np.int64))
        assert (many == packed(expected * 50, shape)).all()


@pytest.mark.parametrize(
    ("name", "wrap", "rule", "chance", "games", "cap"),
    [
        ("hex:4", False, None, 0.5, 40, 100_000),
        ("hex:4", False, None, 0.5, 60, 1500),
        ("hex:4", False, "B2/S34", 0.4, 600, 1000),
        ("hex:4", False, "B012/S0", 0.5, 30, 700),
        ("hex:4", False, "B135/S135", 0.5, 10, 3000),
        ("hex:3", True, None, 0.5, 20, 1500),
        ("hex:2", False, None, 0.5, 600, 25),
        ("hex:6", False, "B3/S234", 0.3, 20, 200),
        ("grid:8x8", True, None, 0.4, 60, 300),
        ("grid:13x10", False, "B36/S23", 0.4, 20, 300),
        ("cube:5", False, None, 0.2, 20, 100),
        ("cube:4", True, "B13-14,17/S13-26", 0.5, 20, 100),
        ("grid:1x1", False, "B0/S", 0.5, 8, 2),
        ("hex:4", False, None, 0, 3, 1),
    ],
)
def test_fates_are_the_cores(name, wrap, rule, chance, games, cap):
    shape = Shape(name, wrap)
    boards = [random_board(shape, seed, chance) for seed in range(games)]
    game = Game(shape, Rule(rule, shape), boards[0])
    core = [core_fate(game.starting_from(board), cap) for board in boards]
    assert any(core)
    expected = {index: fate for index, fate in enumerate(core) if fate}
    assert fates_by_game(shape, game.rule, boards, cap) == expected


def test_reference_games_end_at_their_cap_and_not_before():
    shape = Shape()
    rows = (Path(__file__).parents[2] / "vectors" / "hex61-fates.jsonl").read_text().splitlines()
    assert rows
    for row in map(json.loads, rows):
        rule, boards = Rule(row["rule"], shape), [parse_board(row["start"], shape)]
        fate = row["tail"], row["period"], row["ends"], parse_board(row["loop"], shape)
        assert fates_by_game(shape, rule, boards, row["ends"]) == {0: fate}
        if row["ends"] > 1:
            assert fates_by_game(shape, rule, boards, row["ends"] - 1) == {}


@pytest.mark.parametrize("period", [1, 2, 3, 4, 5, 326, 32768, 32769, 65536])
def test_ends_is_when_the_history_notices(period):
    for tail in (0, 1, 7, 512, 513):

        def board(generation, tail=tail):
            state = generation if generation < tail else tail + (generation - tail) % period
            return bytearray(state.to_bytes(4, "little"))

        history, generation = History(board(0)), 1
        while not history.record(generation, board(generation), board(generation - 1)):
            generation += 1
        assert ending(np.array([tail]), np.array([period])) == [generation]


@pytest.mark.parametrize(("cells", "period"), [(29, 16383), (37, 87381)])
def test_a_loop_ends_a_game_only_if_the_history_can_catch_it(cells, period):
    # Each cell of this ring becomes the XOR of its two neighbours, which gives very long loops.
    shape = Shape(f"grid:{cells}x1", wrap=True)
    rule = Rule("B3/S5", shape)
    state = first = 0b101
    for generation in range(1, period + 1):
        left, right = state << 1 | state >> cells - 1, state >> 1 | state << cells - 1
        state = (left ^ right) % (1 << cells)
        assert (state == first) == (generation == period)
    board = parse_board("5", shape)
    expected = {0: (0, period, period, board)} if period <= 65536 else {}
    assert fates_by_game(shape, rule, [board], 1_000_000) == expected


def test_population_is_of_the_games_that_have_not_yet_repeated_a_board():
    shape = Shape("hex:2")
    rule, boards = Rule(None, shape), [random_board(shape, seed) for seed in range(200)]
    step, expected = fastest_stepper(shape, rule), {}
    for first in boards:
        seen, board = set(), bytearray(first)
        while bytes(board) not in seen:
            if len(seen).bit_count() < 2:
                games, cells = expected.get(len(seen), (0, 0))
                expected[len(seen)] = games + 1, cells + population(board)
            seen.add(bytes(board))
            step(bytearray(board), board)
    assert find_fates(circuit_for(shape, rule), packed(boards, shape), 1000).alive == expected

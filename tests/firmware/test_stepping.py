"""Stepping and the history, against versions too simple to be wrong."""

import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexlife import (
    Game,
    InputError,
    Rule,
    Shape,
    format_board,
    parse_board,
    population,
    random_board,
)
from hexlife.life.game import History, LargeHistory

AXIAL_STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]


def naive_neighbours(shape):
    if shape.kind == "hex":
        size = shape.radius
        span = range(-size, size + 1)
        cells = [(q, r) for r in span for q in span if abs(q + r) <= size]
        copies = [(0, 0)]
        for sign in (1, -1) if shape.wrap else ():  # the centres of the hexagons all around
            centres = [(2 * size + 1, -size - 1), (size + 1, size), (-size, 2 * size + 1)]
            copies += [(sign * q, sign * r) for q, r in centres]
        around = [(dq + cq, dr + cr) for dq, dr in AXIAL_STEPS for cq, cr in copies]
        near = [[(q + dq, r + dr) for dq, dr in around] for q, r in cells]
    else:
        sides = [shape.depth] * (shape.kind == "cube") + [shape.height, shape.width]
        cells = list(product(*map(range, sides)))
        steps = [step for step in product((-1, 0, 1), repeat=len(sides)) if any(step)]

        def moved(cell, step):
            place = [at + by for at, by in zip(cell, step, strict=True)]
            return tuple(at % n if shape.wrap else at for at, n in zip(place, sides, strict=True))

        near = [[moved(cell, step) for step in steps] for cell in cells]
    return [[cells.index(place) for place in places if place in cells] for places in near]


def naive_step(number, neighbours, birth, survival):
    return sum(
        1 << cell
        for cell, near in enumerate(neighbours)
        if sum(number >> other & 1 for other in near) in (survival if number >> cell & 1 else birth)
    )


@st.composite
def games(draw):
    names = ["hex:4", "hex:4", "hex:1", "hex:2", "hex:6", "grid:7x5", "grid:1x9", "grid:2x2"]
    shape = Shape(draw(st.sampled_from([*names, "cube:2", "cube:4"])), draw(st.booleans()))
    birth, survival = (draw(st.sets(st.integers(0, shape.degree))) for _ in range(2))
    text = "B{}/S{}".format(*("".join(f"{n}," for n in counts) for counts in (birth, survival)))
    board = random_board(shape, draw(st.integers(0, 2**30 - 1)), draw(st.floats(0, 1)))
    return Game(shape, Rule(text, shape), board), birth, survival


@given(games())
def test_stepping_matches_a_naive_version(case):
    game, birth, survival = case
    neighbours, number = naive_neighbours(game.shape), int.from_bytes(game.board, "little")
    for _ in range(8):
        game.advance()
        number = naive_step(number, neighbours, birth, survival)
        assert int(format_board(game.board, game.shape), 16) == number
        assert population(game.board) == number.bit_count()


def test_positions_come_one_at_a_time_in_reading_order():
    positions = Shape("hex:1").each_position()
    assert next(positions) == (0, 0, 0)
    assert [(x, y) for x, y, _ in positions] == [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 2)]
    assert list(Shape("cube:2").each_position())[3:5] == [(1, 1, 0), (0, 0, 1)]


def boards_with(tail, period, spread=0x9E3779B97F4A7C15):
    def board(generation):
        place = generation if generation < tail else tail + (generation - tail) % period
        return bytearray((place * spread % 2**61).to_bytes(8, "little"))

    return board


def noticed(board, most, kind=History):
    history = kind(board(0))
    for generation in range(1, most):
        if period := history.record(generation, board(generation), board(generation - 1)):
            return generation, period
    return None


def naive_ending(board):
    values, generation = [board(0)] * 17, 1
    while board(generation) not in values:
        values = [board(generation) if generation % 2**n == 0 else values[n] for n in range(17)]
        generation += 1
    return generation


@pytest.mark.parametrize("kind", [History, LargeHistory])
@given(st.integers(0, 700), st.integers(1, 700), st.sampled_from([1, 2**56, 0x0101010101010101]))
def test_history_matches_a_naive_version(kind, tail, period, spread):
    # These spreads make boards whose bytes also appear across the boundary of two values.
    board = boards_with(tail, period, spread | 1)
    assert noticed(board, 10_000, kind) == (naive_ending(board), period)


def test_a_match_across_two_values_is_not_an_ending():
    history = History(bytearray(b"ABCDEFGH"))
    assert history.record(1, bytearray(b"EFGHABCD"), bytearray(b"ABCDEFGH")) == 0


def test_the_longest_loop_is_caught_in_128_bytes():
    assert len(History(bytearray(8)).values) == 128
    assert noticed(boards_with(12_345, 65_536), 200_000) == (131_072, 65_536)


def test_a_longer_loop_gives_no_false_ending():
    assert noticed(boards_with(0, 65_537), 270_000) is None


def test_a_copy_ends_where_the_original_does():
    shape = Shape()
    game = Game(shape, Rule(None, shape), random_board(shape, 2347))
    for _ in range(9000):
        game.advance()
    twin = game.copy()
    while not twin.advance():
        pass
    assert game.generation == 9000
    while not game.advance():
        pass
    assert (twin.generation, twin.period) == (game.generation, 4346)


def test_a_copy_of_a_large_game_has_a_history_of_its_own():
    shape = Shape("grid:32x32", wrap=True)
    glider, spark = (7 << 64) | (4 << 32) | 2, 1 << 700  # the spark dies, so the loop has a tail
    game = Game(shape, Rule(None, shape), parse_board(f"{glider | spark:x}", shape))
    for _ in range(200):
        game.advance()
    for player in (game.copy(), game):
        while not player.advance():
            pass
        assert (player.generation, player.period) == (256, 128)
        assert int.from_bytes(player.board, "little") == glider


def test_no_stepper_is_imported_until_a_game_needs_it():
    loaded = "print(*(name for name in sys.modules if '.step_' in name))"
    play = "shape = Shape(); Game(shape, Rule(None, shape), bytearray(8))"
    program = f"import sys; from hexlife import *; {loaded}; {play}; {loaded}"
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.splitlines() == ["", "hexlife.life.step_hex4_sliced"]


def test_a_board_of_the_wrong_size_is_refused():
    with pytest.raises(InputError, match="8 bytes"):
        Game(Shape(), Rule(None, Shape()), bytearray(9))

"""Runs on the emulated chip in place of main.py, and prints its figures as lines of JSON."""

import gc
import json
import time

from hexlife import Game, Rule, Shape, random_board
from hexlife.life.game import fastest_stepper
from hexlife.life.step_plain import plain_stepper

SHAPES = (
    ("hex:4", False),
    ("hex:4", True),
    ("grid:16x16", False),
    ("grid:32x32", False),
    ("cube:8", False),
)
nanoseconds = getattr(time, "monotonic_ns", None) or (lambda: 1000 * time.ticks_us())


def microseconds(times, work, first, second) -> float:  # noqa: ANN001
    gc.collect()
    started = nanoseconds()
    for _ in range(times):
        work(first, second)
    return (nanoseconds() - started) / 1000 / times


def allocated(step, board, into) -> int:  # noqa: ANN001
    gc.collect()
    before = gc.mem_alloc()
    step(board, into)
    return gc.mem_alloc() - before


def bytes_in_use() -> int:
    gc.collect()
    return gc.mem_alloc()


def hard_rule(shape: Shape) -> Rule:
    """A cell lives with any odd count, so the answer depends on the cell at every total."""
    counts = range(shape.degree + 1)
    odd = "".join(f"{count}," for count in counts if count % 2)
    return Rule(f"B{odd}/S{odd}", shape)


def figures(shape: Shape) -> dict:
    times = 16 if shape.cells > 100 else 128
    rule, board = Rule(None, shape), random_board(shape, 141806)
    found, expected = bytearray(board), bytearray(board)
    plain, hard = plain_stepper(shape, rule), fastest_stepper(shape, hard_rule(shape))
    in_use = bytes_in_use()
    started = nanoseconds()
    step = fastest_stepper(shape, rule)
    set_up = (nanoseconds() - started) / 1000
    game = Game(shape, rule, board, step)
    return {
        "shape": shape.name + (", wrapping" if shape.wrap else ""),
        "bytes": bytes_in_use() - in_use,
        "set_up": set_up,
        "plain": microseconds(times // 16, plain, board, expected),
        "hard": microseconds(times // 4, hard, board, found),
        "step": microseconds(times, step, board, found),
        "advance": microseconds(times, lambda game, _: game.advance(), game, None),
        "allocated": allocated(step, board, found),
        "agrees": found == expected,
        "looped": game.period,
    }


for name, wrap in SHAPES:
    print("FIGURES", json.dumps(figures(Shape(name, wrap))))
print("DONE")

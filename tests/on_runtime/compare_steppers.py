"""Steps many shapes, rules and boards with the tuned and the plain stepper, and lists differences.

Where the runtime can lock its heap, the tuned stepper runs with it locked.
"""

import json
import sys

from hexlife import Rule, Shape, random_board
from hexlife.life.game import fastest_stepper
from hexlife.life.seeding import scramble
from hexlife.life.step_plain import plain_stepper

try:
    from micropython import heap_lock, heap_unlock
except ImportError:
    heap_lock = heap_unlock = lambda: None

# Every number of rows to a word, and each side of the widths at which a row is cut.
WIDTHS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 16, 27, 28, 29, 30, 31, 32, 56, 57, 85)
NAMES = (
    ["grid:%dx%d" % (width, height) for width in WIDTHS for height in (1, 2, 3, 7)]
    + ["grid:16x16", "grid:32x32", "grid:1x1024", "grid:2x512", "grid:1024x1", "grid:33x31"]
    + ["hex:%d" % radius for radius in (1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 17, 29)]
    + ["cube:%d" % side for side in range(1, 11)]
)


def rules(shape, seed):
    """The shape's own, two at random with their opposites, and one that tells odd from even."""
    yield Rule(None, shape)
    every_count = (2 << shape.degree) - 1
    first, second = scramble(seed), scramble(seed + 1)
    for masks in ((first, second), (~first, ~second), (first & second, -1), (0x2AAAAAA, 0x5555555)):
        rule = Rule("B/S", shape)
        rule.birth, rule.survival = masks[0] & every_count, masks[1] & every_count
        yield rule


def agree(tuned, plain, board):
    found, expected = bytearray(b"\xff" * len(board)), bytearray(len(board))
    heap_lock()
    try:
        tuned(board, found)
    finally:
        heap_unlock()
    plain(board, expected)
    return found == expected


waiting = [Shape(name, wrap) for name in NAMES for wrap in (False, True)]
outcome = {"compared": 0, "differences": []}


def compare(shape):
    seed = outcome["compared"]
    boards = [random_board(shape, seed + fifths, fifths / 5) for fifths in (5, 0, 1, 2, 3, 4)]
    plain_rule = Rule(None, shape)
    plain = plain_stepper(shape, plain_rule)  # slow to set up, and reads its rule as it steps
    for rule in rules(shape, seed):
        plain_rule.birth, plain_rule.survival = rule.birth, rule.survival
        tuned = fastest_stepper(shape, rule)
        outcome["compared"] += len(boards)
        if not all(agree(tuned, plain, board) for board in boards):
            outcome["differences"].append([shape.name, shape.wrap, str(rule)])


def again():
    """One shape a call: the WebAssembly build collects garbage only between calls."""
    compare(waiting.pop())
    if not waiting:
        outcome["modules"] = [name.split(".step_")[-1] for name in sys.modules if ".step_" in name]
        print(json.dumps(outcome))
    return bool(waiting)


while sys.platform != "webassembly" and again():
    pass

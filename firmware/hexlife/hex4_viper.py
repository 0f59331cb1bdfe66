"""A fast step for hex:4 in MicroPython's machine code. Tests compare it with the plain stepper.

Three rows slide down the hexagon, each with cell x at bit x + 1. A cell and its six neighbours
are then seven bits of those rows, which index a table of the rule's answers.
"""

import micropython

from hexlife.rule import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import ptr8
    from hexlife.stepping import Step


def viper_stepper(rule: Rule) -> "Step":
    answers = bytearray(128)
    for seven in range(128):
        lives_with = rule.survival if seven & 8 else rule.birth
        answers[seven] = lives_with >> bin(seven & ~8).count("1") & 1

    def step(board: bytearray, into: bytearray) -> None:
        _step(board, into, answers)

    return step


@micropython.viper
def _step(board: ptr8, into: ptr8, answers: ptr8) -> None:
    above = 0
    row = (board[0] & 31) << 1
    length = 5
    cell = 0
    for y in range(9):
        end = cell + length
        length += 1 if y < 4 else -1
        below = 0
        if y < 8:  # the next row starts at cell `end`, and always lies within two bytes
            below = (board[end >> 3] | board[(end + length - 1) >> 3] << 8) >> (end & 7)
            below = (below & ((1 << length) - 1)) << (1 if y < 4 else y - 2)
        x = 0 if y < 4 else y - 4
        while cell < end:
            seven = above >> x & 3 | (row >> x & 7) << 2 | (below >> x & 6) << 4
            index = cell >> 3
            into[index] = into[index] >> 1 | answers[seven] << 7
            cell += 1
            x += 1
        above = row
        row = below
    into[7] = into[7] >> 3

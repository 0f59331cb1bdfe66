"""A fast step for hex:4 in MicroPython's machine code. Tests compare it with the plain stepper.

Three rows slide down the hexagon, each with cell x at bit x + 1. A cell and its six neighbours
are then seven bits of those rows, which index a table of the rule's answers.
"""

import micropython

from hexlife.life.rule import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.runtime import ptr8


@micropython.viper
def _tabulate(answers: ptr8, birth: int, survival: int) -> object:
    for seven in range(128):
        neighbours = 0
        for bit in range(7):
            neighbours += (seven & 0x77) >> bit & 1
        answers[seven] = (survival if seven & 8 else birth) >> neighbours & 1
    return None  # viper refuses `-> None`


class Hex4Stepper:
    def __init__(self, rule: Rule) -> None:
        self._answers = bytearray(128)
        _tabulate(self._answers, rule.birth, rule.survival)

    @micropython.viper
    def step(self, board: ptr8, into: ptr8) -> object:
        answers = ptr8(self._answers)
        above = 0
        row = (board[0] & 31) << 1
        length = 5
        read = 5
        result = 0  # bits that are not yet written
        count = 0
        written = 0
        for y in range(9):
            first = 0 if y < 4 else y - 4
            last = first + length
            length += 1 if y < 4 else -1
            below = 0
            if y < 8:  # a row always lies within two bytes
                below = (board[read >> 3] | board[(read + length - 1) >> 3] << 8) >> (read & 7)
                below = (below & ((1 << length) - 1)) << (1 if y < 4 else y - 2)
                read += length
            for x in range(first, last):
                seven = above >> x & 3 | (row >> x & 7) << 2 | (below >> x & 6) << 4
                result |= answers[seven] << count
                count += 1
            while count >= 8:
                into[written] = result
                result >>= 8
                count -= 8
                written += 1
            above = row
            row = below
        into[7] = result
        return None  # viper refuses `-> None`

"""A fast step for hex:4 in portable Python. Tests compare it with the plain stepper.

The nine rows are spread over three integers, ten bits to a row with cell (x, y) at bit x. There
every neighbour is a shift away, so bitwise adders count for three rows at once. Nothing reaches
bit 30, so nothing allocates.
"""

from hexlife.life.rule import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def _terms(mask: int) -> list[int]:
    """A set of counts as a XOR of products of the count's bits: -1 for each product it needs."""
    for shift, without_bit in ((1, 0x55), (2, 0x33), (4, 0x0F)):
        mask ^= (mask & without_bit) << shift
    return [-(mask >> term & 1) for term in range(7)]


def _three_rows(rows: int, up: int, down: int, terms: list[int]) -> int:
    b0, b1, b2, b3, b4, b5, b6, d0, d1, d2, d3, d4, d5, d6 = terms
    # Two full adders take three neighbours each. A third adds up their carries.
    ones_a = (pair := up ^ up << 1) ^ (side := rows << 1)
    twos_a = up ^ pair & (up ^ side)
    ones_b = (pair := down ^ down >> 1) ^ (side := rows >> 1)
    twos_b = down ^ pair & (down ^ side)
    ones = ones_a ^ ones_b
    twos = (pair := twos_a ^ twos_b) ^ ones_a & ones_b
    fours = twos_a & twos_b | pair & ~twos
    born = b0 ^ ones & b1 ^ twos & (b2 ^ ones & b3) ^ fours & (b4 ^ ones & b5 ^ twos & b6)
    return born ^ rows & (
        d0 ^ ones & d1 ^ twos & (d2 ^ ones & d3) ^ fours & (d4 ^ ones & d5 ^ twos & d6)
    )


def hex4_stepper(rule: Rule) -> "Callable[[bytearray, bytearray], None]":
    terms = _terms(rule.birth) + _terms(rule.birth ^ rule.survival)

    def step(board: bytearray, into: bytearray) -> None:
        p0, p1, p2, p3, p4, p5, p6, p7 = board
        top, middle = p0 | p1 << 8 | p2 << 16, p3 | p4 << 8 | p5 << 16
        top = top & 0x1F | (top & 0x7E0) << 5 | (top & 0x3F800) << 9
        middle = p2 >> 2 | (p3 & 3) << 6 | (middle & 0x7FC) << 8 | (middle & 0x7F800) << 10
        bottom = p5 >> 3 << 2 | (p6 & 3) << 7 | (p6 & 0xFC) << 11 | p7 << 24

        up, down = (middle & 0xFFFFF) << 10 | top >> 20, middle >> 10 | (bottom & 0x3FF) << 20
        top = _three_rows(top, (top & 0xFFFFF) << 10, top >> 10 | (middle & 0x3FF) << 20, terms)
        bottom = _three_rows(bottom, (bottom & 0xFFFFF) << 10 | middle >> 20, bottom >> 10, terms)
        middle = _three_rows(middle, up, down, terms)

        into[0] = top & 0x1F | top >> 5 & 0xE0
        into[1] = top >> 13 & 7 | top >> 17 & 0xF8
        into[2] = top >> 25 & 3 | (middle & 0x3F) << 2
        into[3] = middle >> 6 & 3 | middle >> 8 & 0xFC
        into[4] = middle >> 16 & 7 | middle >> 18 & 0xF8
        into[5] = middle >> 26 & 7 | (bottom & 0x7C) << 1
        into[6] = bottom >> 7 & 3 | bottom >> 11 & 0xFC
        into[7] = bottom >> 24 & 0x1F

    return step

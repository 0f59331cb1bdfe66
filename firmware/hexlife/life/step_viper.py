"""A fast step for any shape in MicroPython's machine code. Tests compare it with the plain stepper.

Bitwise adders count for all the cells of a word at once (see layout.py). A word's totals, which
include the cells themselves, are five words: one for each binary digit. To add three bits a, b and
c, the sum is a ^ b ^ c and the carry is (a & b) | ((a ^ b) & c).

Columns are lined up by shifting right, so a cell's total, and then its next state, lie one bit
below the cell. No cell reaches bit 30, so it does not matter whether the processor has 32 or 64.

Viper keeps a function's first two arguments in registers, and is quickest with a constant index.
So tables come first, and are walked by moving the pointer on, four bytes for each number.
"""

from array import array

import micropython

from hexlife.life.board import Shape
from hexlife.life.rule import Rule
from hexlife.life.step_layout import WHOLE_WORD, Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.life.step_layout import Pieces
    from hexlife.runtime import ptr8, ptr32


def _zeros(count: int) -> "array[int]":
    return array("I", bytes(4 * count))


def _add_moves(moves: "array[int]", pieces: "Pieces") -> int:
    """Two numbers a piece: its cell above its mask, and its word above its bit. Counts them all."""
    for cell, count, word, bit in pieces:
        moves.append((cell << 8) | ((1 << count) - 1))
        moves.append((word << 5) | bit)
    return len(moves) // 2


def _terms(rule: Rule, degree: int) -> "array[int]":
    """Seven masks for each total that can give life.

    The first five flip the digits that are 0 in it. Then: whether a dead cell lives, and whether a
    live one differs from that.
    """
    terms = array("I")
    for total in range(degree + 2):
        born, stays = (rule.birth >> total) & 1, ((rule.survival << 1) >> total) & 1
        if born or stays:
            for digit in range(5):
                terms.append(0 if (total >> digit) & 1 else WHOLE_WORD)
            terms.append(born * WHOLE_WORD)
            terms.append((born ^ stays) * WHOLE_WORD)
    return terms


@micropython.viper
def _spread(move: ptr32, moves: int, board: ptr8, words: ptr32, count: int) -> object:
    while count:
        count -= 1
        words[count] = 0
    while moves:
        source = move[0]
        cells = (board[source >> 11] >> ((source >> 8) & 7)) & source & 0xFF
        if cells:
            words[move[1] >> 5] |= cells << (move[1] & 31)
        move = ptr32(int(move) + 8)
        moves -= 1
    return None  # viper refuses `-> None`


@micropython.viper
def _add_rows_and_columns(total: ptr32, words: ptr32, count: int, geometry: ptr32) -> object:
    """Add three rows in each of three columns, then those. A hexagon lacks two corners."""
    row_bits, last_row_bit = geometry[0], geometry[1]
    first_row, corners = geometry[2], geometry[3]
    all_but_last_row = (1 << last_row_bit) - 1
    before = 0
    for index in range(count):
        rows = words[index]
        up = ((rows & all_but_last_row) << row_bits) | (before >> last_row_bit)
        down = (rows >> row_bits) | ((words[index + 1] & first_row) << last_row_bit)
        before = rows
        upper, lower = up ^ rows, down ^ rows
        a = upper ^ (down & corners)
        b = (upper ^ down) >> 1
        c = (lower ^ (up & corners)) >> 2
        total[0] = a ^ b ^ c
        carry = (a & b) | ((a ^ b) & c)
        a = (up & rows) | (upper & down & corners)
        b = ((up & rows) | (upper & down)) >> 1
        c = ((down & rows) | (lower & up & corners)) >> 2
        twos, fours = a ^ b ^ c, (a & b) | ((a ^ b) & c)
        total[1] = twos ^ carry
        total[2] = fours ^ (twos & carry)
        total[3] = fours & twos & carry
        total = ptr32(int(total) + 20)
    return None


@micropython.viper
def _add_layers(layers: ptr32, count: int, totals: ptr32, geometry: ptr32) -> object:
    """Add the totals of three layers, digit by digit. Each digit passes on two carries."""
    layer, ring = 5 * geometry[4], 5 * geometry[5]
    for at in range(0, 5 * count, 5):
        front = at - layer if at >= layer else at - layer + ring
        back = at + layer if at + layer < ring else at + layer - ring
        carried = rippled = 0
        for digit in range(5):
            a, b = layers[front + digit], layers[back + digit]
            c = layers[at + digit]
            total = a ^ b ^ c
            totals[at + digit] = total ^ carried ^ rippled
            rippled = (total & carried) | ((total ^ carried) & rippled)
            carried = (a & b) | ((a ^ b) & c)
    return None


@micropython.viper
def _apply_rule(term: ptr32, total: ptr32, terms: int, words: ptr32, count: int) -> object:
    """A cell has a term's total where all five digits, flipped as the term says, are 1."""
    first_term = term
    for index in range(count):
        alive, lives = words[index] >> 1, 0
        term, left = first_term, terms
        while left:
            match = (total[0] ^ term[0]) & (total[1] ^ term[1]) & (total[2] ^ term[2])
            match &= (total[3] ^ term[3]) & (total[4] ^ term[4])
            lives |= match & ((alive & term[6]) ^ term[5])
            term = ptr32(int(term) + 28)
            left -= 1
        words[index] = lives
        total = ptr32(int(total) + 20)
    return None


@micropython.viper
def _collect(move: ptr32, moves: int, words: ptr32, into: ptr8) -> object:
    """Pieces come in the board's order, so one that starts a byte replaces it."""
    while moves:
        target = move[0]
        cells = (words[move[1] >> 5] >> ((move[1] & 31) - 1)) & target & 0xFF
        in_byte = (target >> 8) & 7
        if in_byte:
            cells = into[target >> 11] | (cells << in_byte)
        into[target >> 11] = cells
        move = ptr32(int(move) + 8)
        moves -= 1
    return None


class ViperStepper:
    """Holds the tables. Viper is slow to look up an attribute, so each stage is handed its own."""

    def __init__(self, shape: Shape, rule: Rule) -> None:
        layout = Layout(shape)
        moves, terms = array("I"), _terms(rule, shape.degree)
        cell_moves = _add_moves(moves, layout.cells())
        all_moves = _add_moves(moves, layout.border())
        self._tables = moves, cell_moves, all_moves, terms, len(terms) // 7
        corners = 0 if shape.kind == "hex" else WHOLE_WORD
        rows = [layout.row_bits, layout.last_row_bit, layout.first_row, corners]
        geometry = array("I", rows + [layout.layer_words, layout.ring_words])
        words = _zeros(layout.words + 1)  # the last is the empty one below the board
        totals = _zeros(5 * layout.words)
        layers = _zeros(5 * layout.ring_words) if shape.kind == "cube" else totals
        self._workspace = words, layout.words, layers, totals, geometry

    def step(self, board: bytearray, into: bytearray) -> None:
        moves, cell_moves, all_moves, terms, term_count = self._tables
        words, count, layers, totals, geometry = self._workspace
        _spread(moves, all_moves, board, words, count)
        _add_rows_and_columns(layers, words, count, geometry)
        if layers is not totals:
            _add_layers(layers, count, totals, geometry)
        _apply_rule(terms, totals, term_count, words, count)
        _collect(moves, cell_moves, words, into)

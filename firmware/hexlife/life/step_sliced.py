"""A fast step for any shape in portable Python. Tests compare it with the plain stepper.

Bitwise adders count for all the cells of a word at once (see layout.py): `ones`, `twos` and so on
each hold one binary digit of every cell's total, which includes the cell itself. To add three
bits a, b and c, the sum is a ^ b ^ c and the carry is (a & b) | ((a ^ b) & c).

Columns are lined up by shifting right, so nothing reaches bit 30 and nothing allocates. A cell's
total, and then its next state, therefore lie one bit below the cell. No statement assigns three
values at once, since CircuitPython would build a tuple of them.
"""

from struct import pack_into

from hexlife.life.board import Shape
from hexlife.life.rule import Rule
from hexlife.life.step_layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.life.step_layout import Pieces

    Moves = list[tuple[int, int, int, list[int]]]

_DIGITS = ("ones", "twos", "fours", "eights", "sixteens")


def _either(name: str, if_clear: str, if_set: str) -> str:
    """An expression that takes each bit from one of two others, as that bit of `name` says."""
    if if_clear == if_set:
        return if_set
    if if_clear == "0":
        return name if if_set == "-1" else f"({name} & {if_set})"
    if if_set == "0":
        return f"~{name}" if if_clear == "-1" else f"(~{name} & {if_clear})"
    if if_clear == "-1":
        return f"(~{name} | {if_set})"
    if if_set == "-1":
        return f"({name} | {if_clear})"
    return f"(({name} & {if_set}) | (~{name} & {if_clear}))"


def _compiled(rule: Rule, degree: int) -> "Callable[..., int]":
    """The rule as a function of `alive` and the total's digits, with only the terms that it needs.

    There is an answer for each total. Each digit in turn chooses between pairs of them.
    """
    born = [str(-((rule.birth >> count) & 1)) for count in range(degree + 1)]
    stays = [str(-((rule.survival >> count) & 1)) for count in range(degree + 1)]
    answers = [_either("alive", born[n + 1], stays[n]) for n in range(degree)]
    answers = [born[0]] + answers + [stays[degree]]
    names = "alive"
    for digit in _DIGITS:
        if len(answers) > 1:
            names += ", " + digit
            answers.append(answers[-1])  # an odd one out is paired with itself
            pairs = range(1, len(answers), 2)
            answers = [_either(digit, answers[n - 1], answers[n]) for n in pairs]
    lives: Callable[..., int] = eval(f"lambda {names}: {answers[0]}", {})
    return lives


def _grouped(pieces: "Pieces", byte_bits: int) -> "Moves":
    """(bit in the byte, mask, bit in the word, places) for each set of pieces that move alike.

    A place is a word's number above a byte's, which takes a ninth of the memory of a tuple.
    """
    groups: dict[int, tuple[int, int, int, list[int]]] = {}
    for cell, count, word, bit in pieces:
        key = (bit << 7) | (count << 3) | (cell & 7)
        if key not in groups:
            groups[key] = cell & 7, (1 << count) - 1, bit, []
        groups[key][3].append((word << byte_bits) | (cell >> 3))
    return list(groups.values())


class SlicedStepper:
    def __init__(self, shape: Shape, rule: Rule) -> None:
        self._layout = layout = Layout(shape)
        self._lives = _compiled(rule, shape.degree)
        size = (shape.cells + 7) // 8
        self._whole_board = str(size) + "s"
        self._byte_bits = len(bin(size)) - 2
        self._cells = _grouped(layout.cells(), self._byte_bits)
        self._cells_and_border = self._cells + _grouped(layout.border(), self._byte_bits)
        self._words = [0] * (layout.words + 1)  # the last is the empty one below the board
        self._hexagonal = shape.kind == "hex"
        self._layer_totals = [[0] * layout.ring_words for _ in range(4 * (shape.kind == "cube"))]

    def step(self, board: bytearray, into: bytearray) -> None:
        self._spread(board)
        if self._hexagonal:
            self._step_hexagons()
        else:
            self._step_squares()
        if self._layer_totals:
            self._step_cubes()
        self._collect(into)

    def _spread(self, board: bytearray) -> None:
        words, byte_bits = self._words, self._byte_bits
        byte_mask = (1 << byte_bits) - 1
        for index in range(len(words)):
            words[index] = 0
        for in_byte, mask, in_word, places in self._cells_and_border:
            for place in places:
                if cells := (board[place & byte_mask] >> in_byte) & mask:
                    words[place >> byte_bits] |= cells << in_word

    def _collect(self, into: bytearray) -> None:
        words, byte_bits = self._words, self._byte_bits
        byte_mask = (1 << byte_bits) - 1
        pack_into(self._whole_board, into, 0, b"")  # pads it with zeros, without allocating
        for in_byte, mask, in_word, places in self._cells:
            in_word -= 1
            for place in places:
                if cells := (words[place >> byte_bits] >> in_word) & mask:
                    into[place & byte_mask] |= cells << in_byte

    def _step_hexagons(self) -> None:
        """Seven cells: two above, three in the row, and two below that are one to the right."""
        words, lives = self._words, self._lives
        row_bits, last_row_bit = self._layout.row_bits, self._layout.last_row_bit
        first_row, all_but_last_row = self._layout.first_row, (1 << last_row_bit) - 1
        before, rows = 0, words[0]
        for index in range(len(words) - 1):
            after = words[index + 1]
            up = ((rows & all_but_last_row) << row_bits) | (before >> last_row_bit)
            down = ((rows >> row_bits) | ((after & first_row) << last_row_bit)) >> 1
            alive = rows >> 1
            ones_up = (pair := up ^ rows) ^ (third := up >> 1)
            twos_up = (up & rows) | (pair & third)
            ones_down = (pair := down ^ (right := rows >> 2)) ^ (third := down >> 1)
            twos_down = (down & right) | (pair & third)
            ones = (pair := ones_up ^ ones_down) ^ alive
            carry = (ones_up & ones_down) | (pair & alive)
            twos = (pair := twos_up ^ twos_down) ^ carry
            words[index] = lives(alive, ones, twos, (twos_up & twos_down) | (pair & carry))
            before = rows
            rows = after

    def _step_squares(self) -> None:
        """Add three rows, then three columns of that. A cube's layers only keep their totals."""
        words, lives = self._words, self._lives
        totals = self._layer_totals
        row_bits, last_row_bit = self._layout.row_bits, self._layout.last_row_bit
        first_row, all_but_last_row = self._layout.first_row, (1 << last_row_bit) - 1
        before, rows = 0, words[0]
        for index in range(len(words) - 1):
            up = before
            down = after = words[index + 1]
            if last_row_bit:
                up = ((rows & all_but_last_row) << row_bits) | (before >> last_row_bit)
                down = (rows >> row_bits) | ((after & first_row) << last_row_bit)
            low = (pair := up ^ down) ^ rows
            high = (up & down) | (pair & rows)
            ones = (pair := low ^ (second := low >> 1)) ^ (third := low >> 2)
            carry = (low & second) | (pair & third)
            twos = (pair := high ^ (second := high >> 1)) ^ (third := high >> 2)
            fours = (high & second) | (pair & third)
            more = twos & carry
            if totals:
                totals[0][index] = ones
                totals[1][index] = twos ^ carry
                totals[2][index] = fours ^ more
                totals[3][index] = fours & more
            else:
                words[index] = lives(rows >> 1, ones, twos ^ carry, fours ^ more, fours & more)
            before = rows
            rows = after

    def _step_cubes(self) -> None:
        """Add three layers' totals, digit by digit. Negative indices go round the ring."""
        words, lives = self._words, self._lives
        layout = self._layout
        all_ones, all_twos, all_fours, all_eights = self._layer_totals
        to_front, to_back = -layout.layer_words, layout.layer_words - layout.ring_words
        for index in range(layout.words):
            front, back = index + to_front, index + to_back
            a, b = all_ones[front], all_ones[back]
            ones = (pair := a ^ b) ^ (c := all_ones[index])
            twos_carried = (a & b) | (pair & c)
            a, b = all_twos[front], all_twos[back]
            twos = (pair := a ^ b) ^ (c := all_twos[index])
            fours_carried = (a & b) | (pair & c)
            a, b = all_fours[front], all_fours[back]
            fours = (pair := a ^ b) ^ (c := all_fours[index])
            eights_carried = (a & b) | (pair & c)
            a, b = all_eights[front], all_eights[back]
            eights = (pair := a ^ b) ^ (c := all_eights[index])
            sixteens = (a & b) | (pair & c)
            # Then take in what each digit carried.
            carry = twos & twos_carried
            twos ^= twos_carried
            pair = fours ^ fours_carried
            fours, carry = pair ^ carry, (fours & fours_carried) | (pair & carry)
            pair = eights ^ eights_carried
            sixteens |= (eights & eights_carried) | (pair & carry)
            words[index] = lives(words[index] >> 1, ones, twos, fours, pair ^ carry, sixteens)

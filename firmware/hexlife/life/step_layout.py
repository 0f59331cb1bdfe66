"""Where a tuned stepper keeps the cells, so that every neighbour is a fixed shift away.

The board is spread over words of 30 bits, the most that a microcontroller's integers hold for free.
Each word has one or more rows, and a row too wide for a word is cut into strips. Around the cells
of each strip runs a border. It holds copies of the cells across the cut or the wrapping edge, and
is empty at a dead edge. So a stepper counts neighbours without knowing where the edges are.

Words run down a strip, then through the strips of a layer, then through the layers.
"""

from hexlife.life.board import Shape
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # (cell, count, word, bit): this many cells, all from one byte of the board, lie at that bit.
    Pieces = Iterator[tuple[int, int, int, int]]

_WORD_BITS = const(30)
WHOLE_WORD = 0x3FFFFFFF


def _parts(total: int, size: int) -> int:
    return (total + size - 1) // size


class Layout:
    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        strips = _parts(shape.width, _WORD_BITS - 2)
        self._strip_width = _parts(shape.width, strips)
        # An empty border can serve both of the rows, or strips, that it lies between.
        self.row_bits = self._strip_width + (2 if shape.wrap or strips > 1 else 1)
        border_rows = 2 if shape.wrap else min(1, strips * shape.depth - 1)
        self._rows_a_word = _WORD_BITS // self.row_bits
        self.last_row_bit = (self._rows_a_word - 1) * self.row_bits
        self.first_row = WHOLE_WORD >> (_WORD_BITS - self.row_bits)
        self._strip_words = _parts(shape.height + border_rows, self._rows_a_word)
        self.layer_words = strips * self._strip_words
        self.words = shape.depth * self.layer_words
        # Layers are counted in a ring. At a dead edge, an empty layer closes it.
        self.ring_words = self.words + (0 if shape.wrap else self.layer_words)

    def cells(self) -> "Pieces":
        """Every cell, once."""
        shape = self._shape
        cell = 0
        for z in range(shape.depth):
            for y in range(shape.height):
                columns = shape.columns(y)
                x = columns.start
                while x < columns.stop:
                    strip, column = divmod(x, self._strip_width)
                    count = min(columns.stop - x, self._strip_width - column, 8 - (cell & 7))
                    word, bit = self._place(strip, column, y)
                    yield cell, count, z * self.layer_words + word, bit
                    cell += count
                    x += count

    def border(self) -> "Pieces":
        """The copies. Every layer has the same ones."""
        shape = self._shape
        layer_cells = shape.cells // shape.depth
        for first, count, word, bit in self._border_of_a_layer():
            for z in range(shape.depth):
                cell, done = first + z * layer_cells, 0
                while done < count:
                    part = min(count - done, 8 - ((cell + done) & 7))
                    yield cell + done, part, z * self.layer_words + word, bit + done
                    done += part

    def _border_of_a_layer(self) -> "Pieces":
        """As `border`, but a piece may cross bytes."""
        shape, width = self._shape, self._strip_width
        reach = 1 if shape.wrap else 0
        for y in range(-reach, shape.height + reach):
            columns = shape.columns(y)
            for strip in range(self.layer_words // self._strip_words):
                left = strip * width
                x = max(columns.start - reach, left - 1)
                stop = min(columns.stop + reach, left + width + 1)
                own_stop = min(columns.stop, left + width)
                while x < stop:
                    if 0 <= y < shape.height and max(columns.start, left) <= x < own_stop:
                        x = own_stop
                        continue
                    cell, rest_of_row = self._original(x, y)
                    count = 1 if 0 <= y < shape.height else min(stop - x, rest_of_row)
                    word, bit = self._place(strip, x - left, y)
                    yield cell, count, word, bit
                    x += count

    def _place(self, strip: int, column: int, y: int) -> tuple[int, int]:
        """The word and bit, in the first layer. The border's first column and row are -1."""
        word, row = divmod(y + 1 if self._shape.wrap else y, self._rows_a_word)
        return strip * self._strip_words + word, row * self.row_bits + column + 1

    def _original(self, x: int, y: int) -> tuple[int, int]:
        """The cell that a place in the border shows, and how many its row has from there on."""
        shape, radius = self._shape, self._shape.radius
        if not radius:
            x %= shape.width
            return (y % shape.height) * shape.width + x, shape.width - x
        # Copies of the hexagon tile the plane. Step back from whichever holds this place.
        side, width = radius + 1, shape.width
        for dx, dy in ((0, 0), (width, radius), (side, width), (-radius, side)):
            for to_x, to_y in ((x - dx, y - dy), (x + dx, y + dy)):
                if 0 <= to_x < width and 0 <= to_y < width and abs(to_x - to_y) <= radius:
                    return self._hexagon_cell(to_x, to_y), shape.columns(to_y).stop - to_x
        raise AssertionError

    def _hexagon_cell(self, x: int, y: int) -> int:
        """Rows grow by one down to the middle. Below it, count back from the last cell."""
        shape = self._shape
        if y > shape.radius:
            return shape.cells - 1 - self._hexagon_cell(shape.width - 1 - x, shape.width - 1 - y)
        return y * shape.radius + y * (y + 1) // 2 + x

"""A game of Life, from its first board until the history notices that it has looped."""

from struct import pack_into

from hexlife.errors import InputError
from hexlife.life.board import Shape, empty_board
from hexlife.life.rule import Rule
from hexlife.runtime import HAS_VIPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Step = Callable[[bytearray, bytearray], object]

LEVELS = 16


def fastest_stepper(shape: Shape, rule: Rule) -> "Step":
    """step(board, into) writes the next generation into `into`, and allocates nothing.

    Only the one that is chosen is imported. Those in viper are installed on MicroPython only, and
    the sliced ones on CircuitPython only.
    """
    has_own_kernel = shape.name == "hex:4" and not shape.wrap
    if HAS_VIPER:
        if has_own_kernel:
            from hexlife.life.step_hex4_viper import Hex4Stepper

            return Hex4Stepper(rule).step
        from hexlife.life.step_viper import ViperStepper

        return ViperStepper(shape, rule).step
    if has_own_kernel:
        from hexlife.life.step_hex4_sliced import hex4_stepper

        return hex4_stepper(rule)
    from hexlife.life.step_sliced import SlicedStepper

    return SlicedStepper(shape, rule).step


class History:
    """Value n is the latest board whose generation is a multiple of 2**n.

    A value that is stored inside a loop, and kept for at least one period, is bound to come round
    again. Value 0 is the previous board, which the game holds anyway; values 1 to 16 are here, and
    catch every period up to 65,536. Boards are compared whole, so a match is always a real loop.

    Here the values lie end to end, which suits small boards. Subclasses keep them in other ways.
    """

    def __init__(self, first: bytearray) -> None:
        self._size = len(first)
        self._format = str(self._size) + "s"
        self.values = bytearray(bytes(first) * LEVELS)

    def record(self, generation: int, board: bytearray, previous: bytearray) -> int:
        """Take the next generation. Returns the loop's period if it closes one, else 0."""
        if board == previous:
            return 1
        if board in self.values and (level := self._level_of(board)):
            return generation - (((generation - 1) >> level) << level)
        index = 0
        while not generation & 1 and index < LEVELS:
            self._keep(index, board)
            generation >>= 1
            index += 1
        return 0

    def _level_of(self, board: bytearray) -> int:
        """The first value that is this board, or 0: a match across two values means nothing."""
        found = self.values.find(board)
        while found > 0 and found % self._size:
            found = self.values.find(board, found + 1)
        return found // self._size + 1

    def _keep(self, index: int, board: bytearray) -> None:
        pack_into(self._format, self.values, index * self._size, board)  # does not allocate


class LargeHistory(History):
    """Keeps the values apart. A search of them end to end would try the board at every byte."""

    values: list[bytearray]  # type: ignore[assignment]

    def __init__(self, first: bytearray) -> None:
        self._format = str(len(first)) + "s"
        self.values = [bytearray(first) for _ in range(LEVELS)]

    def _level_of(self, board: bytearray) -> int:
        return self.values.index(board) + 1

    def _keep(self, index: int, board: bytearray) -> None:
        pack_into(self._format, self.values[index], 0, board)  # does not allocate


class Game:
    """`board` at `generation`. `period` is 0 until the history has noticed a loop."""

    def __init__(
        self, shape: Shape, rule: Rule, board: bytearray, _step: "Step | None" = None
    ) -> None:
        self._previous = empty_board(shape)
        if len(board) != len(self._previous):
            raise InputError(f"a board of {shape.name} has {len(self._previous)} bytes")
        self.shape = shape
        self.rule = rule
        self.first = bytearray(board)
        self.board = bytearray(board)
        self.generation = 0
        self.period = 0
        self._history = (History if len(board) <= 8 else LargeHistory)(board)
        self._step = _step or fastest_stepper(shape, rule)

    def advance(self) -> int:
        """Play one generation, and return `period`. Two buffers take turns as `board`."""
        previous, board = self.board, self._previous
        self._step(previous, board)
        self.board, self._previous = board, previous
        self.generation += 1
        if not self.period:
            self.period = self._history.record(self.generation, board, previous)
        return self.period

    def starting_from(self, board: bytearray) -> "Game":
        """Another game with this shape and rule. It shares their tables, so it is cheap."""
        return Game(self.shape, self.rule, board, self._step)

    def history(self) -> list[bytearray]:
        values = self._history.values
        return values if isinstance(values, list) else [values]

    def take_history(self, data: bytes) -> None:
        """From history(), joined."""
        for index, values in enumerate(self.history()):
            values[:] = data[index * len(values) : (index + 1) * len(values)]

    def copy(self) -> "Game":
        """This game as it stands, history and all, to be played on separately."""
        twin = self.starting_from(self.first)
        twin.board[:] = self.board
        for own, twins in zip(self.history(), twin.history()):
            twins[:] = own
        twin.generation, twin.period = self.generation, self.period
        return twin

"""Noticing that live cells have reached an edge, where a game parts from an endless one."""

from itertools import product
from typing import Protocol

from hexlife import Rule, Shape


class Playing(Protocol):
    """The core's Game, or the large Engine."""

    @property
    def generation(self) -> int: ...

    @property
    def board(self) -> bytearray: ...


class EdgeWatch:
    """Follows one game; after an edit, make another. `reached` is the first generation seen with
    a live cell on the edge.

    Nothing spreads faster than a cell a generation. So a look also tells when the next is `due`,
    and until then `look` costs nothing. `due` is None when there is nothing more to see.
    """

    def __init__(self, shape: Shape, rule: Rule, wanted: bool = True) -> None:
        self._shape = shape
        self._is_born_anywhere = bool(rule.birth & 1)
        self.reached: int | None = None
        self.due: int | None = 0 if wanted else None

    def look(self, game: Playing) -> None:
        if self.due is None or game.generation < self.due:
            return
        if steps := steps_to_edge(self._shape, game.board):
            self.due = game.generation + (1 if self._is_born_anywhere else steps)
        else:
            self.reached, self.due = game.generation, None


def steps_to_edge(shape: Shape, board: bytearray) -> int:
    """From the nearest live cell to the shape's outermost cells: 0 if it is one of them."""
    steps, first = shape.cells, 0
    for z, y in product(range(shape.depth), range(shape.height)):
        length = len(shape.columns(y))
        row = int.from_bytes(board[first // 8 : (first + length + 7) // 8], "little")
        row = (row >> (first % 8)) & ((1 << length) - 1)
        first += length
        if row:
            left, right = (row & -row).bit_length() - 1, length - row.bit_length()
            steps = min(steps, left, right, y, shape.height - 1 - y)
            if shape.kind == "cube":
                steps = min(steps, z, shape.depth - 1 - z)
    return steps


def edge_notice(shape: Shape, generation: int) -> str:
    """In words that suit a terminal or a page."""
    edge = "wrapping edge" if shape.wrap else "edge"
    return (
        f"Live cells reached the {edge} of {shape} at generation {generation:,}. The pattern names "
        "no board, so from there on it may differ from the same pattern in endless space."
    )

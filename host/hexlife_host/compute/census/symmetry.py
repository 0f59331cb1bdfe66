"""The ways to move a board that leave the game the same, and where cells are drawn."""

import math
from functools import lru_cache
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from hexlife import Shape
from hexlife.life.seeding import make_symmetric

# A row for each symmetry: the moved board's cell i is the old board's cell row[i].
Moves = NDArray[np.uint16]


def centred(shape: Shape) -> NDArray[np.int64]:
    """Each cell's x, y and z from the middle, doubled so as to stay whole."""
    box = np.array([shape.width, shape.height, shape.depth], np.int64)
    return 2 * np.array(shape.positions(), np.int64) - (box - 1)


def places(shape: Shape) -> NDArray[np.float64]:
    """Each cell's true position from the middle, with nearest neighbours 1 apart."""
    x, y, z = centred(shape).T / 2
    return np.stack([x - y / 2, y * math.sqrt(3) / 2, z] if shape.radius else [x, y, z], axis=1)


def symmetries(shape: Shape) -> Moves:
    """Turns and mirrors and, where edges wrap, each of them with every shift."""
    turns = _turns(shape)
    return _shifts(shape)[:, turns].reshape(-1, shape.cells) if shape.wrap else turns


@lru_cache(maxsize=1)
def copied_cells(shape: Shape, symmetry: str) -> NDArray[np.int64]:
    """The cell that each one copies in a first board with this symmetry.

    The core is asked: it is given the cells' own numbers to copy, one binary digit at a time.
    """
    numbers = np.arange(shape.cells, dtype=np.int64)
    if symmetry == "none":
        return numbers
    sources = np.zeros_like(numbers)
    for digit in range(shape.cells.bit_length()):
        board = bytearray(np.packbits((numbers >> digit) & 1, bitorder="little").data)
        for _ in make_symmetric(board, shape, symmetry):
            pass
        copied = np.unpackbits(np.frombuffer(board, np.uint8), count=shape.cells, bitorder="little")
        sources |= copied.astype(np.int64) << digit
    return sources


def _turns(shape: Shape) -> Moves:
    if shape.radius:
        sixth, mirror = (
            np.array([[1, 1, 0], [-1, 0, 0], [0, 0, 1]]),
            np.eye(3, dtype=int)[[1, 0, 2]],
        )
        matrices = [np.linalg.matrix_power(sixth, count) for count in range(6)]
        matrices += [mirror @ matrix for matrix in matrices]
    else:
        matrices = [
            np.diag(signs)[list(axes)]
            for axes in permutations(range(3))
            for signs in product((1, -1), repeat=3)
        ]
    positions, neighbours = centred(shape), shape.neighbours()
    cell_at = {tuple(position): cell for cell, position in enumerate(positions.tolist())}
    found = set()
    for matrix in matrices:
        moved = [cell_at.get(tuple(position), -1) for position in (positions @ matrix).tolist()]
        # An oblong has no quarter turn, and a wrapped hexagon has a twist that a mirror reverses.
        if -1 not in moved and all(
            sorted(moved[other] for other in near) == sorted(neighbours[moved[cell]])
            for cell, near in enumerate(neighbours)
        ):
            found.add(tuple(moved))
    return np.array(sorted(found), np.uint16)


def _shifts(shape: Shape) -> Moves:
    """With no edges, each column of the neighbour table is a shift by one cell."""
    by_one = np.array(shape.neighbours(), np.uint16).T
    shifts, reached = [np.arange(shape.cells, dtype=np.uint16)], {0}
    for shift in shifts:
        for further in by_one[:, shift]:
            if further[0] not in reached:
                reached.add(further[0])
                shifts.append(further)
    return np.array(shifts)

"""The core's make_symmetric for a board of any size. Tests compare the two."""

import numpy as np

from hexlife import Shape
from hexlife.life.seeding import SYMMETRIES, check_symmetry
from hexlife_host.compute.compiling import Words, kernel
from hexlife_host.compute.engine.rows import Integers

# Each takes a cell's (across, down) from the centre to another cell's.
_HEXAGON_TURN, _HEXAGON_MIRROR = np.array([[1, -1], [1, 0]]), np.array([[-1, 1], [0, 1]])
_SQUARE_TURN, _SQUARE_MIRROR = np.array([[0, -1], [1, 0]]), np.array([[-1, 0], [0, 1]])


def moves_of(symmetry: str, shape: Shape) -> Integers:
    """A matrix for each way to move a layer that leaves a symmetric board the same."""
    repeats, is_mirrored = SYMMETRIES[check_symmetry(symmetry, shape)]
    if shape.radius:
        turn, mirror, in_a_circle = _HEXAGON_TURN, _HEXAGON_MIRROR, 6
    else:
        turn, mirror, in_a_circle = _SQUARE_TURN, _SQUARE_MIRROR, 4
    moves = [np.linalg.matrix_power(turn, n * in_a_circle // repeats) for n in range(repeats)]
    if is_mirrored:
        moves += [mirror @ move for move in moves]
    return np.array(moves, np.int64)


@kernel
def copy_first_alike(
    source: Words,
    target: Words,
    start: int,
    stop: int,
    moves: Integers,
    row_origins: Integers,
    lefts: Integers,
    lengths: Integers,
    width: int,
    height: int,
) -> None:
    """Fill rows start to stop of a blank target. `row_origins` are the bits where x is 0.

    Bits lie in reading order, so the first of the cells that are alike has the least bit.
    """
    for row in range(start, stop):
        y = row % height
        down = 2 * y + 1 - height  # from the centre, and doubled so as to stay whole
        for x in range(lefts[row], lefts[row] + lengths[row]):
            across = 2 * x + 1 - width
            own = first = row_origins[row] + x
            for move in range(1, len(moves)):
                to_x = (moves[move, 0, 0] * across + moves[move, 0, 1] * down + width - 1) >> 1
                to_y = (moves[move, 1, 0] * across + moves[move, 1, 1] * down + height - 1) >> 1
                first = min(first, row_origins[row - y + to_y] + to_x)
            alive = (source[first >> 6] >> np.uint64(first & 63)) & np.uint64(1)
            target[own >> 6] |= alive << np.uint64(own & 63)

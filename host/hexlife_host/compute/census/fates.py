"""The exact tail, period and ending of a batch of games.

The sculpture's history would cost seventeen comparisons a generation. Here there is one: at each
mark the board is set aside, and if it comes back before the next mark, that gives the period.
Two copies of the game, one period apart, then meet at the tail, and `ends` follows from the two.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass

import numpy as np

from hexlife import Shape
from hexlife.life.game import LEVELS
from hexlife_host.compute.census import kernels
from hexlife_host.compute.census.slices import Boards, Circuit, Numbers, board_words
from hexlife_host.compute.census.symmetry import copied_cells

LONGEST_PERIOD = 1 << LEVELS


@dataclass(frozen=True)
class Fates:
    """Of the games that ended within the cap, in order."""

    game: Numbers  # its place in the batch
    tail: Numbers
    period: Numbers
    ends: Numbers
    loop: Boards  # the board at generation `tail`
    # generation: how many games have not yet repeated a board by then, and their live cells
    alive: dict[int, tuple[int, int]]


def random_boards(shape: Shape, seeds: Numbers, threshold: int, symmetry: str = "none") -> Boards:
    boards = np.zeros((len(seeds), board_words(shape)), np.uint64)
    kernels.fill_at_random(boards, copied_cells(shape, symmetry), seeds, threshold)
    return boards


def populations(boards: Boards) -> Numbers:
    counts: Numbers = np.bitwise_count(boards).sum(axis=1, dtype=np.int64)
    return counts


def ending(tail: Numbers, period: Numbers) -> Numbers:
    """When the history notices a loop: one period after the first value that can catch it is
    stored inside the loop. That is value n, for the least 2**n that is not below the period."""
    level = np.frexp(period - 1)[1].astype(np.int64)
    return -(-tail >> level << level) + period


def _marks(cap: int) -> Iterator[tuple[int, int]]:
    """Each mark's generation, and how long its board is waited for. All powers of two are marks.

    Short waits waste little after a game has looped. The last is long enough to miss no game that
    the sculpture would have ended.
    """
    mark = 0
    while mark < cap:
        wait = max(mark, 1) if mark < 256 else 1 << mark.bit_length() - 3
        wait = min(wait, LONGEST_PERIOD, cap - mark)
        yield mark, wait
        mark += wait
    yield cap, min(cap, LONGEST_PERIOD)


def find_fates(
    circuit: Circuit, first: Boards, cap: int, progress: Callable[[float], None] = lambda _: None
) -> Fates:
    """`progress` is given amounts that add up to the number of games."""
    period = np.zeros(len(first), np.int64)
    # For each game, a board that is not past its tail, its generation, and how far off the tail is.
    before, before_at, distance = first.copy(), np.zeros_like(period), np.zeros_like(period)
    samples = []
    playing, boards = np.arange(len(first)), first.copy()
    last_boards, last_mark, last_wait = first, 0, 0
    undone, horizon = float(len(first)), cap + min(cap, LONGEST_PERIOD)
    for mark, wait in _marks(cap):
        if mark & mark - 1 == 0 and mark < min(cap, LONGEST_PERIOD):
            samples.append((mark, playing, populations(boards).astype(np.int16)))
        marked, back = boards.copy(), np.zeros(len(boards), np.int64)
        kernels.play_until_back(circuit, boards, wait, back)
        if circuit.stop[0]:
            raise CancelledError
        looped, going = np.flatnonzero(back), np.flatnonzero(back == 0)
        period[playing[looped]], distance[playing[looped]] = back[looped], mark
        # The last mark would have come back too, had it been inside a loop this short.
        near = looped[back[looped] <= last_wait]
        before[playing[near]], before_at[playing[near]] = last_boards[near], last_mark
        playing, boards = playing[going], boards.take(going, axis=0)
        last_boards, last_mark, last_wait = marked.take(going, axis=0), mark, wait

        left = len(playing) * (1 - (mark + wait) / horizon)
        progress(undone - left)
        undone = left
        if not len(playing):
            break

    game = np.flatnonzero(period)
    period, before, before_at = period[game], before[game], before_at[game]
    ahead = _advanced(circuit, before, period)
    order = np.argsort(distance[game] - before_at)  # games that share lanes should meet together
    steps = np.zeros_like(period)
    kernels.play_until_equal(circuit, before[order], ahead[order], steps)
    steps[order] = steps.copy()
    tail = before_at + steps

    length = np.full(len(first), cap + 1)
    length[game] = tail + period
    alive = {}
    for mark, playing, counts in samples:
        if len(fresh := counts[length[playing] > mark]):
            alive[mark] = len(fresh), int(fresh.sum(dtype=np.int64))

    ends = ending(tail, period)
    kept = ends <= cap
    loop = _advanced(circuit, before[kept], steps[kept])
    return Fates(game[kept], tail[kept], period[kept], ends[kept], loop, alive)


def _advanced(circuit: Circuit, boards: Boards, generations: Numbers) -> Boards:
    order = np.argsort(generations)
    moved = boards[order]
    kernels.play_each(circuit, moved, generations[order])
    moved[order] = moved.copy()
    return moved

"""Playing a game to a given generation, or to its end, by whichever engine is quicker.

Starting Numba takes most of a second, so the core has about that long to find the answer first.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import eq, indexOf
from typing import TYPE_CHECKING, NamedTuple

from hexlife import Game, Rule, Shape, random_board
from hexlife.life.board import MOST_LIT_CELLS
from hexlife.life.game import LEVELS, LargeHistory
from hexlife_host.common.libraries import is_installed
from hexlife_host.compute.edge import EdgeWatch
from hexlife_host.compute.engine.choice import new_engine

if TYPE_CHECKING:
    from hexlife_host.compute.engine.engine import Engine

Progress = Callable[[int], None]
_CORE_WORK = 5_000_000  # generations x cells
_CORE_SET_UP = 15  # seeding and laying out a board cost as much as this many generations
_CORE_SYMMETRY = 30  # and making it symmetric costs up to this many more
_MOST_CELLS_WITHOUT_NUMBA = 512 * 512
_CELLS_A_REPORT = 200_000_000


@dataclass(frozen=True)
class Start:
    """A game's first board or, without one, the seed, chance and symmetry that make it."""

    shape: Shape
    rule: Rule
    board: bytearray | None = None
    seed: int = 0
    chance: float = 0.5
    symmetry: str = "none"
    edge_chosen: bool = True
    gpu: bool = False
    owners_rule: str | None = None  # for later patterns, where `rule` may be a file's

    def game(self) -> Game:
        first = self.board or random_board(self.shape, self.seed, self.chance, self.symmetry)
        return Game(self.shape, self.rule, first)

    def engine(self) -> "Engine":
        engine = new_engine(self.shape, self.rule, self.gpu)
        if self.board:
            engine.board = self.board
        else:
            engine.randomize(self.seed, self.chance, self.symmetry)
        return engine

    def edge_watch(self) -> EdgeWatch:
        return EdgeWatch(self.shape, self.rule, wanted=not self.edge_chosen)


class Fate(NamedTuple):
    tail: int
    period: int
    ends: int


class Outcome(NamedTuple):
    """Where play stopped. `fate` is None unless it was sought and found.

    `reached_edge` is the generation, if any, from which an edge that nobody chose had its say.
    """

    generation: int
    board: bytearray
    fate: Fate | None = None
    reached_edge: int | None = None

    @property
    def population(self) -> int:
        return int.from_bytes(self.board).bit_count()


def default_max_generations(shape: Shape) -> int:
    """Enough for ordinary games, and few enough to wait for."""
    return min(1_000_000, 10**11 // shape.cells)


def play(start: Start, generations: int, progress: Progress = lambda _: None) -> Outcome:
    if start.board and not generations:
        return Outcome(0, start.board)
    allowed, edge = _core_generations(start, generations), start.edge_watch()
    if allowed == generations or start.shape.cells <= MOST_LIT_CELLS:
        game = _until_loop(start.game(), allowed, edge)
        if game.period or game.generation == generations:
            for _ in range((generations - game.generation) % (game.period or 1)):
                game.advance()
            return Outcome(generations, game.board, None, edge.reached)
    engine = start.engine()
    while engine.generation < generations:
        edge.look(engine)
        stop = min(generations, edge.due or generations)
        engine.step(min(stop - engine.generation, _stride(start.shape)))
        progress(engine.generation)
    return Outcome(generations, engine.board, None, edge.reached)


def find_fate(start: Start, max_generations: int, progress: Progress = lambda _: None) -> Outcome:
    """Play until the history notices a loop, or to `max_generations`."""
    allowed, edge = _core_generations(start, max_generations), start.edge_watch()
    if allowed >= 0:
        game = _until_loop(start.game(), allowed, edge)
        if game.period:
            fate = _fate(partial(_core_boards, game), game.period, game.generation)
            return Outcome(game.generation, game.board, fate, edge.reached)
        if allowed == max_generations:
            return Outcome(game.generation, game.board, None, edge.reached)
    return engine_fate(start, max_generations, progress)


def engine_fate(start: Start, max_generations: int, progress: Progress = lambda _: None) -> Outcome:
    engine, stride, edge = start.engine(), _stride(start.shape), start.edge_watch()
    previous = engine.snapshot()
    history = _SharingHistory(previous)
    for generation in range(1, max_generations + 1):
        edge.look(engine)
        engine.step()
        board = engine.snapshot()
        if period := history.record(generation, board, previous):
            fate = _fate(partial(_engine_boards, start), period, generation)
            return Outcome(generation, engine.board, fate, edge.reached)
        previous = board
        if generation % stride == 0:
            progress(generation)
    return Outcome(max_generations, engine.board, None, edge.reached)


class _SharingHistory(LargeHistory):
    """Keeps the boards that it is given, not copies, so equal values take the memory of one."""

    def __init__(self, first: bytearray) -> None:
        self.values = [first] * LEVELS

    def _keep(self, index: int, board: bytearray) -> None:
        self.values[index] = board


def _stride(shape: Shape) -> int:
    return min(20_000, 1 + _CELLS_A_REPORT // shape.cells)


def _core_generations(start: Start, wanted: int) -> int:
    """How many of them the core should try: negative if even setting it up is too slow."""
    shape = start.shape
    if start.gpu:
        return -1
    if shape.name == "hex:4" and not shape.wrap:  # its own kernel is nearly as quick as the engine
        return wanted
    if shape.cells <= _MOST_CELLS_WITHOUT_NUMBA and not is_installed("numba"):
        return wanted
    set_up = _CORE_SET_UP + (0 if start.symmetry == "none" else _CORE_SYMMETRY)
    return min(wanted, _CORE_WORK // shape.cells - set_up)


def _until_loop(game: Game, last: int, edge: EdgeWatch) -> Game:
    while game.generation < last and not game.period:
        edge.look(game)
        game.advance()
    return game


def _fate(boards_from: Callable[[int], Iterator[bytearray]], period: int, ends: int) -> Fate:
    """Two games, one period apart, first agree where the loop begins."""
    return Fate(indexOf(map(eq, boards_from(0), boards_from(period)), True), period, ends)


def _core_boards(like: Game, generation: int) -> Iterator[bytearray]:
    game = like.starting_from(like.first)
    while True:
        if game.generation >= generation:
            yield game.board
        game.advance()


def _engine_boards(start: Start, generation: int) -> Iterator[bytearray]:
    engine = start.engine()
    engine.step(generation)
    while True:
        yield engine.snapshot()
        engine.step()

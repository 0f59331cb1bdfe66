"""The board on show, and everything done to it that can be undone."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from hexlife import InputError, Shape
from hexlife.life.board import MOST_LIT_CELLS
from hexlife.settings import Settings
from hexlife_host.compute.edge import edge_notice
from hexlife_host.patterns import Pattern
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.browser.board_interface import Board, Facts
from hexlife_host.viewers.browser.lit_board import LitBoard
from hexlife_host.viewers.browser.pictures import Place
from hexlife_host.viewers.browser.rate import RateMeter
from hexlife_host.viewers.shared.history import DRAWING, OPENING, History, Moment

# Called as parse_pattern is, with the text already supplied.
Reader = Callable[..., Pattern]
# The slow part of making a board, for any thread. It returns what puts that board on show.
Preparation = Callable[[], Callable[[], None]]


class _Context(NamedTuple):
    """What the page adds to a moment."""

    notices: tuple[str, ...]
    home: Settings
    watches_edge: bool
    settings: Settings | None  # of a simulation's board


class Stage(ABC):
    """Use it from one thread."""

    board: Board

    def __init__(self, sculpture: str | None, home: Settings, saver: Saver) -> None:
        self._sculpture, self._saver = sculpture, saver
        self._home = home  # the shape and rule that the user last chose
        self._notices: tuple[str, ...] = ()  # about the pattern on show
        self._swaps = self._openings = 0
        self._history = History(self)
        self._meter = RateMeter()

    def state(self) -> Facts:
        state: Facts = self.board.state() | {"sculpture": self._sculpture}
        if "shape" in state:
            state["board"] = f"{self._swaps} {state['shape']}"
            run = [state.get(key) for key in ("board", "game", "speed", "paused", "ending")]
            rate = self._meter.measure(time.monotonic(), state["generation"], run)
            # A jump to the ending is not a burst of speed.
            state["rate"] = rate and min(rate, state["speed"])
            state["openings"], state["notices"] = self._openings, self._all_notices(state)
            state |= self._history.names()
        return state

    def tick(self) -> float:
        seconds = self.board.tick()
        if isinstance(self.board, LitBoard):
            self._history.watch()
        return seconds

    def obey(self, words: list[str]) -> None:
        """Carry out one of the sculpture's serial commands."""
        name = words[0]
        self._answered_state()
        with self._history.command(name):
            self.board.obey(words)
        if name in ("rule", "auto") and self._is_home():
            self._home = self._as_settings()
        if name in ("clear", "randomize"):
            self._notices = ()
        if name == "randomize" or (name == "clear" and self._is_home()):
            self.board.watch_edge(False)

    def paint(self, places: list[Place], alive: bool, goes_on: bool = False) -> None:
        with self._history.step(DRAWING, goes_on):
            self.board.paint(places, alive)
            self._notices = ()

    def open(self, read: Reader, is_from_library: bool = False) -> None:
        pattern = self._placed(read, is_from_library)
        with self._history.step(OPENING):
            context = _Context(pattern.notices, self._home, not pattern.edge_chosen, None)
            self.restore(Moment(*pattern[:3], context=context))
        self._openings += 1

    def go(self, way: str) -> str:
        """`way` is "undo" or "redo". Returns what to tell the user."""
        self._openings += self._history.names()[way] == OPENING
        return self._history.go(way)

    def keep(self, is_game: bool) -> str:
        """Save what was chosen, or add the game on show to the programme."""
        if not isinstance(self.board, LitBoard):
            raise InputError(f"settings are for a sculpture, of at most {MOST_LIT_CELLS} cells")
        return (self._saver.add if is_game else self._saver.save)(self.board.remote)

    def glance(self) -> Moment:
        return self._in_context(self.board.glance())

    def snapshot(self) -> Moment:
        return self._in_context(self.board.snapshot())

    def restore(self, moment: Moment) -> None:
        self._make_board_for(moment, moment.context.settings)
        self.board.restore(moment)
        self._notices, self._home, watches_edge, _ = moment.context
        self.board.watch_edge(watches_edge)

    def latest_track(self) -> bytes | None:
        """None where the page is to play the track that it began with."""
        return None

    @abstractmethod
    def plan_board(self, shape: str, wrap: bool, rule: str) -> Preparation: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _placed(self, read: Reader, is_from_library: bool) -> Pattern: ...

    def _make_board_for(self, moment: Moment, settings: Settings | None) -> None:  # noqa: B027
        """A sculpture has only its own."""

    def _board_settings(self) -> Settings | None:
        return None

    def _in_context(self, moment: Moment) -> Moment:
        state = self.board.state()
        watches_edge = state["watchesEdge"] and state["reachedEdge"] is None  # else it is a notice
        context = _Context(
            self._all_notices(state), self._home, watches_edge, self._board_settings()
        )
        return moment._replace(context=context)

    def _all_notices(self, state: Facts) -> tuple[str, ...]:
        if state["origin"] is not None:  # a random game has taken the pattern's place
            return ()
        if state["reachedEdge"] is None:
            return self._notices
        return (*self._notices, edge_notice(Shape(state["shape"]), state["reachedEdge"]))

    def _answered_state(self) -> Facts:
        state = self.board.state()
        if "shape" not in state:
            raise InputError(f"{self._sculpture} has not answered yet")
        return state

    def _shape(self) -> Shape:
        state = self._answered_state()
        return Shape(state["shape"], state["wrap"])

    def _is_home(self) -> bool:
        shape, home = self._shape(), self._home
        return bool(self._sculpture) or (shape.name, shape.wrap) == (home.shape, home.wrap)

    def _as_settings(self) -> Settings:
        state = self._answered_state()
        return Settings({key: state[key] for key in ("shape", "wrap", "rule")})

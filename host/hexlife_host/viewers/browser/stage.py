"""The board on show, and everything done to it that can be undone."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from hexlife import InputError, Rule, Shape
from hexlife.life.shape import MOST_LIT_CELLS
from hexlife.settings import Settings
from hexlife_host.common.messages import OperationError
from hexlife_host.compute.edge import edge_notice
from hexlife_host.patterns import Pattern
from hexlife_host.viewers.browser.board_interface import Board, State
from hexlife_host.viewers.browser.lit_board import LitBoard
from hexlife_host.viewers.browser.pictures import Place
from hexlife_host.viewers.browser.rate import RateMeter
from hexlife_host.viewers.browser.undo import Step, UndoHistory
from hexlife_host.viewers.shared.keeping import Keeper
from hexlife_host.viewers.shared.snapshot import Snapshot

# Called as parse_pattern is, with the text already supplied.
Reader = Callable[..., Pattern]
# The slow part of making a board, for any thread. It returns what puts that board on show.
Preparation = Callable[[], Callable[[], None]]

_OPENING = "opening a pattern"
_ACTIONS = {
    "clear": "clearing",
    "randomize": "the random game",
    "rule": "the change of rule",
    "skip": "the skip",
    "end": "the ending",
}


class Stage(ABC):
    """Use it from one thread."""

    board: Board

    def __init__(self, sculpture: str | None, home: Settings) -> None:
        self._sculpture = sculpture
        self._home = home  # the shape and rule that the user last chose
        self._chosen: dict[str, object] = {}  # on the boards before this one
        self._notices: tuple[str, ...] = ()  # about the pattern on show
        self._swaps = self._openings = 0
        self._history = UndoHistory()
        self._meter = RateMeter()

    def state(self) -> State:
        state: State = self.board.state() | {"sculpture": self._sculpture}
        if "shape" in state:
            state["board"] = f"{self._swaps} {state['shape']}"
            run = [state.get(key) for key in ("board", "game", "speed", "paused", "ending")]
            rate = self._meter.measure(time.monotonic(), state["generation"], run)
            # A jump to the ending is not a burst of speed.
            state["rate"] = rate and min(rate, state["speed"])
            state["openings"], state["notices"] = self._openings, self._all_notices(state)
            state |= self._history.names()
        return state

    def obey(self, words: list[str]) -> None:
        """Carry out one of the sculpture's serial commands, or `chance`."""
        state, name = self._answered_state(), words[0]
        if name == "rule" and str(Rule("".join(words[1:]), Shape(state["shape"]))) == state["rule"]:
            self._choose_rule_on_show()
            return
        is_unplayed = state["paused"] and not state["generation"] and state["origin"] is None
        action = "playing" if name in ("play", "step") and is_unplayed else _ACTIONS.get(name)
        if action is None:
            self.board.obey(words)
            return
        with self._undoable(action):
            self.board.obey(words)
        if name == "rule":
            self._choose_rule_on_show()
        if name in ("clear", "randomize"):
            self._notices = ()
        if name == "randomize" or (name == "clear" and self._is_home()):
            self.board.watch_edge(False)

    def paint(self, places: list[Place], alive: bool, goes_on: bool = False) -> None:
        """A stroke is undone whole, so each of its parts but the first `goes_on`."""
        if goes_on and self._history.names() == {"undo": "drawing", "redo": None}:
            self.board.paint(places, alive)
        else:
            with self._undoable("drawing"):
                self.board.paint(places, alive)
        self._notices = ()

    def open(self, read: Reader, is_from_library: bool = False) -> None:
        pattern = self._placed(read, is_from_library)
        with self._undoable(_OPENING):
            self._show(Snapshot(*pattern[:3], edge_chosen=pattern.edge_chosen), has_programme=False)
        self._notices = pattern.notices
        self._openings += 1

    def go(self, way: str) -> str:
        """`way` is "undo" or "redo". Returns what to tell the user."""
        now = self._step("")
        step = self._history.peek(way, now)
        self._show(step.snapshot, step.has_programme)
        self._notices, self._home = step.notices, step.home
        self._openings += step.action == _OPENING
        self._history.moved(way, now)
        return f"{'Undid' if way == 'undo' else 'Redid'} {step.action}."

    def save_settings(self) -> str:
        """Nothing polls meanwhile, since this has the stage's one thread."""
        with self._keeping() as keeper:
            return keeper.save(lambda saving: saving.after(self._chosen))

    def add_to_programme(self) -> str:
        with self._keeping() as keeper:
            return keeper.add()

    def latest_track(self) -> bytes | None:
        """None where the page is to play the track that it began with."""
        return None

    @abstractmethod
    def plan_board(self, shape: str, wrap: bool, rule: str) -> Preparation: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _placed(self, read: Reader, is_from_library: bool) -> Pattern: ...

    def _show(self, snapshot: Snapshot, has_programme: bool) -> None:
        if not snapshot.is_on(self._shape()):
            raise InputError(f"that was on {snapshot.shape}, which the sculpture is not")
        self.board.restore(snapshot)

    @contextmanager
    def _undoable(self, action: str) -> Iterator[None]:
        before = self._step(action)
        yield
        self._history.record(before)

    @contextmanager
    def _keeping(self) -> Iterator[Keeper]:
        if not isinstance(self.board, LitBoard):
            raise InputError(f"settings are for a sculpture, of at most {MOST_LIT_CELLS} cells")
        try:
            before = self._step("the restart")
        except OperationError as error:
            raise OperationError(f"not saved: {error}") from None
        yield self.board.keeper
        if self.board.keeper.problem:
            self._history.record(before)

    def _step(self, action: str) -> Step:
        snapshot, state = self.board.snapshot(), self.board.state()
        if state["reachedEdge"] is not None:  # it is among the notices, and needs no more watching
            snapshot = replace(snapshot, edge_chosen=True)
        return Step(action, snapshot, self._all_notices(state), self._home, bool(state["games"]))

    def _all_notices(self, state: State) -> tuple[str, ...]:
        if state["origin"] is not None:  # a random game has taken the pattern's place
            return ()
        if state["reachedEdge"] is None:
            return self._notices
        return (*self._notices, edge_notice(Shape(state["shape"]), state["reachedEdge"]))

    def _answered_state(self) -> State:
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

    def _choose_rule_on_show(self) -> None:
        if self._is_home():
            self._home = self._as_settings()

    def _as_settings(self) -> Settings:
        state = self._answered_state()
        return Settings({key: state[key] for key in ("shape", "wrap", "rule")})

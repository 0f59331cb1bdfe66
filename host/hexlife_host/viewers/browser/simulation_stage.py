"""A simulation, which can swap its board for one of any shape."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from hexlife import InputError, Rule, Shape
from hexlife.life.board import MOST_LIT_CELLS
from hexlife.settings import Settings
from hexlife.state import State
from hexlife_host.common.libraries import require
from hexlife_host.common.rule_names import counts_of
from hexlife_host.compute.engine.limits import check_size
from hexlife_host.compute.run import Start
from hexlife_host.patterns import VIEWING_ROOM, OtherSurfaceError, Pattern
from hexlife_host.settings.adapting import on_shape, without_programme
from hexlife_host.settings.saving import Saver
from hexlife_host.simulator.virtual_target import Simulator
from hexlife_host.viewers.browser.board_interface import Board
from hexlife_host.viewers.browser.lit_board import LitBoard
from hexlife_host.viewers.browser.page_speaker import PageSpeaker
from hexlife_host.viewers.browser.stage import Preparation, Reader, Stage
from hexlife_host.viewers.shared.history import Moment
from hexlife_host.viewers.shared.remote import fresh_seed

_START_SECONDS = 10


class SimulationStage(Stage):
    def __init__(self, settings: Settings, start: Start, track: Path | None, saver: Saver) -> None:
        is_room = not start.edge_chosen and start.shape.cells > MOST_LIT_CELLS
        home = Settings(settings.values | {"rule": start.owners_rule or settings.rule})
        super().__init__(None, Settings() if is_room else home, saver)
        self._settings, self._track = settings, track
        self._running = ExitStack()
        state = State(settings)
        self._start(
            self._large_board(state, start.seed, start.board), state, start.seed, start.board
        )
        self.board.watch_edge(not start.edge_chosen)

    def plan_board(self, shape: str, wrap: bool, rule: str) -> Preparation:
        chosen = check_size(Shape(shape, wrap))
        settings = self._settings_for(chosen, Rule(counts_of(rule.strip()) or None, chosen))
        state, seed = self._with_choices(settings), fresh_seed()

        def show(large: Board | None) -> None:
            with self._history.step("the new board"):
                self._start(large, state, seed, None)
            self._home, self._notices = settings, ()

        def prepare() -> Callable[[], None]:
            return partial(show, self._large_board(state, seed, None))

        return prepare

    def latest_track(self) -> bytes | None:
        return self._speaker.wav

    def close(self) -> None:
        self._running.close()

    def _placed(self, read: Reader, is_from_library: bool) -> Pattern:
        """A file that names no board goes on the one that the user chose, if it fits there.

        So neither a pattern's place nor its rule depends on the one before it.
        """
        if is_from_library:
            return read(room=VIEWING_ROOM)
        home = self._home
        try:
            return read(settings=home, room=VIEWING_ROOM)
        except OtherSurfaceError:
            if Shape(home.shape).kind != "grid":
                raise
            pattern = read(home.shape, home.wrap, settings=home)
            notice = (
                f"The pattern is for a surface that hexlife lacks. On {home.shape} it may differ."
            )
            return pattern._replace(notices=(*pattern.notices, notice))

    def _make_board_for(self, moment: Moment, settings: Settings | None) -> None:
        if settings is None and not moment.is_on(self._shape()):
            settings = self._settings_for(moment.shape, moment.rule)
        if settings and settings.values != self._board_settings().values:
            state, seed = self._with_choices(settings), fresh_seed()
            self._start(self._large_board(state, seed, moment.board), state, seed, moment.board)

    def _board_settings(self) -> Settings:
        """With any games that have been added, since a snapshot may have its place among them."""
        state = State(self._installed)
        if isinstance(self.board, LitBoard):
            state.take_saved(self.board.remote.client.status["saved"])
        return Settings(state.values | {"games": state.games})

    def _with_choices(self, settings: Settings) -> State:
        """What was chosen stays chosen, where it suits the new board."""
        state = State(settings)
        chosen = self.board.state()["chosen"]
        for key in chosen.keys() - {"rule"}:
            with suppress(InputError):
                state.choose(key, settings.checked(key, chosen[key]))
        return state

    def _settings_for(self, shape: Shape, rule: Rule) -> Settings:
        """The programme is for the first shape and rule only."""
        settings = on_shape(self._settings, shape)
        if settings.games and str(rule) != str(Rule(settings.rule, shape)):
            settings = without_programme(settings)
        return Settings(settings.values | {"rule": str(rule)})

    def _large_board(self, state: State, seed: int, board: bytearray | None) -> Board | None:
        """None if the firmware can play it."""
        if Shape(state.shape).cells <= MOST_LIT_CELLS:
            return None
        require("numba")
        from hexlife_host.viewers.browser.large_board import LargeBoard  # Numba is slow to import

        return LargeBoard(state, seed, board)

    def _start(self, large: Board | None, state: State, seed: int, board: bytearray | None) -> None:
        """The old board stops only once the new one is running."""
        speaker = PageSpeaker()
        with ExitStack() as running:
            if large is None:
                simulator = Simulator(state, seed, board, self._track, speaker)
                client = running.enter_context(simulator).client
                client.wait_until_ready(_START_SECONDS)
            self.board = large or LitBoard(client, speaker)
            self._running.close()
            self._running = running.pop_all()
        self._speaker, self._installed = speaker, state.installed
        self._swaps += 1

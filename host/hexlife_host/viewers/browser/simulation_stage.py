"""A simulation, which can swap its board for one of any shape."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from hexlife import Rule, Shape
from hexlife.life.shape import MOST_LIT_CELLS
from hexlife.settings import Settings
from hexlife_host.common.libraries import require
from hexlife_host.compute.engine.limits import check_size
from hexlife_host.compute.run import Start
from hexlife_host.patterns import VIEWING_ROOM, OtherSurfaceError, Pattern
from hexlife_host.settings.adapting import on_shape, overridden, without_programme
from hexlife_host.settings.saving import Save, lasting_values
from hexlife_host.simulator.virtual_target import Simulator
from hexlife_host.viewers.browser.board_interface import Board
from hexlife_host.viewers.browser.lit_board import LitBoard
from hexlife_host.viewers.browser.page_speaker import PageSpeaker
from hexlife_host.viewers.browser.stage import Preparation, Reader, Stage
from hexlife_host.viewers.shared.fresh_games import fresh_seed
from hexlife_host.viewers.shared.snapshot import Snapshot

_START_SECONDS = 10


class SimulationStage(Stage):
    def __init__(self, settings: Settings, start: Start, track: Path | None, save: Save) -> None:
        is_room = not start.edge_chosen and start.shape.cells > MOST_LIT_CELLS
        home = Settings(settings.values | {"rule": start.owners_rule or settings.rule})
        super().__init__(None, Settings() if is_room else home)
        self._settings, self._track, self._save = settings, track, save
        self._running = ExitStack()
        large = self._large_board(settings, start.seed, start.board)
        self._start(large, settings, start.seed, start.board)
        self.board.watch_edge(not start.edge_chosen)

    def plan_board(self, shape: str, wrap: bool, rule: str) -> Preparation:
        chosen = check_size(Shape(shape, wrap))
        settings, seed = (
            self._settings_for(chosen, Rule(rule.strip() or None, chosen)),
            fresh_seed(),
        )

        def show(large: Board | None) -> None:
            with self._undoable("the new board"):
                self._start(large, settings, seed, None)
            self._home, self._notices = settings, ()

        def prepare() -> Callable[[], None]:
            return partial(show, self._large_board(settings, seed, None))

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

    def _show(self, snapshot: Snapshot, has_programme: bool) -> None:
        shape, rule, board = snapshot.shape, snapshot.rule, snapshot.board
        lacks_programme = has_programme and not self.board.state()["games"]
        if lacks_programme or not snapshot.is_on(self._shape()):
            usual = Rule(self._settings.rule, shape) if has_programme else rule
            settings, seed = self._settings_for(shape, usual), fresh_seed()
            self._start(self._large_board(settings, seed, board), settings, seed, board)
        self.board.restore(snapshot)

    def _settings_for(self, shape: Shape, rule: Rule) -> Settings:
        """What was chosen stays chosen. The programme is for the first shape and rule only."""
        state = self.board.state()
        self._chosen |= {key: value for key, value in state["chosen"].items() if key != "rule"}
        changes = {key: value for key, value in lasting_values(state).items() if key != "rule"}
        self._settings = overridden(Settings(self._settings.values | changes), self._chosen)
        settings = on_shape(self._settings, shape)
        if settings.games and str(rule) != str(Rule(settings.rule, shape)):
            settings = without_programme(settings)
        return Settings(settings.values | {"rule": str(rule)})

    def _large_board(self, settings: Settings, seed: int, board: bytearray | None) -> Board | None:
        """None if the firmware can play it."""
        if Shape(settings.shape).cells <= MOST_LIT_CELLS:
            return None
        require("numba")
        from hexlife_host.viewers.browser.large_board import LargeBoard  # Numba is slow to import

        return LargeBoard(settings, seed, board)

    def _start(
        self, large: Board | None, settings: Settings, seed: int, board: bytearray | None
    ) -> None:
        """The old board stops only once the new one is running."""
        speaker = PageSpeaker()
        with ExitStack() as running:
            if large is None:
                simulator = Simulator(settings, seed, board, self._track, speaker)
                client = running.enter_context(simulator).client
                client.wait_until_ready(_START_SECONDS)
            self.board = large or LitBoard(client, self._save, speaker)
            self._running.close()
            self._running = running.pop_all()
        self._speaker = speaker
        self._swaps += 1

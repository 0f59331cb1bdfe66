"""The viewer's screen, and what its keys do."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Footer

from hexlife import InputError
from hexlife.wall.status_text import at_home, choices
from hexlife_host.common.messages import OperationError
from hexlife_host.link.client import Client
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.shared.history import DRAWING, History
from hexlife_host.viewers.shared.led_colours import WallColours
from hexlife_host.viewers.shared.remote import Remote
from hexlife_host.viewers.terminal.cells import BoardView
from hexlife_host.viewers.terminal.completion import VIEWERS_OWN, completions
from hexlife_host.viewers.terminal.keys import KEYS, Page, commands_to_adjust, help_page
from hexlife_host.viewers.terminal.panel import PANEL_WIDTH, gather_facts, panel, summary
from hexlife_host.viewers.terminal.text_widgets import MessageLine, Prompt, Readout
from hexlife_host.viewers.terminal.theme import MUTED, THEME, TROUBLE
from hexlife_host.viewers.terminal.tiling import best_fit

_FRAME_SECONDS = 1 / 30
_PANEL_HEIGHT = 22


class ViewerApp(App[None]):
    TITLE = "hexlife"
    CSS_PATH = "viewer.tcss"
    BINDINGS: ClassVar[list[BindingType]] = KEYS
    AUTO_FOCUS = None
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, client: Client, saver: Saver, notice: str = "") -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self._client, self._saver, self._notice = client, saver, notice
        self._colours, self._remote = WallColours(client), Remote(client)
        self._history = History(self._remote)
        self._thread = ThreadPoolExecutor(1, "hexlife-link")  # the only one to use the client
        self._latest_job: Future[str] | None = None
        self._saving: Future[str] | None = None
        self.board = BoardView()
        self._panel, self._summary, self._notes = map(Readout, ("panel", "summary", "notes"))
        self._panel.styles.width = PANEL_WIDTH
        self._message, self._prompt = MessageLine(), Prompt()

    def compose(self) -> ComposeResult:
        yield self._summary
        yield Horizontal(self.board, self._panel, id="stage")
        yield self._notes
        yield Footer()
        yield self._message
        yield self._prompt

    def on_mount(self) -> None:
        if self._notice:
            self._message.say(self._notice, trouble=True)
        self._tick()
        self.set_interval(_FRAME_SECONDS, self._tick)

    def on_board_view_painted(self, message: BoardView.Painted) -> None:
        def draw() -> str:
            with self._history.step(DRAWING, message.goes_on):
                self._remote.draw([message.cell], message.alive)
            return "ok"

        self._ask(draw)

    def on_unmount(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    async def on_prompt_submitted(self, message: Prompt.Submitted) -> None:
        command = " ".join(message.value.split())
        if command.lower() in VIEWERS_OWN:
            await self.run_action(command.lower())
        elif command:
            self.action_send(command)

    def action_send(self, command: str) -> None:
        self._ask(lambda: self._obey([command]))

    def action_adjust(self, key: str, direction: int) -> None:
        self._ask(lambda: self._obey(commands_to_adjust(key, direction, self._client.status)))

    def action_undo(self) -> None:
        self._ask(lambda: self._history.go("undo"))

    def action_redo(self) -> None:
        self._ask(lambda: self._history.go("redo"))

    def action_prompt(self) -> None:
        if not isinstance(self.screen, Page):
            self._message.clear()
            self._prompt.open(completions(self._client.status))

    def action_help(self) -> None:
        self.push_screen(Page(help_page()))

    def action_save(self) -> None:
        self._saving = self._ask(lambda: self._saver.save(self._remote))

    def action_add(self) -> None:
        self._saving = self._ask(lambda: self._saver.add(self._remote))

    async def action_quit(self) -> None:
        """Not before the keys so far have been obeyed, nor if that shows a save to have failed."""
        saving = self._saving if self._saving and not self._saving.done() else None
        if self._latest_job:
            await asyncio.wait([asyncio.wrap_future(self._thread.submit(str))])
        if not (saving and saving.exception()):
            self.exit()

    def _obey(self, commands: list[str]) -> str:
        answer = "ok"
        for command in commands:
            with self._history.command(command.lower().split()[0]):
                answer = self._remote.obey(command)
        return answer

    def _ask(self, job: Callable[[], str]) -> Future[str] | None:
        if self._client.problem or self._client.scene is None:
            self._message.say("Nothing can be done until the sculpture answers", trouble=True)
            return None
        self._message.clear()
        return self._submit(job)

    def _submit(self, job: Callable[[], str]) -> Future[str]:
        self._latest_job = future = self._thread.submit(job)
        asyncio.wrap_future(future).add_done_callback(self._hand_over)
        return future

    def _hand_over(self, job: asyncio.Future[str]) -> None:
        if not job.cancelled() and (job.exception() or job.result() != "ok"):
            self.call_later(self._show_answer, job)

    def _poll(self) -> str:
        self._client.poll()
        self._history.watch()
        return "ok"

    def _tick(self) -> None:
        if not self._latest_job or self._latest_job.done():
            self._submit(self._poll)
        self._show_scene()
        self._show_notes()

    def _show_answer(self, job: asyncio.Future[str]) -> None:
        try:
            answer = job.result()
        except (InputError, OperationError) as error:
            self._message.say(str(error), trouble=True)
            return
        if "\n" in answer and not isinstance(self.screen, Page):
            self.push_screen(Page(Text(answer)))
        else:
            self._message.say(answer)

    def _show_scene(self) -> None:
        client, scene = self._client, self._client.scene
        self._panel.display = has_panel = scene is not None and self._has_room_for_panel(
            scene.shape.name
        )
        self._summary.display = scene is not None and not has_panel
        if scene:
            self.board.show(scene, self._colours.colours())
            facts = gather_facts(client.name, client.status, scene, not client.problem)
            if has_panel:
                self._panel.show(facts, panel)
            else:
                self._summary.show(facts, summary)

    def _has_room_for_panel(self, shape: str) -> bool:
        """It gives way before the cells get too small to click."""
        width, height = self.size.width, self.size.height - 1
        beside = best_fit(shape, width - PANEL_WIDTH, height)
        if height < _PANEL_HEIGHT or not beside.is_whole:
            return False
        return not beside.scale.is_mosaic or best_fit(shape, width, height - 2).scale.is_mosaic

    def _show_notes(self) -> None:
        client = self._client
        notes = [(note, "") for note in client.status.get("notes", ())]
        if client.problem:
            notes.insert(0, (client.problem, "bold " + TROUBLE))
        elif client.scene is None:
            notes.append((f"Waiting for {client.name}", ""))
        elif not client.status["on"] or client.status["hushed_by"]:
            remedy = "" if client.status["on"] else ". Press 0 to switch it on"
            notes.append((f"The wall is {at_home(client.status)}{remedy}", ""))
        if client.scene and (chosen := choices(client.status)):
            notes.append((f"Chosen: {chosen}. A releases, s saves", MUTED))
        if not self.board.is_whole:
            notes.append(("Too small for every cell", ""))
        self._notes.display = bool(notes)
        self._notes.show(notes, lambda notes: Text("\n").join(Text(*note) for note in notes))

"""The viewer's screen, and what its keys do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Footer

from hexlife import InputError
from hexlife.link.status_text import at_home
from hexlife_host.common.messages import OperationError
from hexlife_host.link.client import Answer, Client
from hexlife_host.settings.saving import Save
from hexlife_host.viewers.shared.keeping import Keeper
from hexlife_host.viewers.shared.led_colours import WallColours
from hexlife_host.viewers.shared.wall_control import WallControl
from hexlife_host.viewers.terminal.cells import BoardView
from hexlife_host.viewers.terminal.completion import VIEWERS_OWN, completions
from hexlife_host.viewers.terminal.keys import KEYS, Page, help_page
from hexlife_host.viewers.terminal.panel import PANEL_WIDTH, gather_facts, panel, summary
from hexlife_host.viewers.terminal.remote import Remote
from hexlife_host.viewers.terminal.text_widgets import MessageLine, Prompt, Readout
from hexlife_host.viewers.terminal.theme import THEME, TROUBLE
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

    def __init__(
        self, client: Client, save: Save, owners_rule: str | None = None, notice: str = ""
    ) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self._client, self._wall = client, WallControl(client)
        self._colours, self._remote = WallColours(client), Remote(self._wall, owners_rule)
        self._notice = notice
        self._keeper = Keeper(self._wall, save)
        self._wants_to_save = self._is_adding = self._is_saving = self._wants_to_quit = False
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
        self.action_send(f"set {message.cell} {'on' if message.alive else 'off'}")

    async def on_prompt_submitted(self, message: Prompt.Submitted) -> None:
        command = " ".join(message.value.split())
        if command.lower() in VIEWERS_OWN:
            await self.run_action(command.lower())
        elif command:
            self.action_send(command)

    def action_send(self, command: str) -> None:
        if self._is_ready():
            with self._showing_refusal():
                if notices := self._remote.send(command):
                    self._message.say(" ".join(notices), trouble=True)

    def action_adjust(self, key: str, direction: int) -> None:
        if self._is_ready():
            with self._showing_refusal():
                self._remote.adjust(key, direction)

    def action_prompt(self) -> None:
        if not isinstance(self.screen, Page):
            self._message.clear()
            self._prompt.open(completions(self._client.status))

    def action_help(self) -> None:
        self.push_screen(Page(help_page()))

    def action_save(self) -> None:
        self._ask_to_save(is_adding=False)

    def action_add(self) -> None:
        self._ask_to_save(is_adding=True)

    async def action_quit(self) -> None:
        if self._wants_to_save:  # leaving would close the port in the middle of it
            self._wants_to_quit = True
            self._message.say("Saving, and then quitting…", lasting=True)
        else:
            self.exit()

    def _ask_to_save(self, is_adding: bool) -> None:
        if self._is_ready():
            self._wants_to_save, self._is_adding = True, is_adding
            self._message.say("Saving…", lasting=True)
            self._wall.queue.put("status")  # what a silent sculpture last said may be out of date

    @contextmanager
    def _showing_refusal(self) -> Iterator[None]:
        try:
            yield
        except (InputError, OperationError) as error:
            self._message.say(str(error), trouble=True)

    def _is_ready(self) -> bool:
        if self._wants_to_save:
            return False
        if self._client.problem or self._client.scene is None:
            self._message.say("Nothing can be done until the sculpture answers", trouble=True)
            return False
        if self._remote.queue.is_full:
            self._message.say("The sculpture is still catching up", trouble=True)
            return False
        self._message.clear()
        return True

    def _tick(self) -> None:
        if self._is_saving:  # the client belongs to the saving thread
            return
        queue, silences = self._wall.queue, self._wall.queue.silences
        for event in self._wall.poll():
            if isinstance(event, Answer) and not self._wants_to_save:
                self._show_answer(event)
        self._keeper.poll()
        self._remote.note_progress()
        self._show_scene()
        self._show_notes()
        if self._wants_to_save and (self._client.problem or queue.silences != silences):
            self._saved(Answer(False, f"Not saved: {self._client.name} does not answer"))
        elif queue.silences != silences:
            self._message.say(queue.complaint[1], trouble=True)
        elif self._wants_to_save and self._remote.is_settled:
            self._is_saving = True
            self.run_worker(self._save_in_thread, thread=True)

    def _show_answer(self, answer: Answer) -> None:
        if "\n" in answer.text and not isinstance(self.screen, Page):
            self.push_screen(Page(Text(answer.text)))
        elif answer.text != "ok":
            self._message.say(answer.text, trouble=not answer.ok)

    def _show_scene(self) -> None:
        client, scene = self._client, self._client.scene
        self._panel.display = has_panel = scene is not None and self._has_room_for_panel(
            scene.shape.name
        )
        self._summary.display = scene is not None and not has_panel
        if scene:
            self.board.show(scene, self._colours.colours())
            facts = gather_facts(
                client.name, self._wall.status, self._wall.scene, not client.problem
            )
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
            notes.insert(0, (self._keeper.problem, "bold " + TROUBLE))
        elif client.scene is None:
            notes.append((f"Waiting for {client.name}", ""))
        elif not client.status["on"] or client.status["hushed_by"]:
            remedy = "" if client.status["on"] else ". Press 0 to switch it on"
            notes.append((f"The wall is {at_home(client.status)}{remedy}", ""))
        if not self.board.is_whole:
            notes.append(("Too small for every cell", ""))
        self._notes.display = bool(notes)
        self._notes.show(notes, lambda notes: Text("\n").join(Text(*note) for note in notes))

    def _save_in_thread(self) -> None:
        try:
            answer = Answer(True, self._keeper.add() if self._is_adding else self._keeper.save())
        except (InputError, OperationError) as error:
            answer = Answer(False, str(error))
        self.call_from_thread(self._saved, answer)

    def _saved(self, answer: Answer) -> None:
        self._wants_to_save = self._is_saving = False
        self._message.say(answer.text, trouble=not answer.ok)
        if self._wants_to_quit and answer.ok:  # a failure must be seen
            self.exit()
        self._wants_to_quit = False

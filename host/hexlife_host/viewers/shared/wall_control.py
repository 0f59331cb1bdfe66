"""Playing a sculpture as a viewer's user expects, with the serial commands that it has."""

import copy
import time
from dataclasses import replace
from typing import Any

from hexlife import format_board
from hexlife.show.scene import ENDING, Scene
from hexlife_host.common.messages import OperationError
from hexlife_host.link.client import Answer, Client
from hexlife_host.viewers.shared.command_queue import CommandQueue, RuleUnlessInUse
from hexlife_host.viewers.shared.fresh_games import randomize_commands
from hexlife_host.viewers.shared.snapshot import Snapshot

_EDITS = ("set", "clear", "load", "rule", "randomize")
_OUTCOME_KEYS = ("ended_by", "period")
_LAST_MOMENT_MS = 300  # of an ending, when the wall is all but dark


class _Load(str):
    """The `load` command that brings back a snapshot."""

    snapshot: Snapshot


class WallControl:
    """A sculpture counts a loaded board from generation 0, with no seed. For a game that was
    brought back, `status` and `scene` go on from where it was.

    An edit pauses the game only until the viewer has gone. A pause that the user asks for holds.

    `later_chance` waits for the next random game, since only `randomize` can tell a sculpture.
    """

    def __init__(self, client: Client, outlives_viewer: bool = True) -> None:
        self.client = client
        self._outlives_viewer = outlives_viewer
        self.queue = CommandQueue(client)
        self.later_chance: float | None = None
        self._resumed: Snapshot | None = None
        self._resumed_as: object = None  # which game that is, to the sculpture
        self._obeyed_edit = ""  # until the scene that shows it
        self._is_edited = False  # and so no longer the programme's game
        self._has_paused = False

    @property
    def status(self) -> dict[str, Any]:
        status, resumed = self.client.status, self._resumed
        if self._is_edited:
            status = status | {"playing": None}
        if resumed is None:
            return status
        counts = {
            key: status[key] + resumed.generation
            for key in ("generation", "ends")
            if status[key] is not None
        }
        history = resumed.history
        if status["generation"]:  # it has moved on from an ending that was held
            history = {key: value for key, value in history.items() if key not in _OUTCOME_KEYS}
        return status | history | counts

    @property
    def scene(self) -> Scene:
        if self.client.scene is None:
            raise OperationError(f"{self.client.name} has not answered yet")
        scene = copy.copy(self.client.scene)
        scene.generation += self._resumed.generation if self._resumed else 0
        return scene

    @property
    def settings_status(self) -> dict[str, Any]:
        """The status as it bears on later games."""
        status = self.client.status
        later = {} if self.later_chance is None else {"chance": self.later_chance}
        return status | later | {"chosen": status["chosen"] | later}

    def send(self, command: str) -> None:
        name, *words = command.lower().split()
        commands = [command]
        if name == "randomize":
            commands = randomize_commands(words, self.client.status, self.later_chance)
        elif name in ("set", "clear"):
            self._pause_for_edit()
        elif name == "play" and self._is_holding_ending():
            commands = ["end", "play"]
        elif name == "end" and self.client.status["paused"]:  # it leads on to the next game
            commands.append("play")
        for line in commands:
            self.queue.put(line)
        if name in ("play", "end", "pause", "step"):
            self._has_paused = name in ("pause", "step")

    def snapshot(self) -> Snapshot:
        return Snapshot.of(self.scene, self.status)

    def restore(self, snapshot: Snapshot) -> None:
        """Pauses first, so that the next game cannot begin between the rule and the board."""
        load = _Load(f"load {format_board(snapshot.board, snapshot.shape)}")
        load.snapshot = snapshot
        self._pause_for_edit()
        self.queue.put(RuleUnlessInUse(f"rule {snapshot.rule}"))
        self.queue.put(load)
        if not snapshot.paused:
            self.queue.put("play")

    def poll(self) -> list[Scene | Answer]:
        """Call it every frame. It also sends whatever is due."""
        was_ending = self._is_ending()
        events = self.client.poll()
        for event in events:
            if isinstance(event, Answer):
                self._take(event)
            elif self._obeyed_edit:
                edit, self._obeyed_edit = self._obeyed_edit, ""
                self._resumed = edit.snapshot if isinstance(edit, _Load) else None
                self._resumed_as = self._game_identity()
                self._is_edited = not edit.startswith("randomize")
        if self._resumed_as != self._game_identity():
            self._resumed, self._is_edited = None, False
        if not (self.queue.is_busy or self._obeyed_edit or self.client.problem):
            self._attend_to_ending(was_ending)
        self.queue.send_next()
        return events

    def _pause_for_edit(self) -> None:
        self.queue.put("hold" if self._outlives_viewer else "pause")

    def _take(self, answer: Answer) -> None:
        command = self.queue.take(answer)
        name, *words = command.lower().split() or [""]
        if answer.ok and name in _EDITS:
            self._obeyed_edit = command
        if answer.ok and name == "randomize" and words[1:] and not words[1].isalpha():
            self.later_chance = None

    def _attend_to_ending(self, was_ending: bool) -> None:
        if self.client.status.get("paused"):
            if self._has_paused and self._is_ending():
                self._hold_ending()
        elif self.later_chance is not None and was_ending and self._ending_ms() < _LAST_MOMENT_MS:
            self.send("randomize")

    def _hold_ending(self) -> None:
        """An ending runs on through a pause, into a new game. Loading its board calls it off."""
        snapshot = self.snapshot()
        outcome = {key: self.status[key] for key in _OUTCOME_KEYS}
        self.restore(replace(snapshot, history=snapshot.history | outcome))

    def _is_holding_ending(self) -> bool:
        is_held = self._resumed is not None and "ended_by" in self._resumed.history
        return is_held and not (self._is_ending() or self.client.status["generation"])

    def _is_ending(self) -> bool:
        return self.client.scene is not None and self.client.scene.phase == ENDING

    def _ending_ms(self) -> float:
        """How much of it is left."""
        since = 1000 * (time.monotonic() - self.client.scene_time)
        return self.scene.span - self.scene.age - since if self._is_ending() else 0

    def _game_identity(self) -> object:
        return [self.client.status.get(key) for key in ("game", "first", "rule", "seed")]

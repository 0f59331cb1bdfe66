"""A board that the firmware plays, on a wall or in the simulator."""

import time
from dataclasses import replace

import numpy as np

from hexlife import InputError, Rule, population
from hexlife.errors import quoted
from hexlife.link.commands import COMMANDS
from hexlife.link.status_text import at_home
from hexlife.show.scene import ENDING, Scene
from hexlife_host.common.messages import OperationError
from hexlife_host.link.client import Client
from hexlife_host.settings.saving import Save
from hexlife_host.settings.table import LIVE_KEYS
from hexlife_host.viewers.browser.board_interface import (
    State,
    chance_in,
    describe_origin,
    describe_palettes,
    describe_shape,
)
from hexlife_host.viewers.browser.lit_edge import LitEdge
from hexlife_host.viewers.browser.own_words import in_pages_words
from hexlife_host.viewers.browser.page_speaker import PageSpeaker
from hexlife_host.viewers.browser.pictures import Picture, Place, Window
from hexlife_host.viewers.browser.track_clock import TrackClock
from hexlife_host.viewers.shared.countdown import outlook_at
from hexlife_host.viewers.shared.keeping import Keeper
from hexlife_host.viewers.shared.led_colours import WallColours
from hexlife_host.viewers.shared.snapshot import Snapshot
from hexlife_host.viewers.shared.wall_control import WallControl

_POLL_SECONDS = 0.01
# The page has its own ways to do these, or no place to show their answers.
_NOT_FROM_THE_PAGE = {"set", "load", "status", "check", "tone", "led", "watch", "text", "help"}
_COMMANDS = {name for name, *_ in COMMANDS} - _NOT_FROM_THE_PAGE
_NOT_WAITED_FOR = ("speed", "brightness", "volume")  # a slider sends them in floods
_PASSED_ON = ("target", "on", "seed", "paused", "notes", "games", "chosen", *LIVE_KEYS)


class LitBoard:
    """A simulator has a `speaker`. A sculpture's sound is judged from its scenes and status."""

    def __init__(self, client: Client, save: Save, speaker: PageSpeaker | None = None) -> None:
        self._client, self._speaker = client, speaker
        self._wall = WallControl(client, outlives_viewer=speaker is None)
        self.keeper = Keeper(self._wall, save)
        self._colours = WallColours(client)
        self._track = TrackClock()
        self._edge: LitEdge | None = None

    def tick(self) -> float:
        for event in self._wall.poll():
            if isinstance(event, Scene):
                self._track.see(event, self._client.scene_time)
        self.keeper.poll()
        if self._edge and not self._edge.follow(self._wall):
            self._edge = None
        return _POLL_SECONDS

    def settle(self) -> None:
        """Wait until every command has been obeyed, and the status that follows has arrived."""
        queue, silences = self._wall.queue, self._wall.queue.silences
        queue.put("status")  # even with none waiting: an answer comes before its status
        while queue.is_busy:
            time.sleep(self.tick())
        if self._client.problem or queue.silences != silences:
            raise OperationError(self._client.problem or f"{self._client.name} does not answer")

    def state(self) -> State:
        wall, problem = self._wall, self.keeper.problem
        state: State = {"problem": problem, "complaint": wall.queue.complaint}
        if self._client.scene is None:
            return state
        scene, status = wall.scene, wall.settings_status
        return state | {
            **describe_shape(scene.shape),
            **describe_palettes(status["palettes"]),
            **describe_origin(wall.status),
            **{key: status[key] for key in _PASSED_ON if key in status},
            "lit": True,
            "playing": wall.status["playing"],
            "game": scene.game,
            "generation": scene.generation,
            "live": population(scene.board),
            "ending": scene.phase == ENDING,
            "outlook": outlook_at(wall.status, scene.generation),
            "reachedEdge": self._edge.reached if self._edge else None,
            "atHome": in_pages_words(at_home(status)),
            "hasTrack": status["track"] is not None,
            **(self._speaker.state() if self._speaker else self._sculptures_sound()),
        }

    def revision(self) -> object:
        return self._colours.words(), bytes(self._wall.scene.board)

    def picture(self, window: Window) -> Picture:
        """The whole board, which is small, whatever the window."""
        scene = self._wall.scene
        shape = scene.shape
        x, y, z = np.transpose(shape.positions())
        levels = np.zeros((shape.depth, shape.height, shape.width), np.uint8)
        colours = np.zeros((*levels.shape, 4), np.uint8)
        board = np.frombuffer(scene.board, np.uint8)
        levels[z, y, x] = 255 * np.unpackbits(board, count=shape.cells, bitorder="little")
        colours[z, y, x, :3] = self._colours.colours()
        return Picture(Window(0, 0, 0, shape.width, shape.height, shape.depth, 1), levels, colours)

    def occupied(self) -> None:
        """All of it is in sight anyway."""

    def obey(self, words: list[str]) -> None:
        wall, shape = self._wall, self._wall.scene.shape
        if words[0] == "chance":
            wall.later_chance = chance_in(words)
            return
        if words[0] not in _COMMANDS:
            raise InputError(f"{quoted(words[0])} is not a command of the browser viewer")
        if words[0] == "rule":  # its short spelling fits in a line
            words = ["rule", str(Rule("".join(words[1:]), shape))]
        before = wall.queue.complaint
        wall.send(" ".join(words))
        if words[0] not in _NOT_WAITED_FOR:
            self.settle()
            (_, refusal), is_refused = wall.queue.complaint, wall.queue.complaint != before
            if is_refused:
                wall.queue.complaint = before  # it goes to the control that asked, and no further
                raise InputError(refusal)

    def paint(self, places: list[Place], alive: bool) -> None:
        cell_at = {place: cell for cell, place in enumerate(self._wall.scene.shape.positions())}
        for place in places:
            if place in cell_at:
                self._wall.send(f"set {cell_at[place]} {'on' if alive else 'off'}")

    def snapshot(self) -> Snapshot:
        self.settle()
        return replace(self._wall.snapshot(), edge_chosen=not self._edge)

    def restore(self, snapshot: Snapshot) -> None:
        self._edge = None
        self._wall.restore(snapshot)
        self.settle()
        self.watch_edge(not snapshot.edge_chosen)

    def watch_edge(self, is_wanted: bool) -> None:
        self._edge = LitEdge(self._wall.scene.game) if is_wanted else None

    def _sculptures_sound(self) -> State:
        status = self._client.status
        is_too_soon = any(code == "gap" for _, code, _ in status["sound_findings"])
        is_silent = status["mute"] or status["hushed_by"] or is_too_soon or not status["on"]
        return {
            "gain": 0 if is_silent else min(1, status["volume"] / 100) ** 2,
            "track": None,
            "trackStarted": None if self._client.problem else self._track.started,
        }

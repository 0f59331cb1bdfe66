"""Turning keys into commands."""

import re
import time
from contextlib import suppress
from typing import Any

from hexlife import InputError, Rule, Shape
from hexlife.life.symmetry import symmetries_of
from hexlife.settings import LIMITS
from hexlife_host.viewers.shared.command_queue import SPEED_STEPS
from hexlife_host.viewers.shared.library_patterns import open_on_wall
from hexlife_host.viewers.shared.palettes import palette_names
from hexlife_host.viewers.shared.snapshot import Snapshot
from hexlife_host.viewers.shared.wall_control import WallControl

_SETTLING_SECONDS = 0.4
_BOARD = re.compile("(?i)(0x)?[0-9a-f]+")


class Remote:
    """A key can be pressed again before the status shows its effect, so that is remembered."""

    def __init__(self, wall: WallControl, owners_rule: str | None = None) -> None:
        self._wall, self._client, self.queue = wall, wall.client, wall.queue
        self._asked: dict[str, Any] = {}
        self._busy_at = 0.0
        self._owners_rule = owners_rule  # while the rule on show may be a file's

    @property
    def is_settled(self) -> bool:
        """Whether the client's status has had time to catch up with every command."""
        return not self.queue.is_busy and time.monotonic() - self._busy_at > _SETTLING_SECONDS

    def send(self, command: str) -> tuple[str, ...]:
        """Returns the notices of a pattern that it loads."""
        name, _, rest = command.partition(" ")
        notices: tuple[str, ...] = ()
        if name.lower() == "load" and rest and not _BOARD.fullmatch(rest):
            notices = self._load(rest)
        elif command.isascii():
            if name.lower() == "rule" and rest:
                with suppress(InputError):  # the sculpture says why it is refused
                    self._owners_rule = str(Rule(rest, Shape(self._client.status["shape"])))
            self._wall.send(command)
        else:
            odd = next(char for char in command if not char.isascii())
            raise InputError(f"a command cannot contain {odd!r}")
        self._asked.clear()  # it may change anything
        return notices

    def note_progress(self) -> None:
        if self.queue.is_busy:
            self._busy_at = time.monotonic()
        elif self.is_settled:
            self._asked.clear()

    def adjust(self, key: str, direction: int) -> None:
        """Move one of the status's values a step up (1) or down (-1)."""
        status = self._client.status
        shown = status["chosen"].get(key, status[key]) if key == "symmetry" else status[key]
        value = _stepped(key, self._asked.get(key, shown), direction, status)
        if key == "paused":
            self._wall.send("pause" if value else "play")
        elif key == "on":
            self.queue.put("on" if value else "off")
        elif key == "mute":
            self.queue.put("mute on" if value else "mute off")
        else:
            self.queue.put(f"{key} {value}")
        if key == "symmetry":  # it shows only in a new game
            self._wall.send(f"randomize any {value}")
        self._asked[key] = value

    def _load(self, name: str) -> tuple[str, ...]:
        """Like a board in hexadecimal, a pattern plays on unless the game was paused."""
        status = self._client.status
        self._owners_rule = self._owners_rule or status["rule"]
        pattern = open_on_wall(name, status | {"rule": self._owners_rule})
        is_paused = self._asked.get("paused", status["paused"])
        self._wall.restore(Snapshot(*pattern[:3], paused=is_paused))
        return pattern.notices


def _stepped(key: str, now: Any, direction: int, status: dict[str, Any]) -> object:  # noqa: ANN401
    if key in ("paused", "mute", "on"):
        return not now
    if key == "palette":
        return _beside(now, palette_names(status["palettes"]), direction)
    if key == "symmetry":
        return _beside(now, symmetries_of(Shape(status["shape"], status["wrap"])), direction)
    if key == "speed":
        beyond = [speed for speed in SPEED_STEPS[::direction] if (speed - now) * direction > 0]
        return beyond[0] if beyond else now
    low, high = LIMITS[key]
    return max(low, min(high, now + 10 * direction))


def _beside(name: str, names: list[str], direction: int) -> str:
    return names[(names.index(name) + direction) % len(names) if name in names else 0]

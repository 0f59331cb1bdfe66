"""The viewer's side of the link. Every viewer and tool talks to a sculpture through this."""

import json
import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Protocol, Self

from hexlife import InputError, Shape, __version__
from hexlife.protocol import VERSION, seal, unseal
from hexlife.scene import Scene
from hexlife_host.common.messages import OperationError, printable
from hexlife_host.link.scenes import decode_scene
from hexlife_host.link.status_checks import checked_status

_RENEW_SECONDS = 2.0
_RETRY_SECONDS = 0.5
_SYNC_SECONDS = 600
_MOST_LINE_BYTES = 16384


class Connection(Protocol):
    name: str

    def read(self, timeout: float) -> bytes:
        """Whatever has arrived, waiting up to `timeout` if nothing has. OSError if unplugged."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Answer:
    ok: bool
    text: str


def has_answer(command: str) -> bool:
    words = command.lower().split()
    return (words[0], len(words)) not in (("watch", 1), ("text", 1), ("sync", 2))


class SilenceError(OperationError):
    pass


class Client:
    """Keeps the latest `status` and `scene`. After an unplug it reconnects; `problem` says so."""

    def __init__(self, connect: Callable[[], Connection]) -> None:
        self._connect = connect
        self._connection: Connection | None = connect()
        self.name = self._connection.name
        self.problem = ""
        self.status: dict[str, Any] = {}
        self.scene: Scene | None = None
        self.scene_time = 0.0  # time.monotonic() when the scene's age was true
        self.is_scene_awaited = False  # the one that goes with the status
        self.unsealed = b""  # the latest of what arrived that was not protocol
        self.lines_heard = 0
        self.other_version = ""  # of a firmware whose status cannot be read
        self.overhear: Callable[[str, str], None] = lambda kind, payload: None
        self._synced = -float(_SYNC_SECONDS)
        self._shape: Shape | None = None
        self._partial = b""
        self._lines: deque[bytes] = deque()
        self._last_beat: tuple[int, int] | None = None
        self._due = self._heard = 0.0
        self._greet()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def poll(self, timeout: float = 0) -> list[Scene | Answer]:
        """New scenes and answers. A scene that is only a repeat updates `scene` and is left out."""
        return list(self.events(timeout))

    def events(self, timeout: float) -> Iterator[Scene | Answer]:
        """The same, one at a time, so that `status` is the one that goes with each."""
        if not self._lines:
            self._receive(timeout)
        while self._lines:
            if event := self._take(self._lines.popleft()):
                yield event

    def send(self, command: str) -> None:
        self._write(seal("C", command))

    def scenes(self, patience: float) -> Iterator[Scene]:
        """Every new scene. Raises SilenceError if there is none at all within `patience`."""
        deadline = time.monotonic() + patience
        while self.scene or (time.monotonic() < deadline and not self.other_version):
            yield from (event for event in self.events(0.05) if isinstance(event, Scene))
        raise self.silence()

    def wait_until_ready(self, patience: float) -> None:
        """Until a status and a scene arrive, from now."""
        self.scene = self._last_beat = None
        next(self.scenes(patience))

    def ask(self, command: str, patience: float = 10) -> Answer:
        self.send(command)
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            for event in self.events(0.05):
                if isinstance(event, Answer):
                    return event
        raise self.silence()

    def silence(self) -> OperationError:
        if self.other_version:
            return OperationError(
                f"{self.name} has hexlife {self.other_version}, and this is {__version__}: "
                "run `hexlife flash`, which keeps its settings"
            )
        if any(b"@%d " % later in self.unsealed for later in range(VERSION + 1, 10)):
            return SilenceError(f"{self.name} speaks a newer protocol: upgrade hexlife")
        return SilenceError(
            f"hexlife does not answer on {self.name}: `hexlife doctor` looks for the reason"
        )

    def close(self) -> None:
        self.send("text")
        self._lose()

    def _receive(self, timeout: float) -> None:
        now = time.monotonic()
        if now >= self._due:
            self._keep_alive(now)
        if self._connection is None:
            time.sleep(timeout)
            return
        try:
            data = self._connection.read(timeout)
        except OSError:
            self._lose()
            return
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[-_MOST_LINE_BYTES:]
        self._lines.extend(line[-_MOST_LINE_BYTES:] for line in lines)

    def _keep_alive(self, now: float) -> None:
        if self._connection:
            self._due = now + (_RENEW_SECONDS if self.scene else 2 * _RETRY_SECONDS)
            if now - self._heard > 3 * _RENEW_SECONDS:
                self.problem = f"{self.name} does not answer"
            self.send("watch")
            return
        self._due = now + _RETRY_SECONDS
        with suppress(InputError, OperationError):
            self._connection = self._connect()
            self.name = self._connection.name
            self._greet()

    def _greet(self) -> None:
        self._heard = time.monotonic()
        self._due = self._heard + 2 * _RETRY_SECONDS
        self.send("watch")

    def _write(self, data: bytes) -> None:
        try:
            if self._connection:
                self._connection.write(data)
        except OSError:
            self._lose()

    def _lose(self) -> None:
        connection, self._connection = self._connection, None
        self._shape, self._partial, self._due = None, b"", 0.0
        self.problem = f"{self.name} is unplugged; waiting for it"
        if connection:
            with suppress(OSError):
                connection.close()

    def _take(self, line: bytes) -> Scene | Answer | None:
        self.lines_heard += 1
        message = unseal(line)
        if message is None:
            self.unsealed = (self.unsealed + line + b"\n")[-_MOST_LINE_BYTES:]
            return None
        kind, payload = message
        self._heard, self.problem = time.monotonic(), ""
        self.overhear(kind, payload)
        with suppress(ValueError, RecursionError):
            if kind == "S":
                self._take_status(json.loads(payload))
            elif kind == "F" and self._shape:
                return self._take_scene(decode_scene(payload, self._shape, self.status["palettes"]))
            elif kind in ("R", "E"):
                return Answer(kind == "R", printable(str(json.loads(payload))))
        return None

    def _take_status(self, given: object) -> None:
        try:
            self.status, self.other_version = checked_status(given), ""
        except ValueError:
            version = str(given.get("version")) if isinstance(given, dict) else ""
            if version != __version__ and re.fullmatch(r"[0-9.]{1,20}", version):
                self.other_version = version
            raise
        self.is_scene_awaited = True
        self._shape = Shape(self.status["shape"], self.status["wrap"])
        patience = _SYNC_SECONDS if self.status["time"] else _RENEW_SECONDS
        if "clock" in self.status and self._heard - self._synced > patience:
            self._synced = self._heard
            self.send(f"sync {datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%f}Z")

    def _take_scene(self, scene: Scene) -> Scene | None:
        scene.is_dimmed = self.status["dimmed"]
        scene.full_brightness = self.status["full_brightness"]
        self.scene, self.scene_time, self.is_scene_awaited = scene, time.monotonic(), False
        beat, self._last_beat = self._last_beat, (scene.game, scene.beat)
        return None if beat == self._last_beat else scene

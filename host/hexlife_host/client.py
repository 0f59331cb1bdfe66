"""A sculpture, for scripts. The names in `__all__` are public: see docs/scripts.md."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from hexlife import InputError, Shape
from hexlife.scene import ENDING
from hexlife_host.common.messages import OperationError
from hexlife_host.link.client import Answer, Client, has_answer
from hexlife_host.link.ports import BusyPortError
from hexlife_host.link.reaching import connection_to
from hexlife_host.viewers.shared.library_patterns import spelled_out

__all__ = ["InputError", "OperationError", "Scene", "Wall", "connect"]

_MOST_SCENES_KEPT = 1000  # for a script that is busy with commands
_TURN_SECONDS = 0.05


@dataclass(frozen=True)
class Scene:
    game: int
    generation: int
    phase: str
    shape: Shape
    board: bytearray


def connect(port: str | None = None, timeout: float = 10) -> "Wall":
    """Raises OperationError unless a sculpture answers within `timeout` seconds."""
    wall = Wall(_client_when_free(port, time.monotonic() + timeout), timeout)
    try:
        wall.status()
    except BaseException:
        wall.close()
        raise
    return wall


def _client_when_free(port: str | None, deadline: float) -> Client:
    """Two scripts may well start in the same minute."""
    while True:
        try:
            return Client(lambda: connection_to(port))
        except BusyPortError:
            if time.monotonic() > deadline:
                raise
            time.sleep(_TURN_SECONDS)


class Wall:
    def __init__(self, client: Client, timeout: float) -> None:
        self._client, self._timeout = client, timeout
        self._scenes: deque[Scene] = deque(maxlen=_MOST_SCENES_KEPT)
        self._answers: list[Answer] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def command(self, line: str) -> str:
        """The sculpture's answer. Raises InputError if it refuses."""
        words = line.split()
        if not words or not line.strip().replace("\t", " ").isprintable():
            raise InputError("a command is one line of plain words, such as `brightness 40`")
        status = self.status()  # the link may have lapsed, and late answers must not pass for ours
        if not has_answer(line):
            self._client.send(" ".join(words))
            return ""
        self._answers.clear()
        line, notices = spelled_out(" ".join(words), status)
        self._client.send(line)
        self._wait_for(lambda: self._answers)
        if not self._answers[0].ok:
            raise InputError(self._answers[0].text)
        return notices or self._answers[0].text

    def status(self) -> dict[str, Any]:
        """As it is now."""
        deadline = time.monotonic() + self._timeout
        while self._take(0) and time.monotonic() < deadline:
            pass
        stale = self._client.status
        self._client.send("watch")
        self._wait_for(lambda: self._client.status is not stale)
        return dict(self._client.status)

    def scenes(self) -> Iterator[Scene]:
        """Each generation, and each beat of an ending. It waits for an unplugged sculpture."""
        while True:
            while self._scenes:
                yield self._scenes.popleft()
            self._take(_TURN_SECONDS)

    def endings(self) -> Iterator[Scene]:
        """The first scene of each ending."""
        ending_game = None
        for scene in self.scenes():
            if scene.phase == ENDING and scene.game != ending_game:
                yield scene
            ending_game = scene.game if scene.phase == ENDING else None

    def close(self) -> None:
        self._client.close()

    def _wait_for(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + self._timeout
        while not condition():
            if time.monotonic() > deadline or self._client.other_version:
                raise self._client.silence()
            self._take(_TURN_SECONDS)

    def _take(self, seconds: float) -> bool:
        """Whether any line had arrived."""
        heard = self._client.lines_heard
        for event in self._client.events(seconds):
            if isinstance(event, Answer):
                self._answers.append(event)
            else:
                self._scenes.append(
                    Scene(event.game, event.generation, event.phase, event.shape, event.board)
                )
        return self._client.lines_heard != heard

"""Commands on their way to a sculpture, which obeys one a frame."""

import time
from collections import deque

from hexlife_host.common.messages import OperationError
from hexlife_host.link.client import Answer, Client

_PATIENCE_SECONDS = 5.0
_MOST_WAITING = 2048
_SLIDERS = ("speed", "brightness", "volume")
_CLIENTS_OWN = ("watch", "text")  # the client sends these as it needs to, and they get no answer

SPEED_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 250, 500, 1000)


class RuleUnlessInUse(str):
    """A `rule` command holds for every later game, even in a programme, so it is not sent idly."""


class CommandQueue:
    """Sends each command once the last is answered.

    `complaint` is the latest refusal or silence, numbered. `silences` counts only the latter.
    """

    def __init__(self, client: Client) -> None:
        self._client = client
        self._waiting: deque[str] = deque()
        self._sent = ""
        self._sent_at = 0.0
        self._before_cells = ""  # the latest command that was not a `set`
        self.complaint = (0, "")
        self.silences = 0

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting or self._sent)

    @property
    def is_full(self) -> bool:
        return len(self._waiting) >= _MOST_WAITING

    def put(self, command: str) -> None:
        if self._client.problem:
            raise OperationError(self._client.problem)
        if self.is_full:
            raise OperationError(f"{self._client.name} is still catching up")
        if command.lower() in _CLIENTS_OWN:
            return
        name = command.partition(" ")[0]
        if name in ("hold", "pause") and command == self._before_cells and self.is_busy:
            return  # a stroke needs it once, not for each cell
        self._before_cells = self._before_cells if name == "set" else command
        if name in _SLIDERS and self._waiting and self._waiting[-1].startswith(name):
            self._waiting.pop()  # only where a slider stops matters
        self._waiting.append(command)

    def take(self, answer: Answer) -> str:
        """Returns the command that it answers."""
        command, self._sent = self._sent, ""
        if not answer.ok:
            self._complain(answer.text)
        return command

    def send_next(self) -> None:
        now = time.monotonic()
        if self._client.problem:  # a command that waited for a replug would be a surprise
            self._waiting.clear()
        if self._sent and now - self._sent_at > _PATIENCE_SECONDS:
            self._complain(f"{self._client.name} did not answer, so the last change may be lost")
            self.silences += 1
            self._waiting.clear()
            self._sent = ""
        if not self._sent and self._waiting:
            command = self._waiting.popleft()
            in_use = f"rule {self._client.status.get('rule')}"
            if not (isinstance(command, RuleUnlessInUse) and command == in_use):
                self._client.send(command)
                self._sent, self._sent_at = command, now

    def _complain(self, text: str) -> None:
        self.complaint = (self.complaint[0] + 1, text)

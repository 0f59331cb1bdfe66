"""Whole lines in and out of a port, in bounded memory and without ever waiting."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import Port

LONGEST_LINE = 300  # a sealed `load` of 1,024 cells needs 275
SEALED = 64  # "@", which starts the lines that programs send
_MOST_READ = 48  # bytes in one frame
_LINE_ENDS, _BACKSPACES = (10, 13), (8, 127)
_TAB, _SPACE, _QUESTION_MARK, _LAST_PRINTABLE = 9, 32, 63, 126
_ROOMY = 256
_MOST_QUEUED = 2048


class Outbox:
    def __init__(self, port: "Port") -> None:
        self._port = port
        self._queue: list[bytes] = []
        self._sent = 0  # of the first item
        self._queued = 0

    def has_room(self) -> bool:
        return self._queued < _ROOMY

    def put(self, *pieces: bytes) -> None:
        """All of them or, if nobody is reading, none."""
        if self._queued < _MOST_QUEUED and len(self._queue) < 64:
            self._queue.extend(pieces)
            self._queued += sum(map(len, pieces))

    def flush(self) -> bool:
        """Send a little. False if nothing could be sent."""
        if not self._queue:
            return False
        count = self._port.write(self._queue[0], self._sent)
        self._sent += count
        self._queued -= count
        if self._sent == len(self._queue[0]):
            self._queue.pop(0)
            self._sent = 0
        return count > 0


class Inbox:
    def __init__(self, port: "Port") -> None:
        self._port = port
        self._line = bytearray(LONGEST_LINE + 1)  # the last byte marks a line as too long
        self.length = 0
        self.echo = bytearray()  # what a person who is typing should be shown

    def take(self) -> bytes | None:
        """The next line that is not empty, once it is complete."""
        line = self._line
        for _ in range(_MOST_READ):
            byte = self._port.read()
            if byte < 0:
                break
            if byte in _LINE_ENDS:
                length, self.length = self.length, 0
                if length:
                    return bytes(line[:length])
            elif byte in _BACKSPACES:
                if 0 < self.length <= LONGEST_LINE:
                    self.length -= 1
                    self.echo.extend(b"\x08 \x08")
            elif byte == SEALED:  # whatever was left half typed must not be obeyed
                line[0], self.length = byte, 1
            elif self.length <= LONGEST_LINE:
                if not _SPACE <= byte <= _LAST_PRINTABLE:
                    byte = _SPACE if byte == _TAB else _QUESTION_MARK
                line[self.length] = byte
                if line[0] != SEALED:
                    self.echo.append(byte)
                self.length += 1
        return None

"""As much of MQTT 3.1.1 as a wall needs, on a stream that never waits."""

from hexlife.runtime import const, ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import Stream

_CONNECT = const(0x10)
_CONNACK = const(0x20)
_PUBLISH = const(0x30)
_SUBSCRIBE = const(0x82)
_PING = b"\xc0\0"
_KEEP_ALIVE_SECONDS = const(30)
_PING_MS = const(8000)
_ANSWER_MS = const(4000)
MOST_PACKET = 600


class BrokerError(OSError):
    """Its argument is a code for the status."""


class Packets:
    """Splits what arrives. One that is too long for a command is dropped as it comes."""

    def __init__(self) -> None:
        self.data, self._to_drop = b"", 0

    def add(self, data: bytes) -> None:
        self.data += data[self._to_drop :]
        self._to_drop = max(0, self._to_drop - len(data))

    def take(self) -> tuple[int, bytes] | None:
        """The next one's first byte, and its body."""
        data, length = self.data, 0
        for at in range(1, min(5, len(data))):
            length |= (data[at] & 127) << 7 * (at - 1)
            if data[at] < 128:
                stop = at + 1 + length
                if length <= MOST_PACKET and len(data) < stop:
                    return None
                self.data, self._to_drop = data[stop:], max(0, stop - len(data))
                return (data[0], data[at + 1 : stop]) if length <= MOST_PACKET else (0, b"")
        if len(data) > 4:
            raise BrokerError("not_mqtt")
        return None


class Mqtt:
    def __init__(self, stream: "Stream", now: int) -> None:
        self.stream, self._packets = stream, Packets()
        self.is_accepted = False
        self.unsent: list[bytes] = []
        self._at = 0  # in the first of those
        self._asked_at, self._is_awaiting = now, True

    def connect(self, name: str, user: str, password: str, will: tuple[str, str]) -> None:
        flags = 0x26 | 0x80 * bool(user) | 0x40 * bool(user and password)  # clean; a retained will
        login = [text for text in (user, user and password) if text]
        texts = b"".join(map(_counted, [name, will[0], will[1]] + login))
        self._put(_CONNECT, _counted("MQTT") + bytes((4, flags, 0, _KEEP_ALIVE_SECONDS)) + texts)

    def subscribe(self, *topics: str) -> None:
        self._put(_SUBSCRIBE, b"\0\1" + b"".join([_counted(topic) + b"\0" for topic in topics]))

    def publish(self, topic: str, payload: bytes, is_retained: bool = True) -> None:
        self._put(_PUBLISH | is_retained, _counted(topic), payload)

    def send(self) -> bool:
        """A little. False if nothing could be sent."""
        count = self.stream.write(self.unsent[0], self._at, False) if self.unsent else 0
        self._at += count
        if count and self._at == len(self.unsent[0]):
            self.unsent.pop(0)
            self._at = 0
        return count > 0

    def receive(self, now: int) -> tuple[bytes, bytes] | None:
        """A topic and its message. Retained ones are old, so they are left out. Raises OSError."""
        packet = self._packets.take()
        if not packet and (data := self.stream.read()):
            self._packets.add(data)
            self._is_awaiting = not self.is_accepted
            packet = self._packets.take()
        waited = ticks_between(self._asked_at, now)
        if self._is_awaiting and waited > _ANSWER_MS and not packet:
            raise BrokerError("no_answer")
        if waited > _PING_MS:
            self.unsent.append(_PING)
            self._asked_at, self._is_awaiting = now, True
        if not packet:
            return None
        kind, body = packet
        if not self.is_accepted:
            if kind != _CONNACK or len(body) != 2:
                raise BrokerError("not_mqtt")
            if body[1]:
                raise BrokerError("refused")
            self.is_accepted, self._is_awaiting = True, False
        if kind != _PUBLISH:
            return None
        stop = 2 + int.from_bytes(body[:2], "big")
        return body[2:stop], body[stop:]

    def _put(self, kind: int, body: bytes, payload: bytes = b"") -> None:
        length = len(body) + len(payload)  # under 16 KiB
        head = (kind, length) if length < 128 else (kind, length & 127 | 128, length >> 7)
        self.unsent.append(b"".join((bytes(head), body, payload)))


def _counted(text: str) -> bytes:
    data = text.encode()
    return len(data).to_bytes(2, "big") + data

"""Asking for a host's address and for the time, without the runtime's own calls, which wait."""

from os import urandom

from hexlife.daytime import FIRST_YEAR, LAST_YEAR, date_of, instant_text
from hexlife.errors import is_digits
from hexlife.runtime import const, ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import Radio, Remote

_ADDRESS_QUESTION = b"\0\1\0\1"  # type A, on the Internet
_LOCAL_NAMES = "224.0.0.251", 5353
_ASK_AGAIN_MS = const(2000)
_LONGEST_WAIT_MS = const(64_000)
_HOUR_MS = const(3_600_000)
_SECONDS_BEFORE_1970 = 2_208_988_800


def dns_question(name: str) -> bytes:
    labels = b"".join([bytes((len(label),)) + label for label in name.encode().split(b".")])
    return urandom(2) + b"\1\0\0\1\0\0\0\0\0\0" + labels + b"\0" + _ADDRESS_QUESTION


def dns_address(reply: bytes, question: bytes) -> str | None:
    """The first address in a reply to that question. Aliases before it are passed over."""
    if len(reply) < 12 or reply[:2] != question[:2] or reply[2] < 128 or reply[3] & 15:
        return None
    at = 12
    for _ in range(reply[5]):
        at = _after_name(reply, at) + 4
    for _ in range(reply[7]):
        at = _after_name(reply, at) + 10
        if at + 4 > len(reply):
            break
        length = reply[at - 2] << 8 | reply[at - 1]
        if reply[at - 10 : at - 8] == b"\0\1" and length == 4:
            return "%d.%d.%d.%d" % tuple(reply[at : at + 4])
        at += length
    return None


def dns_reply(question: bytes, address: bytes) -> bytes | None:
    """One that gives this address for every name."""
    stop = _after_name(question, 12) + 4
    if stop > len(question) or question[2] > 127:
        return None
    has_answer = question[stop - 4 : stop] == _ADDRESS_QUESTION
    head = question[:2] + bytes((0x81, 0x80, 0, 1, 0, has_answer, 0, 0, 0, 0))
    answer = b"\xc0\x0c" + _ADDRESS_QUESTION + b"\0\0\0\0\0\4" + address
    return head + question[12:stop] + answer * has_answer


def _after_name(data: bytes, at: int) -> int:
    """A pointer ends a name, so none is followed."""
    while at < len(data) and 0 < data[at] < 64:
        at += 1 + data[at]
    return at + (2 if at < len(data) and data[at] else 1)


def ntp_time(reply: bytes, question: bytes) -> str | None:
    """If it answers that question, from a server that has the time itself."""
    if len(reply) < 48 or reply[24:32] != question[40:] or not any(reply[40:48]):
        return None
    if reply[0] & 7 != 4 or reply[0] >> 6 == 3 or not 0 < reply[1] < 16:
        return None
    seconds = (int.from_bytes(reply[40:44], "big") - _SECONDS_BEFORE_1970) % (1 << 32)
    if not FIRST_YEAR <= date_of(seconds // 86400)[0] <= LAST_YEAR:
        return None
    return instant_text(seconds // 60, seconds % 60 * 1000 + reply[44] * 1000 // 256)


class Lookups:
    """The wall's Names. It also keeps the clock right, if it is given a time server."""

    def __init__(self, wall: "Remote", radio: "Radio", time_server: str | None) -> None:
        self._wall, self._radio, self._time_server = wall, radio, time_server
        self._asked: dict[str, tuple[bytes, int]] = {}
        self._found: dict[str, str] = {}
        self.close_all()

    def close_all(self) -> None:
        self._time_question = b""
        self._timed_at = self._wait_ms = 0
        self._found.clear()

    def address_of(self, name: str, now: int) -> str | None:
        if all(map(is_digits, name.split("."))):
            return name
        if name in self._found:
            return self._found.pop(name)  # so that a host that has moved is found again
        if name not in self._asked or ticks_between(self._asked[name][1], now) > _ASK_AGAIN_MS:
            self._asked[name] = dns_question(name), now
            server = _LOCAL_NAMES if name.endswith(".local") else (self._radio.name_server(), 53)
            self._radio.ask(self._asked[name][0], *server)
        return None

    def work(self, now: int) -> bool:
        if reply := self._radio.reply():
            for name, (question, _) in self._asked.items():
                if address := dns_address(reply, question):
                    self._found[name] = address
            if time := ntp_time(reply, self._time_question):
                self._time_question, self._wait_ms = b"", _HOUR_MS
                self._wall.run("sync " + time)
            return True
        if not self._time_server or ticks_between(self._timed_at, now) < self._wait_ms:
            return False
        if address := self.address_of(self._time_server, now):
            self._time_question = b"\x23" + bytes(39) + urandom(8)
            self._radio.ask(self._time_question, address, 123)
            longer = min(_LONGEST_WAIT_MS, 2 * self._wait_ms) or _ASK_AGAIN_MS
            self._timed_at, self._wait_ms = now, longer
        return address is not None

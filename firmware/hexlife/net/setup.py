"""The wall's own network, on which a phone names the home's new one. Loaded only for that."""

import json

from hexlife.errors import InputError
from hexlife.net.http import Server
from hexlife.net.lookups import dns_reply
from hexlife.protocol import seal
from hexlife.runtime import const, ticks_between
from hexlife.wall.recorder import WIFI_FILE
from hexlife.wall.wall import Wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import Radio
    from hexlife.state import Values

ADDRESS = "192.168.4.1"  # the runtime's choice
_OPEN_MS = const(600_000)
_FAREWELL_MS = const(2000)  # for the answer to reach the phone
_PACKED_ADDRESS = bytes(map(int, ADDRESS.split(".")))


def own_network(name: str) -> str:
    return name + "-setup"


def check_network(name: str, password: str) -> None:
    """Spaces and case count in both, so nothing is tidied."""
    if not 0 < len(name.encode()) <= 32:
        raise InputError("a network's name has 1 to 32 bytes")
    length = len(password.encode())
    is_key = length == 64 and all(digit in "0123456789abcdef" for digit in password.lower())
    if not (length == 0 or 8 <= length <= 63 or is_key):
        raise InputError("a Wi-Fi password has 8 to 63 characters, or is 64 hexadecimal digits")


class Setup:
    redirection = "Location: http://%s/\r\n" % ADDRESS

    def __init__(self, wall: Wall, radio: "Radio", own: "Values", server: Server) -> None:
        self._wall, self._radio, self._own, self._server = wall, radio, own, server
        self._since, self._lasts_ms = wall.pace.drawn_at, _OPEN_MS
        self._is_open = False

    def is_over(self, now: int) -> bool:
        return ticks_between(self._since, now) > self._lasts_ms

    def work(self, now: int) -> bool:
        if not self._is_open and ticks_between(self._since, now) > _FAREWELL_MS // 4:
            self._is_open = True
            self._server.close_all()
            self._radio.open_own(own_network(self._own["name"]), self._own["setup_password"])
        self._radio.answer_names(lambda question: dns_reply(question, _PACKED_ADDRESS))
        return self._server.work(now)

    def choose(self, body: bytes) -> None:
        """The network's name, and on a second line its password."""
        try:
            name, _, password = body.decode().partition("\n")
        except UnicodeError:
            raise InputError("the name and the password must be UTF-8")
        check_network(name, password)
        own = dict(self._own, network=name, password=password)
        assert self._wall.recorder
        self._wall.recorder.save(seal("C", json.dumps(own)), WIFI_FILE)
        self._own.update(own)
        self._since, self._lasts_ms = self._wall.pace.drawn_at, _FAREWELL_MS

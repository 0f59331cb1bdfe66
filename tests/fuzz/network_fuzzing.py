"""What must hold for any bytes that come from the network."""

import re
from contextlib import suppress

from hexlife.net.api import Api, refusal
from hexlife.net.http import Server
from hexlife.net.lookups import dns_address, dns_reply, ntp_time
from hexlife.net.mqtt import MOST_PACKET, BrokerError, Mqtt
from hexlife.net.remote import OwnWall
from support.virtual import Virtual

_QUESTION = b"id\1\0\0\1\0\0\0\0\0\0\4pool\3ntp\3org\0\0\1\0\1"
_NTP_QUESTION = b"\x23" + bytes(39) + b"a nonce!"
_WALL = Virtual(track_seconds=0.1).wall
_HEAD = b" HTTP/1.1\r\nHost: hall.local\r\nAuthorization: Bearer sesame\r\n"


class Trickle:
    """A stream that gives its bytes a few at a time, and the sockets that accept it once."""

    most_callers, most_head_bytes = 3, 2048

    def __init__(self, data, step):
        self.pieces = [data[at : at + step] for at in range(0, len(data), step)]
        self.written, self.is_open, self._waiting = b"", True, [self]

    def accept(self):
        return self._waiting.pop() if self._waiting else None

    def read(self):
        return self.pieces.pop(0) if self.pieces else b""

    def write(self, data, start, is_file):
        self.written += data[start:]
        return len(data) - start

    def close(self):
        self.is_open = False


def http(data):
    stream, wall, commands = Trickle(data[:3000], 97), OwnWall(_WALL), []
    wall.run = lambda line: commands.append(line) or "ok"
    api = Api(wall, {"name": "hall", "token": "sesame"}, lambda name: open(__file__, "rb"))  # noqa: SIM115
    server = Server(stream, api.answer, refusal)
    for now in [*range(200), *range(20_000, 400_000, 20_000)]:
        server.work(now)
    assert not stream.is_open and not server.links
    assert not stream.written or re.match(rb"HTTP/1.1 [1-5]\d\d ", stream.written)
    assert all(line.isascii() and line.isprintable() for line in commands)
    assert b"Bearer sesame" in data or set(commands) <= {"pair", "pair off"}


def mqtt(data):
    """However the bytes are cut up, the same messages come, and no more than a packet is kept."""
    outcomes = []
    for step in (1, 800):
        client, messages = Mqtt(Trickle(data, step), 0), []
        with suppress(BrokerError):
            for _ in range(len(data) + 1):
                messages += filter(None, [client.receive(0)])
                assert len(client._packets.data) <= MOST_PACKET + 4 + step
        outcomes.append(messages)
    assert outcomes[0] == outcomes[1]


def dns(data):
    if address := dns_address(data, _QUESTION):
        assert data.startswith(b"id") and bytes(map(int, address.split("."))) in data
    if reply := dns_reply(data, b"\1\2\3\4"):
        assert len(reply) <= len(data) + 16 and dns_address(reply, data) in (None, "1.2.3.4")


def ntp(data):
    if time := ntp_time(data, _NTP_QUESTION):
        assert b"a nonce!" in data and re.fullmatch(r"20\d\d-\d\d-\d\dT[\d:.]{12}Z", time)


_ALIAS = b"\xc0\x0c\0\5\0\1\0\0\0\1\0\4\1a\xc0\x11\xc0\x2a\0\1\0\1\0\0\0\1\0\4\x0a\0\0\7"
TARGETS = {
    "http": (
        http,
        [
            b"GET /" + _HEAD + b"\r\n",
            b"GET /api/picture" + _HEAD + b"\r\nGET /api/link" + _HEAD + b"\r\nhelp\r",
            b"POST /api/command" + _HEAD + b"Content-Length: 3\r\n\r\noff",
            b"POST /api/pair HTTP/1.0\r\nHost: 10.0.0.1:80\r\nOrigin: http://10.0.0.1:80\r\n\r\n",
        ],
    ),
    "mqtt": (
        mqtt,
        [b"\x20\2\0\0\x90\4\0\1\0\0\x30\6\0\1toff\xd0\0\x31\x80\5" + bytes(640) + b"\x30\3\0\1t"],
    ),
    "dns": (dns, [_QUESTION, b"id\x81\x80\0\1\0\2\0\0\0\0" + _QUESTION[12:] + _ALIAS]),
    "ntp": (ntp, [b"\x24\2" + bytes(22) + b"a nonce!" + b"\xef\xd0\0\0\x80\0\0\0" * 2]),
}

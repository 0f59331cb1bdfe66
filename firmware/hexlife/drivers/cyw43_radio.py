"""The radio of a Pico W or Pico 2 W under MicroPython, and lwIP's sockets, none of which waits."""

import gc
import select
import socket

from uctypes import bytearray_at

import network
from hexlife.parts import Parts
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

_STATES = {3: "joined", 2: "no_address", -1: "failed", -2: "no_network", -3: "wrong_password"}
_SEGMENT = const(800)
_NO_MEMORY = const(12)
_IN_PROGRESS = const(115)
_LOADING_GARBAGE = const(12 * 1024)
_RAM = const(0x20000000)
# Of lwIP's 8,000 bytes, what must be free for a write. A file leaves more, so that a phone that
# vanishes while it loads the page cannot starve the others.
_ROOM_TO_WRITE = const(2000)
_ROOM_FOR_A_FILE = const(4500)


def _place(address: str, port: int) -> "Any":  # noqa: ANN401
    """Given numbers, this asks nobody."""
    return socket.getaddrinfo(address, port)[0][-1]


class _Stream:
    def __init__(self, radio: "Radio", connected: socket.socket) -> None:
        self._radio, self.socket = radio, radio.watch(connected)

    def close(self) -> None:
        self._radio.forget(self.socket)

    def read(self) -> bytes:
        count = self.socket.readinto(self._radio.buffer)
        if count == 0:
            raise OSError("closed")
        self._radio.heard = (self._radio.heard + bool(count)) & 0xFFFF
        return bytes(self._radio.buffer[:count]) if count else b""

    def write(self, data: bytes, start: int, is_file: bool) -> int:
        if not self._radio.has_room(is_file):
            return 0
        return self.socket.write(data, start, min(_SEGMENT, len(data) - start)) or 0  # type: ignore


class Radio:
    most_callers = 3  # lwIP has five connections. One is the broker's, and one a new caller's
    most_head_bytes = 2048

    def __init__(self, folder: str) -> None:
        self._folder = folder + "/hexlife/net/"
        self._home, self._own = network.WLAN(network.STA_IF), network.WLAN(network.AP_IF)
        self.buffer = memoryview(bytearray(_SEGMENT))
        self.heard = 0
        self._poll = select.poll()
        self._watched: list[socket.socket] = []
        self._asked_for_names: socket.socket | None = None
        self._nowhere = _place("127.0.0.1", 9)
        self._probes = bytearray_at(_RAM, _ROOM_TO_WRITE), bytearray_at(_RAM, _ROOM_FOR_A_FILE)

    def open(self, name: str) -> "BinaryIO":
        return open(self._folder + name, "rb")

    def start(self, name: str) -> None:
        network.hostname(name)
        self._own.active(False)  # Ctrl-C may have left it open
        self._wake()
        while self._watched:  # the show has started again after a crash
            self.forget(self._watched[0])
        self._asked_for_names, self._asking = None, self._bound(socket.SOCK_DGRAM, 0)
        self._listening = self._bound(socket.SOCK_STREAM, 80)
        self._listening.listen(4)

    def watch(self, opened: socket.socket) -> socket.socket:
        opened.setblocking(False)
        self._poll.register(opened, select.POLLIN)
        self._watched.append(opened)
        return opened

    def forget(self, opened: socket.socket) -> None:
        self._poll.unregister(opened)
        self._watched.remove(opened)
        opened.close()

    def has_news(self, wanted: socket.socket | None = None) -> bool:
        """Unlike trying a socket, this makes no garbage."""
        for ready, _ in self._poll.ipoll(0):  # noqa: SIM110
            if wanted is None or ready is wanted:
                return True
        return False

    def join(self, name: str, password: str, is_wpa3: bool) -> None:
        security = network.WLAN.SEC_WPA3 if is_wpa3 and password else -1  # type: ignore
        self._home.connect(name, password, security=security)  # type: ignore[call-arg]

    def leave(self) -> None:
        if self._asked_for_names:
            self.forget(self._asked_for_names)
            self._asked_for_names = None
        if not self._home.active():
            self._own.active(False)
            self._wake()
        self._home.disconnect()

    def open_own(self, name: str, password: str) -> None:
        """In place of the home's, so that only those who know its password can call."""
        self._home.active(False)
        self._asked_for_names = self._bound(socket.SOCK_DGRAM, 53)
        self._own.config(ssid=name, key=password, security=network.WLAN.SEC_WPA_WPA2)  # type: ignore
        self._own.active(True)

    def state(self) -> str:
        return _STATES.get(self._home.status(), "joining")

    def address(self) -> str:
        return self._home.ifconfig()[0]

    def name_server(self) -> str:
        return self._home.ifconfig()[3]

    def free_bytes(self) -> int:
        return gc.mem_free()

    def accept(self) -> _Stream | None:
        if not self.has_news(self._listening):
            return None
        try:
            return _Stream(self, self._listening.accept()[0])
        except OSError:  # the caller has gone already
            return None

    def connect(self, address: str, port: int) -> _Stream:
        stream = _Stream(self, socket.socket())
        try:
            stream.socket.connect(_place(address, port))
        except OSError as error:
            if error.errno != _IN_PROGRESS:
                stream.close()
                raise
        return stream

    def ask(self, question: bytes, address: str, port: int) -> None:
        try:
            self._asking.sendto(question, _place(address, port))
        except OSError:
            pass  # as if it were lost on the way

    def reply(self) -> bytes | None:
        if not self.has_news(self._asking):
            return None
        self.heard = (self.heard + 1) & 0xFFFF
        return self._asking.recv(512)

    def answer_names(self, reply_to: "Callable[[bytes], bytes | None]") -> None:
        if self._asked_for_names and self.has_news(self._asked_for_names):
            question, asker = self._asked_for_names.recvfrom(512)
            if (reply := reply_to(question)) and self.has_room(False):
                self._asked_for_names.sendto(reply, asker)

    def has_room(self, is_file: bool) -> bool:
        """With lwIP's memory full, a write waits 10 s even if told not to. A datagram fails at
        once, so one is offered first, for an address to which there is no way.
        """
        try:
            self._asking.sendto(self._probes[is_file], self._nowhere)
        except OSError as error:
            return error.errno != _NO_MEMORY
        return True

    def _bound(self, kind: int, port: int) -> socket.socket:
        opened = self.watch(socket.socket(socket.AF_INET, kind))
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        opened.bind(_place("0.0.0.0", port))
        return opened

    def _wake(self) -> None:
        self._home.active(True)
        self._home.config(pm=network.WLAN.PM_NONE)  # saving power would make it slow to answer


def open_radio(parts: Parts) -> Radio:
    gc.threshold(_LOADING_GARBAGE)  # or what loads would leave the rest in small pieces
    return Radio(parts.folder)

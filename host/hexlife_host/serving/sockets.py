"""A computer's sockets and name lookups, in the form that the firmware's net/ takes."""

import select
import socket
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from hexlife import InputError
from hexlife.net.mqtt import BrokerError
from hexlife_host.common.messages import OperationError

_NOWHERE = "192.0.2.1", 9  # kept for examples; it serves to find the way out, and gets nothing


class Stream:
    def __init__(self, connected: socket.socket) -> None:
        connected.setblocking(False)
        connected.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = connected

    def read(self) -> bytes:
        if not select.select([self._socket], [], [], 0)[0]:
            return b""
        if not (data := self._socket.recv(4096)):
            raise ConnectionResetError
        return data

    def write(self, data: bytes, start: int, is_file: bool) -> int:
        with suppress(BlockingIOError):
            if select.select([], [self._socket], [], 0)[1]:
                return self._socket.send(data[start:])
        return 0

    def close(self) -> None:
        self._socket.close()


class Sockets:
    most_callers = 32
    most_head_bytes = 16384  # a browser sends every program on localhost the others' cookies

    def __init__(self, listen: str) -> None:
        host, _, port = listen.rpartition(":")
        if not (host and ":" not in host and port.isdecimal() and int(port) < 65536):
            raise InputError("--listen is HOST:PORT, such as 0.0.0.0:8061 for the whole network")
        try:
            self._listening = socket.create_server((host, int(port)))
        except OSError as error:
            reason = f"cannot listen on {listen}: {error.strerror or error}"
            raise OperationError(reason + ". --listen names another place") from None
        self._listening.setblocking(False)
        self._looking_up: dict[str, Future[str]] = {}
        self._thread = ThreadPoolExecutor(1)

    def place(self) -> tuple[str, int]:
        """Where a caller finds it."""
        host, port = self._listening.getsockname()
        if host == "0.0.0.0":
            host = "127.0.0.1"
            with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
                probe.connect(_NOWHERE)
                host = probe.getsockname()[0]
        return host, port

    def accept(self) -> Stream | None:
        try:
            return Stream(self._listening.accept()[0])
        except OSError:
            return None

    def connect(self, address: str, port: int) -> Stream:
        stream = Stream(connecting := socket.socket())
        connecting.connect_ex((address, port))
        return stream

    def address_of(self, name: str, now: int) -> str | None:
        if name not in self._looking_up:
            self._looking_up[name] = self._thread.submit(socket.gethostbyname, name)
        if not self._looking_up[name].done():
            return None
        try:
            return self._looking_up.pop(name).result()
        except OSError:
            raise BrokerError("no_such_host") from None

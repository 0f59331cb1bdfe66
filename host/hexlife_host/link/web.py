"""The serial protocol over a wall's HTTP server, for a port such as http://hexlife.local/#TOKEN."""

import os
import re
import select
import socket
from urllib.parse import urlsplit

from hexlife import InputError
from hexlife_host.common.messages import OperationError

_PATIENCE_SECONDS = 5
_MOST_HEAD_BYTES = 4096


def is_address(port: str) -> bool:
    return bool(re.match(r"https?://|([\w-]+\.local|[\d.]{7,15})([:/#]|$)", port, re.I))


class WebConnection:
    """Its name leaves out the token, since it goes into messages."""

    def __init__(self, address: str, name: str | None = None) -> None:
        try:
            parts = urlsplit(address if "://" in address else "http://" + address)
            place = parts.hostname or "", parts.port or 80
        except ValueError:
            raise InputError("a wall's address is like http://hexlife.local/#TOKEN") from None
        self.name = name or "http://" + parts.netloc
        token = parts.fragment or os.environ.get("HEXLIFE_TOKEN", "")
        if parts.scheme != "http" or not re.fullmatch(r"\w+", token, re.ASCII):
            raise InputError(
                f"give the address as on the wall's card, '{self.name}/#TOKEN', or set "
                "HEXLIFE_TOKEN"
            )
        try:
            self._socket = socket.create_connection(place, _PATIENCE_SECONDS)
        except (OSError, UnicodeError) as error:
            raise OperationError(f"cannot reach {self.name}: {error}") from None
        try:
            self._ask_for_link(parts.netloc, token)
        except BaseException:
            self.close()
            raise

    def _ask_for_link(self, host: str, token: str) -> None:
        lines = ["GET /api/link HTTP/1.1", f"Host: {host}", f"Authorization: Bearer {token}"]
        head = b""
        try:
            self.write(
                "\r\n".join([*lines, "Connection: Upgrade", "Upgrade: hexlife\r\n\r\n"]).encode()
            )
            while not head.endswith(b"\r\n\r\n") and len(head) < _MOST_HEAD_BYTES:
                head += (byte := self._socket.recv(1))
                if not byte:
                    break
        except OSError as error:
            raise OperationError(f"cannot reach {self.name}: {error}") from None
        code = head[9:12]
        if code == b"401":
            raise InputError(f"{self.name} has another token: `hexlife wifi` shows its card")
        if code == b"403":
            raise InputError(f"{self.name} answers only to its own name, or its IP address")
        if code != b"101":
            why = "has too many viewers, or is unplugged" if code == b"503" else "is not a wall"
            raise OperationError(f"{self.name} {why}")

    def read(self, timeout: float) -> bytes:
        if not select.select([self._socket], [], [], timeout)[0]:
            return b""
        if not (data := self._socket.recv(65536)):
            raise ConnectionResetError
        return data

    def write(self, data: bytes) -> None:
        self._socket.sendall(data)

    def close(self) -> None:
        self._socket.close()

"""An HTTP server that never waits, and that slow or silent callers cannot fill."""

from hexlife.runtime import const, ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from hexlife.interfaces import LinkTask, Port, Sockets, Stream

MOST_BODY = 512
_CHUNK = const(800)  # of a file, and one of lwIP's segments
_REQUEST_MS = const(2000)  # for all of one to come
_IDLE_MS = const(5000)  # between a phone's requests, or with none of an answer taken
_GRACE_MS = const(300)
_SILENT_LINK_MS = const(15_000)
_HEAD = (
    "HTTP/1.1 %s\r\n%sContent-Type: %s\r\nContent-Length: %d\r\nConnection: %s\r\n"
    "Cache-Control: no-store\r\n\r\n"
)


class RefusalError(Exception):
    """Its arguments are the status, such as "404 Not Found", and words for a person."""


class Request:
    def __init__(self, head: bytes) -> None:
        self._head, self._lower = head, head.lower()
        words = head[: head.find(b"\r\n")].split()
        if len(words) != 3 or not words[2].startswith(b"HTTP/1."):
            raise RefusalError("400 Bad Request", "this is not HTTP")
        self.method, self.path = words[0], words[1].partition(b"?")[0]
        self.body, self.is_trusted = b"", False
        self.is_last = words[2] == b"HTTP/1.0" or self.header(b"connection").lower() == b"close"

    def trust(self) -> None:
        """It has shown the token. Its connection may stay open, and its headers can go."""
        self.is_trusted, self._head, self._lower = True, b"", b""

    def header(self, name: bytes) -> bytes:
        at = self._lower.find(b"\r\n" + name + b":")
        if at < 0:
            return b""
        return self._head[at + len(name) + 3 : self._head.find(b"\r\n", at + 2)].strip()


class Response:
    def __init__(self, status: str, kind: str, body: str = "", headers: str = "") -> None:
        self.status, self.kind, self.headers = status, kind, headers
        self.body: bytes | bytearray = body.encode()
        self.file: BinaryIO | None = None  # in place of the body
        self.link: Callable[[Port], LinkTask] | None = None  # takes the connection over
        self._head, self._head_for = b"", -1

    def head(self, is_last: bool) -> bytes:
        """It is kept, for a response that is used again."""
        length = len(self.body)
        if self.file:
            length = self.file.seek(0, 2)
            self.file.seek(0)
        if self._head_for != 2 * length + is_last:
            words = (
                self.status,
                self.headers,
                self.kind,
                length,
                "close" if is_last else "keep-alive",
            )
            head = _HEAD % words if not self.link else "HTTP/1.1 %s\r\n%s\r\n" % words[:2]
            self._head, self._head_for = head.encode(), 2 * length + is_last
        return self._head


def parse(data: bytes, most_head: int) -> tuple[Request, bytes] | None:
    """The first request and what follows it, or None if it is not all there yet."""
    end = data.find(b"\r\n\r\n")
    if (len(data) if end < 0 else end) > most_head:
        raise RefusalError("431 Request Header Fields Too Large", "the request is too long")
    if end < 0:
        return None
    request = Request(data[: end + 2])
    length = request.header(b"content-length") or b"0"
    if not length.isdigit() or request.header(b"transfer-encoding"):
        raise RefusalError("411 Length Required", "give a Content-Length")
    if len(length) > 9 or int(length) > MOST_BODY:
        raise RefusalError("413 Content Too Large", f"a body may have {MOST_BODY} bytes")
    stop = end + 4 + int(length)
    if len(data) < stop:
        return None
    request.body = data[end + 4 : stop]
    return request, data[stop:]


class _Connection:
    """It is also the Port of a link that has taken it over."""

    last: tuple[Request, bytes]  # what `last_bytes` were parsed as

    def __init__(self, stream: "Stream", now: int) -> None:
        self.stream, self.since = stream, now
        self.received = self.unsent = self.last_bytes = b""
        self.at = 0  # in `unsent`, or for a link in `received`
        self.file: BinaryIO | None = None
        self.link: LinkTask | None = None
        self.is_trusted = self.is_last = self.is_broken = False

    def read(self) -> int:
        if self.unsent or self.at == len(self.received):
            return -1
        self.at += 1
        return self.received[self.at - 1]

    def write(self, data: bytes, start: int) -> int:
        try:
            return 0 if self.unsent or self.is_broken else self.stream.write(data, start, False)
        except OSError:
            self.is_broken = True
            return 0


class Server:
    def __init__(
        self,
        sockets: "Sockets",
        answer: "Callable[[Request, int], Response]",
        refusal: "Callable[[str, str], Response]",
    ) -> None:
        self._sockets, self._answer, self._refusal = sockets, answer, refusal
        self._connections: list[_Connection] = []
        self.links: list[LinkTask] = []

    def work(self, now: int) -> bool:
        """One step for one caller, each in turn. False if there was nothing to do."""
        connections, has_worked = self._connections, False
        for _ in range(len(connections)):
            connection = connections.pop(0)
            connections.append(connection)
            try:
                has_worked = self._serve(connection, now)
            except (OSError, MemoryError):
                self._close(connection)
            if has_worked:
                break
        if stream := self._sockets.accept():
            if len(connections) >= self._sockets.most_callers:
                self._close(min(connections, key=lambda each: _claim(each, now)))
            connections.insert(0, _Connection(stream, now))
        return has_worked or stream is not None

    def close_all(self) -> None:
        while self._connections:
            self._close(self._connections[0])

    def _serve(self, connection: _Connection, now: int) -> bool:
        """Raises OSError when the connection is over."""
        waited = ticks_between(connection.since, now)
        if connection.unsent:
            if waited > _IDLE_MS:
                raise OSError
            return self._send(connection, now)
        if connection.link:
            if connection.is_broken or waited > _SILENT_LINK_MS:
                raise OSError
            if connection.at == len(connection.received) and (data := connection.stream.read()):
                connection.received, connection.at, connection.since = data, 0, now
                return True
            return False
        data = connection.stream.read()
        if not (data or connection.received):
            if waited > (_IDLE_MS if connection.is_trusted else _REQUEST_MS):
                raise OSError
            return False
        if not connection.received:
            connection.since = now
        elif waited > _REQUEST_MS:
            raise OSError
        connection.received += data
        return self._respond(connection, now)

    def _respond(self, connection: _Connection, now: int) -> bool:
        connection.is_last = True
        try:
            # A phone asks the same again and again, and a board is slow to parse.
            if connection.received != connection.last_bytes:
                parsed = parse(connection.received, self._sockets.most_head_bytes)
                if not parsed:
                    return False
                connection.last_bytes, connection.last = connection.received, parsed
            request, connection.received = connection.last
            response = self._answer(request, now)
            connection.is_trusted = request.is_trusted
            connection.is_last = request.is_last or not request.is_trusted
            if response.link:
                if len(self.links) >= self._sockets.most_callers - 1:
                    raise RefusalError("503 Service Unavailable", "too many viewers are connected")
                connection.link, connection.is_last = response.link(connection), False
                self.links.append(connection.link)
        except RefusalError as error:
            response = self._refusal(*error.args)
        connection.file = response.file
        connection.unsent = response.head(connection.is_last) + response.body
        connection.at, connection.since = 0, now
        self._send(connection, now)
        return True

    def _send(self, connection: _Connection, now: int) -> bool:
        file = connection.file
        count = connection.stream.write(connection.unsent, connection.at, file is not None)
        if count:
            connection.at, connection.since = connection.at + count, now
        if connection.at == len(connection.unsent):
            connection.unsent, connection.at = file.read(_CHUNK) if file else b"", 0
            if connection.is_last and not connection.unsent:
                self._close(connection)
        return count > 0

    def _close(self, connection: _Connection) -> None:
        self._connections.remove(connection)
        connection.stream.close()
        if connection.file:
            connection.file.close()
        if connection.link:
            self.links.remove(connection.link)
            connection.link.close()


def _claim(connection: _Connection, now: int) -> tuple[int, int]:
    """To stay, when there is one too many. A phone that is between requests just comes back."""
    waited = ticks_between(connection.since, now)
    if connection.link:
        return 3, 0
    if connection.unsent or (waited < _GRACE_MS and not connection.is_trusted):
        return 2, -waited
    return int(connection.is_trusted), -waited

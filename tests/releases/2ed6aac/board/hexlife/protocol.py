"""The envelope of every line on the link: `@1 KIND PAYLOAD*CRC32`. See docs/serial.md."""

from binascii import crc32

VERSION = 1
_START = b"@1 "


def seal(kind: str, payload: str) -> bytes:
    body = _START + (kind + " " + payload).encode()
    return body + _checksum(body) + b"\r\n"


def unseal(line: bytes) -> tuple[str, str] | None:
    """The kind and payload of a line, or None if it is damaged. Noise before it is skipped."""
    line = line.rstrip(b"\r\n")
    start = line.find(_START)
    while start >= 0:
        body = line[start:-9]
        if _checksum(body) == line[-9:]:
            try:
                kind, _, payload = body[len(_START) :].decode().partition(" ")
            except UnicodeError:
                return None
            return kind, payload
        start = line.find(_START, start + 1)
    return None


def _checksum(body: bytes) -> bytes:
    return ("*%08x" % crc32(body)).encode()

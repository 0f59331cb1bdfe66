"""What the wall answers over HTTP, and to whom. See docs/network.md."""

import json
from hashlib import sha256

from hexlife.errors import InputError
from hexlife.net.http import RefusalError, Request, Response
from hexlife.net.remote import AbsentError, Picture, layout, obey
from hexlife.runtime import const, ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from hexlife.interfaces import Remote
    from hexlife.net.setup import Setup
    from hexlife.state import Values

_JSON = "application/json"
_FILES = {b"/": ("page.html", "text/html; charset=utf-8"), b"/icon.png": ("icon.png", "image/png")}
_POLICY = "Content-Security-Policy: default-src 'self' 'unsafe-inline'; frame-ancestors 'none'\r\n"
_HOME_DOMAINS = (b"", b"local", b"lan", b"home.arpa", b"fritz.box")  # that no stranger can have
_PAGE_GONE_MS = const(10_000)

_PAIRING_MS = const(30_000)
# A stranger who kept on asking would catch somebody's press, so unanswered asking is rationed.
_EARNING_MS = const(20 * 60_000)
_FULL_MS = const(3 * _EARNING_MS)


class Api:
    def __init__(self, wall: "Remote", own: "Values", files: "Callable[[str], BinaryIO]") -> None:
        """`own` has the wall's `token`, and its `name` on the network."""
        self._wall, self._files, self._token = wall, files, own["token"]
        self._proof = sha256(b"Bearer " + own["token"].encode()).digest()
        self._name = own["name"].lower().encode()
        self._picture, self._pictured = Picture(), Response("200 OK", "application/octet-stream")
        self.setup: Setup | None = None  # while the wall's own network is open
        self._held_at: int | None = None  # when the page that paused it was last seen
        self._asker: bytes | None = None
        self._asked_at = self._counted_at = 0
        self._allowed_ms = _FULL_MS

    def pass_time(self, now: int) -> None:
        self._allowed_ms = min(_FULL_MS, self._allowed_ms + ticks_between(self._counted_at, now))
        self._counted_at = now
        if self._held_at is not None and ticks_between(self._held_at, now) > _PAGE_GONE_MS:
            self._held_at = None
            self._wall.run("text")
        if self._asker is not None and ticks_between(self._asked_at, now) > _PAIRING_MS:
            self._stop_pairing()

    def answer(self, request: Request, now: int) -> Response:
        try:
            if not request.is_trusted and (response := self._at_the_door(request, now)):
                return response
            is_get = request.method == b"GET"
            return self._get(request.path, now) if is_get else self._post(request, now)
        except InputError as error:
            return refusal("400 Bad Request", str(error))
        except AbsentError as error:
            return refusal("503 Service Unavailable", str(error))

    def _at_the_door(self, request: Request, now: int) -> Response | None:
        """What needs no token. None for a request that has it."""
        host = request.header(b"host").lower()
        if not self._is_own(host):
            if self.setup:  # so that a phone opens the page by itself
                return Response("302 Found", "text/plain", "", self.setup.redirection)
            raise RefusalError("403 Forbidden", "call the wall by its own name or address")
        origin = request.header(b"origin")
        if origin and origin.lower() != b"http://" + host:
            raise RefusalError("403 Forbidden", "only the wall's own page may ask")
        if request.method == b"GET" and request.path in _FILES:
            name, kind = _FILES[request.path]
            response = Response("200 OK", kind, "", _POLICY)
            response.file = self._files(name)
            return response
        if request.method == b"POST" and request.path == b"/api/pair":
            return self._pair(request.body, now)
        if sha256(request.header(b"authorization")).digest() != self._proof:
            raise RefusalError("401 Unauthorized", "send Authorization: Bearer TOKEN")
        request.trust()
        return None

    def _is_own(self, host: bytes) -> bool:
        """Else a web page could make its own name lead here, and pass for the wall's page."""
        host = host.partition(b":")[0]
        name, _, domain = host.partition(b".")
        is_named = name == self._name and domain in _HOME_DOMAINS
        return is_named or host == b"localhost" or host.replace(b".", b"").isdigit()

    def _get(self, path: bytes, now: int) -> Response:
        if path == b"/api/picture":
            self._held_at = None if self._held_at is None else now
            self._pictured.body = self._picture.of(self._wall)
            return self._pictured
        if path == b"/api/status":
            return Response("200 OK", _JSON, json.dumps(self._wall.status(), separators=(",", ":")))
        if path == b"/api/layout":
            return Response("200 OK", _JSON, layout(self._wall))
        if path == b"/api/link":
            upgrade = "Connection: Upgrade\r\nUpgrade: hexlife\r\n"
            response = Response("101 Switching Protocols", "", "", upgrade)
            response.link = self._wall.link
            return response
        raise RefusalError("404 Not Found", "there is nothing to GET there")

    def _post(self, request: Request, now: int) -> Response:
        path = request.path if request.method == b"POST" else b""
        if path == b"/api/command":
            answer = obey(self._wall, request.body)
            if request.body.strip().lower() == b"hold":
                self._held_at = now
            return _said("200 OK", answer)
        if path == b"/api/wifi" and self.setup:
            self.setup.choose(request.body)
            return _said("200 OK", "ok")
        raise RefusalError("404 Not Found", "a command is a POST to /api/command")

    def _pair(self, asker: bytes, now: int) -> Response:
        """A phone names itself at random, and asks again until the button has been pressed."""
        if self.setup:  # it took the gesture and the password to get this far
            return _said("200 OK", self._token)
        if self._asker is None:
            if self._allowed_ms < _EARNING_MS:
                raise RefusalError("429 Too Many Requests", "use the card, or wait 20 minutes")
            self._wall.run("pair")
            self._asker, self._asked_at = asker, now
            self._allowed_ms -= _EARNING_MS
        elif asker != self._asker:  # nobody can tell which of them a press would be for
            self._stop_pairing()
            raise RefusalError("409 Conflict", "another phone is asking too: take turns")
        elif self._wall.status().get("pairing") == "pressed":
            self._stop_pairing()
            self._allowed_ms += _EARNING_MS
            return _said("200 OK", self._token)
        return _said("202 Accepted", "press the wall's button")

    def _stop_pairing(self) -> None:
        self._asker = None
        self._wall.run("pair off")


def refusal(status: str, words: str) -> Response:
    response = _said(status, words)
    response.headers = "WWW-Authenticate: Bearer\r\n" * status.startswith("401")
    return response


def _said(status: str, answer: str) -> Response:
    return Response(status, _JSON, json.dumps({"ok": status[0] == "2", "answer": answer}))

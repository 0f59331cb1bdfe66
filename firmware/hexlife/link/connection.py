"""The serial link: text for a person, or sealed lines for as long as a viewer keeps asking."""

import json

from hexlife.errors import InputError
from hexlife.link import commands
from hexlife.link.buffers import LONGEST_LINE, SEALED, Inbox, Outbox
from hexlife.link.protocol import seal, unseal
from hexlife.link.serial_view import TextView
from hexlife.link.status import gather
from hexlife.tasks import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.loop import Sculpture

WATCH_MS = 10_000  # after this long without `watch`, the viewer has gone
_TYPING_MS = 15_000  # drawing waits for a person who is typing, or reading a long answer
_DRAWING_MS = 400
_LINES_IN_A_STATUS = 4  # by the garbage that it leaves


class Link(Task):
    def __init__(self, wall: "Sculpture") -> None:
        self._wall = wall
        self._scene = wall.show.scene
        self._inbox = Inbox(wall.devices.port)
        self._outbox = Outbox(wall.devices.port)
        self._view = TextView(wall.show.shape)
        self._watched_ms = 0
        self._quiet_ms = 0
        self._sent_beat = self._sent_revision = self._sent_brightness = 0
        self._just_reported = False
        self._unanswered: bytes | None = None

    def greet(self) -> None:
        """A viewer that is already waiting gets the first scene, and not a picture in text."""
        self._listen()
        self._report()

    def watch(self) -> str:
        self._watched_ms = WATCH_MS
        return ""

    def stop_watching(self) -> str:
        self._watched_ms = self._sent_beat = 0
        return ""

    def each_frame(self, milliseconds: int) -> None:
        self._watched_ms = max(0, self._watched_ms - milliseconds)
        self._quiet_ms = max(0, self._quiet_ms - milliseconds)
        if not self._watched_ms and self._wall.controls.is_held:
            self._wall.controls.pause(False)
        self._outbox.flush()  # even if no frame has time to spare

    def before_next_scene(self) -> None:
        if self._is_behind() and self._report():
            self._outbox.flush()

    def take_turn(self) -> bool:
        """Reports go first, but never twice running, so that commands are heard."""
        self._just_reported = not self._just_reported and self._report()
        return self._just_reported or self._listen()

    def use_spare_time(self) -> bool:
        return self._outbox.flush()

    def _is_behind(self) -> bool:
        return self._scene.beat != self._sent_beat

    def _report(self) -> bool:
        """Send the scene if it is new. With no room it waits, and a later one may replace it."""
        wall, scene = self._wall, self._scene
        if not self._outbox.has_room():
            return False
        if self._watched_ms:
            if self._sent_revision != wall.controls.revision:
                # The status goes first, since it says how to read the scene.
                self._send(seal("S", json.dumps(gather(wall))), seal("F", scene.encode()))
                wall.note_garbage(_LINES_IN_A_STATUS)
                self._sent_revision = wall.controls.revision
            elif self._is_behind() or scene.brightness != self._sent_brightness:
                self._send(seal("F", scene.encode()))
            else:
                return False
            self._sent_brightness = scene.brightness
        elif self._quiet_ms or not self._is_behind():
            return False
        else:
            self._quiet_ms = _DRAWING_MS
            self._print(self._view.page(scene, self._origin()))
        self._sent_beat = scene.beat
        return True

    def _origin(self) -> str:
        """A programme's games differ in all that it takes to replay them, so that is said too."""
        show, controls = self._wall.show, self._wall.controls
        words = "no seed" if show.seed is None else "seed %d" % show.seed
        if controls.games and show.seed is not None:
            words += ", chance %g" % controls.chance
        if show.symmetry != "none":
            words += ", " + show.symmetry
        return words + ", rule %s" % controls.rule if controls.games else words

    def _listen(self) -> bool:
        """Read or obey at most one command, and both if there is time. True if there was one."""
        line, self._unanswered = self._unanswered, None
        if line is None:
            line = self._read()
            if line is None:
                return False
            if self._wall.is_frame_overdue():
                self._unanswered = line
                return True
        self._wall.note_garbage()
        self._quiet_ms = _DRAWING_MS
        try:
            self._obey(line)
        except InputError as error:
            self._answer("E", str(error))
        return True

    def _read(self) -> bytes | None:
        line = self._inbox.take()
        if self._inbox.echo:
            if not self._watched_ms:
                self._send(bytes(self._inbox.echo) + (b"\r\n" if line else b""))
            self._inbox.echo = bytearray()
            self._quiet_ms = _TYPING_MS
        elif line and line[0] != SEALED and not self._watched_ms:
            self._send(b"\r\n")
        return line

    def _obey(self, line: bytes) -> None:
        if len(line) > LONGEST_LINE:
            raise InputError(f"a line may have at most {LONGEST_LINE} characters")
        if line[0] == SEALED:
            message = unseal(line)
            if message is None or message[0] != "C":
                raise InputError("a damaged line, or one for another version of the protocol")
            words = message[1].lower().split()
        else:
            words = line.decode().lower().split()
        if words:
            answer = commands.run(self._wall, words)
            self._wall.follow_controls()  # so that the next scene agrees with the next status
            if answer:
                self._answer("R", answer)

    def _answer(self, kind: str, text: str) -> None:
        if self._watched_ms:
            self._send(seal(kind, json.dumps(text)))
        else:
            self._print("error: " + text if kind == "E" else text)
            if kind == "E" or "\n" in text:
                self._quiet_ms = _TYPING_MS // (5 if kind == "E" else 1)

    def _print(self, text: str) -> None:
        self._send((text + "\n").replace("\n", "\r\n").encode())

    def _send(self, *pieces: bytes) -> None:
        self._wall.note_garbage()
        self._outbox.put(*pieces)

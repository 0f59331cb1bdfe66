"""Writing to flash, which wears it and stalls the chip: seldom, and with the speaker quiet.

The record has on or off, brightness, volume and mute in eight bytes: the flags, the brightness, two
that mark the settings, perhaps the volume and the clock's turn, and as much of a CRC-32 as fits.
"""

from binascii import crc32

from hexlife.errors import InputError
from hexlife.runtime import const
from hexlife.state import State
from hexlife.tasks import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import Memory
    from hexlife.sound.soundtrack import Soundtrack

RECORD_FILE, SAVED_FILE, WIFI_FILE = "chosen.dat", "saved.dat", "wifi.dat"
OFF, TIMED_OUT, DARK, MUTED, UNMUTED, HAS_BRIGHTNESS, HAS_VOLUME = 1, 2, 4, 8, 16, 32, 64
HAS_TURN = 128
_SWITCHES = OFF | TIMED_OUT | DARK | MUTED | UNMUTED

_SETTLING_MS = const(3000)  # so that a run of presses is one write
_LONGEST_UNSETTLED_MS = const(60_000)
_DRAINING_MS = const(1100)  # the longest that the speaker's queue can last

# Each kind of write has an allowance, so that a script that is busy with the brightness neither
# wears out the flash nor holds up `off`. A write is earned in 15 minutes, and 32 can be put by.
_EARNING_MS = const(900_000)
_FULL_MS = const(32 * _EARNING_MS)
_SWITCH = const(0)
_LEVEL = const(1)
_SAVE = const(2)


class Recorder(Task):
    def __init__(self, state: State, memory: "Memory", sound: "Soundtrack") -> None:
        self._state, self._memory, self._sound = state, memory, sound
        self._choices = state.recorded
        self._wait_ms = self._unsettled_ms = self._draining_ms = self._uncounted_ms = 0
        self._allowed_ms = [_FULL_MS] * 3
        self.follow_state()

    def follow_state(self) -> None:
        choices = choices_of(self._state)
        is_switch = (choices ^ self._choices) & _SWITCHES
        if is_switch or (choices != self._choices and self._kind_of_write() == _LEVEL):
            self._wait_ms = _SETTLING_MS
        self._choices = choices

    def each_frame(self, milliseconds: int) -> None:
        self._uncounted_ms += milliseconds
        if self._uncounted_ms >= _EARNING_MS:
            self._allowed_ms = [min(_FULL_MS, ms + self._uncounted_ms) for ms in self._allowed_ms]
            self._uncounted_ms = 0
        if self._sound.is_playing():
            self._draining_ms = _DRAINING_MS
        elif self._draining_ms:
            self._draining_ms = max(0, self._draining_ms - milliseconds)
        is_due = self._choices != self._state.recorded and self._is_due(milliseconds)
        if is_due and not self._draining_ms:
            self._record()
        # Music that ran from ending to ending would otherwise put the write off for good.
        self._sound.is_barred = is_due

    def save(self, data: bytes, name: str) -> None:
        """At once, so that the answer is true. That may cut a track short."""
        if self._allowed_ms[_SAVE] < _EARNING_MS:
            raise InputError("not saved: so many saves would wear the wall out. Wait 15 minutes")
        self._sound.stop()
        try:
            self._write(_SAVE, name, data)
        except OSError as error:
            raise InputError("not saved: it could not be stored (%r)" % error)

    def _kind_of_write(self) -> int:
        return _SWITCH if (self._choices ^ self._state.recorded) & _SWITCHES else _LEVEL

    def _is_due(self, milliseconds: int) -> bool:
        self._wait_ms = max(0, self._wait_ms - milliseconds)
        self._unsettled_ms = min(_LONGEST_UNSETTLED_MS, self._unsettled_ms + milliseconds)
        has_waited = not self._wait_ms or self._unsettled_ms == _LONGEST_UNSETTLED_MS
        return has_waited and self._allowed_ms[self._kind_of_write()] >= _EARNING_MS

    def _record(self) -> None:
        state, kind = self._state, self._kind_of_write()
        state.recorded = choices_of(state)  # even if it fails: the next change tries again
        self._choices, self._unsettled_ms = state.recorded, 0
        record = encode_record(state.recorded, state.recorded_mark)
        try:
            self._write(kind, RECORD_FILE, record)
            state.notes.pop("record_unwritten", None)
        except OSError as error:
            reason = "what was chosen at the wall could not be stored (%r)" % error
            state.notes["record_unwritten"] = reason
        state.note_change()

    def _write(self, kind: int, name: str, data: bytes) -> None:
        self._allowed_ms[kind] -= _EARNING_MS
        if self._memory.upsets_speaker:
            self._sound.close_speaker()
        try:
            self._memory.write(name, data)
        finally:
            if self._memory.upsets_speaker:
                self._sound.reopen_speaker()


def choices_of(state: State) -> int:
    """A byte each of flags, brightness, volume and turn. With nothing to remember it is 0."""
    chosen = state.chosen
    choices = (0 if state.on else OFF) | state.is_timed_out * TIMED_OUT | state.is_dark * DARK
    if "mute" in chosen:
        choices |= MUTED if state.mute else UNMUTED
    if "brightness" in chosen:
        choices |= HAS_BRIGHTNESS | state.brightness << 8
    if "volume" in chosen:
        choices |= HAS_VOLUME | state.volume << 16
    if state.turn is not None:
        choices |= HAS_TURN | state.turn << 24
    return choices


def encode_record(choices: int, mark: int) -> bytes:
    body = bytes((choices & 0xFF, choices >> 8 & 0xFF, mark & 0xFF, mark >> 8))
    if choices & HAS_VOLUME:
        body += bytes((choices >> 16 & 0xFF,))
    if choices & HAS_TURN:
        body += bytes((choices >> 24,))
    return (body + crc32(body).to_bytes(4, "little"))[:8]

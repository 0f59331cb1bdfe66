"""What the core asks of its devices. Only type checkers read this file; it is not installed."""

from collections.abc import Iterable
from typing import BinaryIO, Protocol

from hexlife.light.strip import Frame
from hexlife.sound.tracks import Wav


class Leds(Protocol):
    def load(self, frame: Frame) -> None:
        """Copy a frame, ready to send. Its length may differ from the last one's."""

    def send(self) -> None: ...


class DitheredLeds(Leds, Protocol):
    """Once sent, a frame from light/dither.py is refreshed until another is."""

    def release(self) -> None:
        """Stop refreshing: the program is leaving."""


class Port(Protocol):
    def read(self) -> int:
        """The next byte, or -1 if none is waiting."""

    def write(self, data: bytes, start: int) -> int:
        """Send what can be sent from data[start:] without waiting, and return how much that was."""


class Speaker(Protocol):
    def prepare(self, wav: Wav) -> None:
        """Get ready for this format. Raises InputError if it cannot be played, or OSError."""

    def play(self, file: BinaryIO, wav: Wav) -> None: ...

    def feed(self) -> bool:
        """Keep the track going; called every frame. False once the file is no longer needed."""

    def set_gain(self, gain: int) -> None:
        """32768 plays samples unchanged."""

    def stop(self) -> None: ...

    def close(self) -> None:
        """Stop the clocks too: the program is leaving."""


class Store(Protocol):
    """Somewhere that a track may be: the card, or flash."""

    name: str

    def open(self, name: str) -> BinaryIO: ...

    def names(self, folder: str) -> Iterable[str]:
        """What is in a folder. Raises OSError at once if there is no such folder."""

    def forget(self) -> None:
        """After an error: start afresh on the next open."""


class Memory(Protocol):
    """Where wall/stored.py keeps the record, and what was saved."""

    upsets_speaker: bool  # so the speaker must be closed for a write

    def read(self, name: str) -> Iterable[bytes]:
        """Each copy that is there, whole or not, newest first."""

    def write(self, name: str, data: bytes) -> None: ...


class Spi(Protocol):
    """The part of MicroPython's SPI that a card needs."""

    def init(self, *, baudrate: int) -> None: ...

    def write(self, __data: bytearray) -> object: ...

    def readinto(self, __buffer: bytearray | memoryview, __fill: int) -> object: ...


class Watchdog(Protocol):
    has_fired: bool  # it caused this start

    def feed(self) -> None:
        """Called every frame. The watchdog arms itself when it is ready."""

    def stop(self) -> None: ...


class System(Protocol):
    def ticks(self) -> int:
        """Milliseconds, wrapping at a multiple of 2**29."""

    def sleep(self, milliseconds: int) -> None: ...

    def collect(self) -> None:
        """Now is a good moment to collect garbage."""

    def free_bytes(self) -> int | None: ...

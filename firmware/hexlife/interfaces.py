"""What the core asks of its devices. Only type checkers read this file; it is not installed."""

from collections.abc import Callable, Iterable
from typing import Any, BinaryIO, Protocol

from hexlife.light.renderer import Renderer
from hexlife.light.strip import Frame
from hexlife.scene import Scene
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


class ClockChip(Protocol):
    """Times are as in daytime.py. Both raise OSError if it does not answer."""

    def read(self) -> tuple[int, int] | None:
        """None if it has lost the time."""

    def write(self, minute: int, milliseconds: int) -> None: ...


class I2c(Protocol):
    def writeto(self, __address: int, __data: bytes) -> object: ...

    def readfrom_into(self, __address: int, __buffer: bytearray) -> object: ...


class Stream(Protocol):
    """A TCP connection that never waits. It raises OSError once it is closed or broken."""

    def read(self) -> bytes: ...

    def write(self, data: bytes, start: int, is_file: bool) -> int:
        """As a Port's. Where memory is short, files give way."""

    def close(self) -> None: ...


class Sockets(Protocol):
    most_callers: int
    most_head_bytes: int  # of an HTTP request

    def accept(self) -> Stream | None: ...

    def connect(self, address: str, port: int) -> Stream: ...


class Radio(Sockets, Protocol):
    heard: int  # changes whenever anything arrives

    def open(self, name: str) -> BinaryIO:
        """One of the files that are installed in net/."""

    def start(self, name: str) -> None: ...

    def join(self, name: str, password: str, is_wpa3: bool) -> None: ...

    def leave(self) -> None:
        """The home's network, or its own."""

    def open_own(self, name: str, password: str) -> None: ...

    def state(self) -> str:
        """joining, no_address, joined, no_network, wrong_password or failed."""

    def address(self) -> str: ...

    def free_bytes(self) -> int:
        """Of the heap, without a collection."""

    def has_news(self) -> bool:
        """Whether anything is waiting on any socket."""

    def name_server(self) -> str: ...

    def ask(self, question: bytes, address: str, port: int) -> None:
        """Send a datagram."""

    def reply(self) -> bytes | None: ...

    def answer_names(self, reply_to: Callable[[bytes], bytes | None]) -> None:
        """Answer one DNS question on its own network, if one is waiting."""


class Names(Protocol):
    def address_of(self, name: str, now: int) -> str | None:
        """None until it has been found, so ask again."""


class Worker(Protocol):
    def work(self, now: int) -> bool:
        """One step. False if there was nothing to do."""

    def close_all(self) -> None: ...


class LinkTask(Protocol):
    """The serial protocol, spoken on a connection."""

    def each_frame(self, milliseconds: int) -> None: ...

    def before_next_scene(self) -> None: ...

    def take_turn(self) -> bool: ...

    def close(self) -> None: ...


class Remote(Protocol):
    """A wall, as the network reaches it. One at the end of a cable may raise AbsentError."""

    def run(self, line: str) -> str: ...

    def status(self) -> dict[str, Any]: ...

    def revision(self) -> int:
        """Changes when the status may have."""

    def on_show(self) -> tuple[Scene, Renderer]: ...

    def link(self, port: Port) -> LinkTask: ...

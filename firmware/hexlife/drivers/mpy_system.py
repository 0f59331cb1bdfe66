"""Time, memory, the USB serial port, files and single pins, on any chip under MicroPython."""

import gc
import os
import select
import sys
import time
from array import array

import micropython
from machine import ADC, Pin

from hexlife.light.strip import Frame
from hexlife.parts import Parts
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.runtime import ptr8, ptr32

_MOST_WRITTEN = const(16)  # single bytes in one call
_NO_SUCH_FILE = const(2)
_MOST_STORED = const(2048)


class System:
    ticks: "Callable[[], int]" = staticmethod(time.ticks_ms)  # type: ignore[assignment]
    sleep = staticmethod(time.sleep_ms)

    def collect(self) -> None:
        # What main.py did for loading is over, and the loop chooses when to collect.
        gc.threshold(-1)
        if quick_imports := sys.modules.get("hexlife/quick_imports"):
            quick_imports.listings.clear()
        gc.collect()

    def free_bytes(self) -> int:
        self.collect()
        return gc.mem_free()


class UsbPort:
    """Never waits for the computer, except once to find that it has gone.

    If it sleeps or is unplugged with the port open, MicroPython calls the port writable although
    its queue is full, and each byte takes half a second to fail. So after one failure, output is
    discarded until there is a sign of the computer.
    """

    def __init__(self) -> None:
        self._input, self.output = sys.stdin.buffer, sys.stdout.buffer
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin, select.POLLIN)
        self._writable.register(sys.stdout, select.POLLOUT)
        self._byte = bytearray(1)
        self._is_away = False
        self._has_old_input = False  # what came before the computer left is no sign of it
        self._is_unread = False  # the computer has let the queue fill

    def read(self) -> int:
        byte = -1
        for _, events in self._readable.ipoll(0):
            if events & select.POLLIN and self._input.readinto(self._byte):  # type: ignore[union-attr]
                byte = self._byte[0]
        if self._is_away:
            self._look_for_computer(byte >= 0)
        return byte

    def write(self, data: bytes, start: int) -> int:
        if self._is_away:
            return len(data) - start
        at, stop = start, min(len(data), start + _MOST_WRITTEN)
        while at < stop:
            for _ in self._writable.ipoll(0):
                break
            else:
                self._is_unread = True
                break
            count = self.write_what_fits(data, at)
            if not count:
                self._is_away = self._has_old_input = True
                return len(data) - start
            at += count
            self._is_unread = False
        return at - start

    def write_what_fits(self, data: bytes, start: int) -> int:
        """A writable port has room for one byte, and a byte too many waits half a second."""
        return self.output.write(data, start, 1) or 0  # type: ignore

    def _look_for_computer(self, has_input: bool) -> None:
        """Only a port that is open and awake is ever called unwritable."""
        self._has_old_input = self._has_old_input and has_input
        is_writable = False
        for _ in self._writable.ipoll(0):
            is_writable = True
        if is_writable and (self._has_old_input or not has_input):
            return
        self._is_away = False
        # A queue that filled during sleep moves only at the next write. This also ends a cut line.
        if is_writable or not self._is_unread:
            self.output.write(b"\n")


def open_system(parts: Parts) -> System:
    return System()


def open_port(parts: Parts) -> UsbPort:
    return UsbPort()


def pin_id(parts: Parts, role: str) -> int | str:
    """Some ports take only a pin's name, such as D2."""
    prefix = parts.facts.get("pin_prefix")
    return prefix + str(parts.pins[role]) if prefix else parts.pins[role]


def open_power(parts: Parts) -> "Callable[[bool], object]":
    return Pin(pin_id(parts, "power"), Pin.OUT, value=0)


def open_button(parts: Parts) -> "Callable[[], bool]":
    button = Pin(pin_id(parts, "button"), Pin.IN, Pin.PULL_UP)
    return lambda: not button.value()


def open_light_sensor(parts: Parts) -> "Callable[[], int]":
    return ADC(Pin(pin_id(parts, "light_sensor"))).read_u16


class FileMemory:
    """littlefs renames a file whole or not at all, so a power cut cannot damage one."""

    def __init__(self, folder: str, upsets_speaker: bool) -> None:
        self._folder = folder + "/"
        self.upsets_speaker = upsets_speaker

    def read(self, name: str) -> list[bytes]:
        try:
            with open(self._folder + name, "rb") as file:
                return [file.read(_MOST_STORED)]
        except OSError as error:
            return [] if error.errno == _NO_SUCH_FILE else [b""]

    def write(self, name: str, data: bytes) -> None:
        with open(self._folder + name + ".new", "wb") as file:
            file.write(data)
        os.rename(self._folder + name + ".new", self._folder + name)


def open_memory(parts: Parts) -> FileMemory:
    return FileMemory(parts.folder, parts.facts.get("flash_upsets_i2s", False))


class LedWords:
    """A frame as one 32-bit word for each LED, with the first byte for the wire highest."""

    def __init__(self) -> None:
        self.words = array("I")
        self._of_paint = array("I")

    def load(self, frame: Frame) -> None:
        if len(self.words) != len(frame.paints):
            self.words = array("I", bytes(4 * len(frame.paints)))
        if len(self._of_paint) < len(frame.colours):
            self._of_paint = array("I", bytes(4 * len(frame.colours)))
        _pack(frame.colours, self._of_paint, len(frame.colours[0]))
        _look_up(frame.paints, self._of_paint, self.words, len(self.words))


@micropython.viper
def _pack(colours: object, of_paint: ptr32, channels: int) -> object:
    paint = 0
    for colour in colours:  # type: ignore[attr-defined]
        word = (int(colour[0]) << 24) | (int(colour[1]) << 16) | (int(colour[2]) << 8)
        if channels == 4:
            word |= int(colour[3])
        of_paint[paint] = word
        paint += 1
    return None  # viper refuses `-> None`


@micropython.viper
def _look_up(paints: ptr8, of_paint: ptr32, words: ptr32, count: int) -> object:
    for led in range(count):
        words[led] = of_paint[paints[led]]
    return None

"""Time, memory, the USB serial port, the watchdog and single pins, under CircuitPython."""

import gc
import time

import board
import digitalio
import microcontroller
import supervisor
import usb_cdc

from hexlife.drivers.neopixel_leds import NeoPixelLeds
from hexlife.parts import Parts
from hexlife.runtime import const
from hexlife.wall.recorder import RECORD_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from nvm import ByteArray

_TRANSMIT_BUFFER = const(256)
_WATCHDOG_SECONDS = const(8)

_RECORD_BYTES = const(8)
_RECORDS_END = const(1024)
_SAVES_END = const(4096)


class System:
    ticks = staticmethod(supervisor.ticks_ms)
    collect = staticmethod(gc.collect)

    def sleep(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def free_bytes(self) -> int:
        gc.collect()
        return gc.mem_free()  # type: ignore[attr-defined]  # CircuitPython has no stub for gc


class UsbPort:
    """The console as a raw port, since print() waits for ever when nobody is reading."""

    def __init__(self, console: usb_cdc.Serial) -> None:
        self._console = console
        self._byte = bytearray(1)
        console.timeout = console.write_timeout = 0

    def read(self) -> int:
        if self._console.in_waiting and self._console.readinto(self._byte):
            return self._byte[0]
        return -1

    def write(self, data: bytes, start: int) -> int:
        if not self._console.connected:
            return len(data) - start
        if self._console.out_waiting >= _TRANSMIT_BUFFER:
            return 0
        return self._console.write(memoryview(data)[start:]) or 0


class Watchdog:
    def __init__(self) -> None:
        from watchdog import WatchDogMode  # the Teensy has no such module

        self._reset = WatchDogMode.RESET
        timer = microcontroller.watchdog
        assert timer is not None
        self._timer = timer
        # After a reload, the restart that followed a UF2 can pass for the watchdog's.
        self.has_fired = (
            microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
            and supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        )

    def feed(self) -> None:
        if self._timer.mode is None:
            self._timer.timeout = _WATCHDOG_SECONDS
            self._timer.mode = self._reset
        self._timer.feed()

    def stop(self) -> None:
        self._timer.mode = None


def open_system(parts: Parts) -> System:
    return System()


def open_port(parts: Parts) -> UsbPort:
    if usb_cdc.console is None:
        raise OSError("boot.py has turned the USB console off")
    return UsbPort(usb_cdc.console)


def open_computer_sense(parts: Parts) -> "Callable[[], bool]":
    return lambda: supervisor.runtime.usb_connected


def open_watchdog(parts: Parts) -> Watchdog:
    return Watchdog()


def pin_for(parts: Parts, role: str) -> microcontroller.Pin:
    """By the board's name for it if the profile says so, else by the chip's."""
    number, prefix = str(parts.pins[role]), parts.facts.get("pin_prefix")
    if prefix:
        return getattr(board, prefix + number)
    return getattr(microcontroller.pin, "GPIO" + number)  # type: ignore[attr-defined]  # no stub


def open_leds(parts: Parts) -> NeoPixelLeds:
    leds = NeoPixelLeds(pin_for(parts, "leds"))
    parts.on_release(leds.release)
    return leds


def open_power(parts: Parts) -> "Callable[[bool], object]":
    return _claim(parts, "power").switch_to_output


def open_button(parts: Parts) -> "Callable[[], bool]":
    button = _claim(parts, "button")
    button.switch_to_input(digitalio.Pull.UP)
    return lambda: not button.value


def open_light_sensor(parts: Parts) -> "Callable[[], int]":
    from analogio import AnalogIn

    sensor = AnalogIn(pin_for(parts, "light_sensor"))
    parts.on_release(sensor.deinit)
    return lambda: sensor.value


def _claim(parts: Parts, role: str) -> digitalio.DigitalInOut:
    pin = digitalio.DigitalInOut(pin_for(parts, role))
    parts.on_release(pin.deinit)
    return pin


class LogMemory:
    """In `microcontroller.nvm`, since the computer has the right to write the drive.

    That is one sector of flash. Writing over blank bytes does not erase it, so each copy goes after
    the last, and a power cut can spoil only the newest. A log that is full has to start again.
    """

    upsets_speaker = False  # CircuitPython pauses the sound for itself

    def __init__(self, nvm: "ByteArray") -> None:
        self._nvm = nvm

    def read(self, name: str) -> "Iterator[bytes]":
        log = self._log(name)[2]
        if name == RECORD_FILE:
            return (log[end - _RECORD_BYTES : end] for end in range(len(log), 0, -_RECORD_BYTES))
        return reversed(log.split(b"\n"))

    def write(self, name: str, data: bytes) -> None:
        start, end, log = self._log(name)
        if len(log + data) <= end - start:
            start += len(log)
        else:
            data += b"\xff" * (end - start - len(data))
        self._nvm[start : start + len(data)] = data

    def _log(self, name: str) -> tuple[int, int, bytes]:
        """Where it starts and may end, and what it holds."""
        is_record = name == RECORD_FILE
        start, end = (0, _RECORDS_END) if is_record else (_RECORDS_END, _SAVES_END)
        log = bytes(self._nvm[start:end]).rstrip(b"\xff")
        return start, end, log + b"\xff" * (is_record and -len(log) % _RECORD_BYTES)


def open_memory(parts: Parts) -> LogMemory | None:
    return None if microcontroller.nvm is None else LogMemory(microcontroller.nvm)

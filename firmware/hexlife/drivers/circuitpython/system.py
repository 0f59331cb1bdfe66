"""Time, memory, the USB serial port and the watchdog."""

import gc
import time

import microcontroller
import supervisor
import usb_cdc

from hexlife.drivers.shared import heap
from hexlife.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TRANSMIT_BUFFER = 256
_WATCHDOG_SECONDS = 8


class System:
    ticks = staticmethod(supervisor.ticks_ms)

    def sleep(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def collect(self) -> None:
        heap.collect()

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

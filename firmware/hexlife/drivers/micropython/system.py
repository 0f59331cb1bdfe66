"""Time, memory and the USB serial port."""

import gc
import select
import sys
import time

from hexlife import quick_imports
from hexlife.drivers.shared import heap
from hexlife.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_MOST_WRITTEN = 16  # single bytes in one call


class System:
    ticks: "Callable[[], int]" = staticmethod(time.ticks_ms)  # type: ignore[assignment]
    sleep = staticmethod(time.sleep_ms)

    def collect(self) -> None:
        gc.threshold(-1)  # undoes main.py's: from here on, the loop chooses when to collect
        quick_imports.forget_listings()
        heap.collect()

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

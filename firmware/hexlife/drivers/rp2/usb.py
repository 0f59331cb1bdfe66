"""What MicroPython does not say about USB, and the chip does."""

from machine import mem32

from hexlife.drivers.micropython.system import UsbPort
from hexlife.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_ADDRESS_REGISTER = 0x50110000  # a computer gives each device an address, and a charger none
_ADDRESS_BITS = 0x7F
_LAST_PACKET = 0x50100090  # the buffer control of endpoint 2, on which the serial port sends
_ODD_PACKET, _LENGTH_BITS = 1 << 13, 0x3FF
_PACKET_BYTES, _QUEUE_BYTES = 64, 256


class QuickUsbPort(UsbPort):
    """A byte at a time, a viewer would take a third of the processor where flash is slow."""

    def write_what_fits(self, data: bytes, start: int) -> int:
        """A packet takes all that is queued, up to its size. So a new, short one leaves room."""
        if not has_computer():
            return len(data) - start
        before = mem32[_LAST_PACKET]
        if not self.output.write(data, start, 1):  # type: ignore[call-arg]
            return 0
        packet = mem32[_LAST_PACKET]
        if not (packet ^ before) & _ODD_PACKET or packet & _LENGTH_BITS == _PACKET_BYTES:
            return 1
        count = min(len(data) - start, _QUEUE_BYTES) - 1
        return 1 + (self.output.write(data, start + 1, count) or 0)  # type: ignore[call-arg]


def has_computer() -> bool:
    return bool(mem32[_ADDRESS_REGISTER] & _ADDRESS_BITS)


def open_port(parts: Parts) -> QuickUsbPort:
    return QuickUsbPort()


def open_computer_sense(parts: Parts) -> "Callable[[], bool]":
    return has_computer

"""An RP2040's or RP2350's buses, and what MicroPython does not say of its USB and its watchdog."""

import machine
from machine import I2S, SPI, Pin, mem32

from hexlife.drivers.mpy_speaker import I2sSpeaker
from hexlife.drivers.mpy_system import UsbPort
from hexlife.parts import Parts
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.drivers.mpy_card import Card

_ADDRESS_REGISTER = const(0x50110000)  # a computer gives each device an address, and a charger none
_ADDRESS_BITS = const(0x7F)
_LAST_PACKET = const(0x50100090)  # the buffer control of endpoint 2, on which the serial port sends
_ODD_PACKET = const(1 << 13)
_LENGTH_BITS = const(0x3FF)
_PACKET_BYTES = const(64)
_QUEUE_BYTES = const(256)

_TIMEOUT_MS = const(8000)
_CLEAR_BITS = const(0x3000)  # writing at this offset from a register clears the bits written
_ENABLE = const(1 << 30)
_SCRATCH_4 = const(0x1C)
_ARMED = const(0x6AB73121)  # the SDK leaves this in scratch 4; machine.reset() leaves 0


def open_speaker(parts: Parts) -> I2sSpeaker:
    clock, select, data = (Pin(parts.pins["i2s_" + role]) for role in ("clock", "select", "data"))

    def open_i2s(rate: int, channels: int, queue_bytes: int) -> I2S:
        return I2S(
            0,
            sck=clock,
            ws=select,
            sd=data,
            mode=I2S.TX,
            bits=16,
            format=channels,
            rate=rate,
            ibuf=queue_bytes,
        )

    return I2sSpeaker(open_i2s, parts)


def open_card(parts: Parts) -> "Card":
    from hexlife.drivers.mpy_card import Card

    pins = parts.pins
    spi = SPI(
        (pins["sd_clock"] >> 3) & 1,  # pins belong to SPI0 and SPI1 in alternate runs of eight
        sck=Pin(pins["sd_clock"]),
        mosi=Pin(pins["sd_mosi"]),
        miso=Pin(pins["sd_miso"], Pin.IN, Pin.PULL_UP),  # so that no card reads as no answer
    )
    return Card(spi, Pin(pins["sd_select"], Pin.OUT, value=1))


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


class Watchdog:
    """MicroPython cannot stop it, but the chip can, so this goes to the chip."""

    def __init__(self, base: int) -> None:
        self._base = base
        self._timer: machine.WDT | None = None
        # reset_cause() alone will not do: on these chips every restart is the watchdog's.
        self.has_fired = (
            machine.reset_cause() == machine.WDT_RESET
            and machine.mem32[self._base + _SCRATCH_4] == _ARMED
        )

    def feed(self) -> None:
        if self._timer is None:
            self._timer = machine.WDT(timeout=_TIMEOUT_MS)
        self._timer.feed()

    def stop(self) -> None:
        machine.mem32[self._base + _CLEAR_BITS] = _ENABLE
        machine.mem32[self._base + _SCRATCH_4] = 0


def open_watchdog(parts: Parts) -> Watchdog:
    return Watchdog(parts.facts["watchdog_base"])

"""WS2812s refreshed without pause, by PIO and two DMA channels, whatever Python is doing.

One channel sends a refresh and then starts the other, which restarts it from the next address in a
ring of four. There are two sets of refreshes, and a frame is shown by pointing the ring at its set.
"""

from array import array
from time import ticks_us

import micropython
import rp2
from machine import Pin

from hexlife.drivers.rp2.dither_words import DitherWords
from hexlife.drivers.rp2.leds import LATCH_US, PioLeds
from hexlife.light.dither import REFRESHES, DitheredFrame
from hexlife.light.strip import Frame
from hexlife.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rp2.asm_pio import invert, jmp, label, mov, nop, null, out, pins, set, x, y, y_dec

    from hexlife.interfaces import ptr32

_RING_BITS = 4  # four addresses take 16 bytes, and DMA wraps only at a multiple of that
_READ_ADDRESS_TRIGGER = 15  # among a channel's registers; writing any address but 0 starts it
_QUEUED_LEDS = 6  # DMA runs ahead of the wire by the state machine's FIFO and shift register

_in_use: "list[DitheredLeds]" = []  # so that what DMA is reading is never collected


# A count of bits less one, those bits as leds.py sends them, and 312 us low for the LEDs to latch.
@rp2.asm_pio(out_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, autopull=True)
def _ws2812_and_latch() -> None:
    out(y, 32)
    label("bit")
    out(x, 1)
    mov(pins, invert(null)).delay(2)
    mov(pins, x).delay(2)
    mov(pins, null).delay(1)
    jmp(y_dec, "bit")
    set(y, 25)
    label("latch")
    nop().delay(31)
    nop().delay(31)
    jmp(y_dec, "latch").delay(31)


class DitheredLeds(PioLeds):
    """A frame that is not dithered, such as a test's, stops the refreshes and is sent once."""

    def __init__(self, pin: Pin, channels: int) -> None:
        super().__init__(pin, channels, _ws2812_and_latch)
        self._led_bits = 8 * channels
        self._restarter: Any = rp2.DMA()  # the stubs lack DMA's attributes
        self._ring = array("I", bytes(4 * (2 * REFRESHES - 1)))  # so that four of them are aligned
        self._ring_start = (-self._address_of(self._ring) % (1 << _RING_BITS)) // 4
        self._sets: list[tuple[DitherWords, int]] = []  # each with its address
        self._frame: DitheredFrame | None = None
        self._spare = 0  # the set that the ring does not point at
        self._is_refreshing = False

    def load(self, frame: Frame) -> None:
        self._wait()
        if frame is not self._frame:
            self._stop_refreshing()
            self._frame = None
            if not isinstance(frame, DitheredFrame):
                super().load(frame)
                return
            sets = DitherWords(frame), DitherWords(frame)
            self._sets = [(words, self._address_of(words.words)) for words in sets]
            self._frame = frame
        self._sets[self._spare][0].load(self._frame)

    def send(self) -> None:
        if not self._frame:
            self._machine.put(self._led_bits * len(self._leds.words) - 1)
            super().send()
            return
        words, address = self._sets[self._spare]
        self._point_ring(address, 4 * words.refresh_words)
        self._spare ^= 1
        # By then a refresh that had just begun from the other set has been sent and latched.
        self._busy_us = (words.refresh_words + _QUEUED_LEDS) * self._led_us + 2 * LATCH_US
        if not self._is_refreshing:
            self._start_refreshing(words.refresh_words)
        self._sent_at = ticks_us()

    def release(self) -> None:
        self._stop_refreshing()
        self._restarter.close()
        super().release()
        _in_use.clear()

    def _start_refreshing(self, refresh_words: int) -> None:
        self._is_refreshing = True
        sender: Any = self._dma
        restarter = self._restarter
        chained = sender.pack_ctrl(default=self._control, chain_to=restarter.channel)
        sender.config(write=self._machine, count=refresh_words, ctrl=chained)
        restarter.config(
            read=self._address_of(self._ring) + 4 * self._ring_start,
            write=sender.registers[_READ_ADDRESS_TRIGGER:],
            count=1,
            ctrl=restarter.pack_ctrl(inc_write=False, ring_size=_RING_BITS),
            trigger=True,
        )

    def _stop_refreshing(self) -> None:
        """Address 0 ends the chain after a whole refresh. Aborting one has errata on both chips."""
        if self._is_refreshing:
            self._point_ring(0, 0)
            self._sent_at = ticks_us()
            self._wait()
            self._is_refreshing = False

    def _point_ring(self, address: int, step: int) -> None:
        _count_up(self._ring, self._ring_start, address, step)

    def _address_of(self, words: "array[int]") -> int:
        """As DMA sees it. This borrows a register, so the refreshes must be stopped."""
        self._restarter.read = words
        return self._restarter.read


@micropython.viper
def _count_up(ring: ptr32, start: int, address: int, step: int) -> object:
    for refresh in range(int(REFRESHES)):
        ring[start + refresh] = address + refresh * step
    return None  # viper refuses `-> None`


def open_leds(parts: Parts) -> DitheredLeds:
    if _in_use:  # a second Ctrl-C can cut the last program's shutdown short
        _in_use[0].release()
    leds = DitheredLeds(Pin(parts.pins["leds"]), len(parts.settings.colour_order))
    _in_use.append(leds)
    parts.on_release(leds.release)
    return leds

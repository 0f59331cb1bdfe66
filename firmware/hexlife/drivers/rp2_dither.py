"""WS2812s refreshed without pause, by PIO and two DMA channels, whatever Python is doing.

One channel sends a refresh and then starts the other, which restarts it from the next address in a
ring of four. There are two sets of refreshes, and a frame is shown by pointing the ring at its set.
"""

from array import array
from time import ticks_us

import micropython
import rp2
from machine import Pin

from hexlife.drivers.rp2_leds import LATCH_US, PioLeds
from hexlife.light.dither import REFRESHES, DitheredFrame
from hexlife.light.strip import Frame
from hexlife.parts import Parts
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rp2.asm_pio import invert, jmp, label, mov, nop, null, out, pins, set, x, y, y_dec

    from hexlife.runtime import ptr8, ptr16, ptr32

_RING_BITS = const(4)  # four addresses take 16 bytes, and DMA wraps only at a multiple of that
_READ_ADDRESS_TRIGGER = const(15)  # among a channel's registers; any address but 0 starts it
_QUEUED_LEDS = const(6)  # DMA runs ahead of the wire by the state machine's FIFO and shift register

_in_use: "list[DitheredLeds]" = []  # so that what DMA is reading is never collected

# The quarters added in each refresh, before rounding down. In this order a half alternates.
_ADDED = bytes((0, 2, 1, 3))


# A count of bits less one, those bits as PioLeds sends them, and 312 us low for the LEDs to latch.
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


class DitherWords:
    """A dithered frame as four refreshes: each is a count of bits, then a word for each LED."""

    def __init__(self, frame: DitheredFrame) -> None:
        self.refresh_words = 1 + len(frame.paints)
        self._channels = len(frame.colours[0])
        self._of_paint = array("I", bytes(4 * REFRESHES * len(frame.colours)))
        self.words = array("I", bytes(4 * REFRESHES * self.refresh_words))
        for refresh in range(REFRESHES):
            self.words[refresh * self.refresh_words] = 8 * self._channels * len(frame.paints) - 1

    def load(self, frame: DitheredFrame) -> None:
        _pack(frame.colours, frame.uses, frame.fading, self._of_paint, self._channels)
        _look_up(frame.paints, self._of_paint, self.words, self.refresh_words, len(frame.colours))


@micropython.viper
def _pack(colours: object, uses: ptr16, fading: ptr8, of_paint: ptr32, channels: int) -> object:
    """Four words for each paint in use, whose bytes add up to its quarters. Channels take turns."""
    added = ptr8(_ADDED)
    # The last paint stays dark.
    for paint in range(int(len(colours)) - 1):  # type: ignore[arg-type]  # noqa: RUF046
        if not uses[paint]:
            continue
        colour = colours[paint]  # type: ignore[index]
        first = second = third = fourth = 0
        for channel in range(channels):
            level, place = int(colour[channel]), 24 - 8 * channel
            if not fading[paint]:
                level = ((level + 2) >> 2) << 2
            first |= ((level + added[channel]) >> 2) << place
            second |= ((level + added[(channel + 1) & 3]) >> 2) << place
            third |= ((level + added[(channel + 2) & 3]) >> 2) << place
            fourth |= ((level + added[(channel + 3) & 3]) >> 2) << place
        of_paint[4 * paint] = first
        of_paint[4 * paint + 1] = second
        of_paint[4 * paint + 2] = third
        of_paint[4 * paint + 3] = fourth
    return None  # viper refuses `-> None`


@micropython.viper
def _look_up(paints: ptr8, of_paint: ptr32, words: ptr32, stride: int, colours: int) -> object:
    """Each lit LED is one refresh further on than the last, so the wall does not flicker as one.

    An LED that is in no cell has the last paint, and takes no turn.
    """
    turn = 0
    for at in range(1, stride):
        paint = paints[at - 1]
        first = paint << 2
        words[at] = of_paint[first + (turn & 3)]
        words[at + stride] = of_paint[first + ((turn + 1) & 3)]
        words[at + 2 * stride] = of_paint[first + ((turn + 2) & 3)]
        words[at + 3 * stride] = of_paint[first + ((turn + 3) & 3)]
        if paint != colours - 1:
            turn += 1
    return None

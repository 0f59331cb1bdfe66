"""WS2812s through PIO and DMA.

The stock neopixel driver turns interrupts off for the whole strip, which corrupts I2S audio.
"""

from time import ticks_diff, ticks_us

import rp2
from machine import Pin

from hexlife.drivers.mpy_system import LedWords
from hexlife.light.strip import Frame
from hexlife.parts import Parts
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rp2.asm_pio import invert, mov, null, out, pins, x

# PIO1's, then PIO2's if the chip has one. I2S takes the first free machine of PIO0, so 0 is left.
_MACHINES = (4, 5, 6, 7, 8, 9, 10, 11, 3, 2, 1)
_BYTE_US = const(10)
LATCH_US = 320  # newer WS2812Bs need 280


# Ten cycles of 125 ns to a bit: high for 375 ns for a 0, or for 750 ns for a 1.
@rp2.asm_pio(out_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, autopull=True)
def _ws2812() -> None:
    out(x, 1)
    mov(pins, invert(null)).delay(2)
    mov(pins, x).delay(2)
    mov(pins, null).delay(2)


def _claim_machine() -> int:
    """A wireless chip that has been used keeps a machine, even through a soft reset."""
    for number in _MACHINES:
        try:
            rp2.StateMachine(number)  # an earlier attempt's machine is given out again
        except ValueError:
            continue
        return number
    raise OSError("no PIO state machine is free")


class PioLeds:
    def __init__(self, pin: Pin, channels: int, program: "Any" = _ws2812) -> None:  # noqa: ANN401
        number = _claim_machine()
        self._machine = rp2.StateMachine(
            number, program, freq=8_000_000, out_base=pin, pull_thresh=8 * channels
        )
        self._machine.active(1)
        self._dma = rp2.DMA()
        request = 8 * (number // 4) + number % 4  # each PIO has four lines to send, four to receive
        self._control = self._dma.pack_ctrl(inc_write=False, treq_sel=request)
        self._led_us = channels * _BYTE_US
        self._leds = LedWords()
        self._sent_at = ticks_us()
        self._busy_us = 0

    def load(self, frame: Frame) -> None:
        self._wait()
        self._leds.load(frame)

    def send(self) -> None:
        words = self._leds.words
        self._dma.config(
            read=words, write=self._machine, count=len(words), ctrl=self._control, trigger=True
        )
        self._sent_at, self._busy_us = ticks_us(), len(words) * self._led_us + LATCH_US

    def release(self) -> None:
        self._wait()
        self._dma.close()
        self._machine.active(0)

    def _wait(self) -> None:
        while 0 <= ticks_diff(ticks_us(), self._sent_at) < self._busy_us:
            pass  # DMA is still reading the last frame, or the LEDs have yet to latch it


def open_leds(parts: Parts) -> PioLeds:
    leds = PioLeds(Pin(parts.pins["leds"]), len(parts.settings.colour_order))
    parts.on_release(leds.release)
    return leds

"""LEDs through Adafruit's neopixel library, on CircuitPython or on Blinka."""

from array import array

import neopixel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class _Slices:
    def __getitem__(self, which: slice) -> slice:
        return which


_ALL = _Slices()[:]  # made once, since [:] allocates and slice() cannot be called here


class NeoPixelLeds:
    def __init__(self, pin: "Pin") -> None:
        self._pin = pin
        self._pixels = self._strip(1)

    def show(self, frame: "array[int]") -> None:
        if len(self._pixels) != len(frame):
            self._pixels.deinit()
            self._pixels = self._strip(len(frame))
        self._pixels[_ALL] = frame
        self._pixels.show()

    def _strip(self, length: int) -> neopixel.NeoPixel:
        # Frames are already in the strip's colour order, so the library must not reorder them.
        return neopixel.NeoPixel(self._pin, length, auto_write=False, pixel_order="RGB")

"""LEDs through Adafruit's neopixel library, on CircuitPython or on Blinka."""

import neopixel
from neopixel_write import neopixel_write

from hexlife.light.strip import Frame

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
        self._pixels: neopixel.NeoPixel | None = None
        self._frame: Frame | None = None
        self._revision = 0
        self._colours: list[list[int]] = []  # each LED's; the frame changes them in place
        self._longer: bytearray | None = None

    def load(self, frame: Frame) -> None:
        if frame is not self._frame or frame.revision != self._revision:
            self._follow(frame)
        pixels, colours = self._pixels, self._colours
        if pixels is None:
            # Frames are already in the strip's colour order, so the library must not reorder them.
            order = "RGBW"[: len(colours[0])]
            pixels = neopixel.NeoPixel(self._pin, len(colours), auto_write=False, pixel_order=order)
            self._pixels = pixels
        if len(pixels) == len(colours):
            pixels[_ALL], self._longer = colours, None
        else:  # a test light beyond the map. A new NeoPixel would cost a Pi 5's driver its pin
            self._longer = bytearray()
            for colour in colours:
                self._longer.extend(bytes(colour))

    def send(self) -> None:
        if self._pixels is None:
            return
        if self._longer:
            neopixel_write(self._pixels.pin, self._longer)
        else:
            self._pixels.show()

    def release(self) -> None:
        if self._pixels is not None:
            self._pixels.deinit()

    def _follow(self, frame: Frame) -> None:
        self._frame, self._revision = frame, frame.revision
        if len(self._colours) != len(frame.paints):
            self._colours = [frame.colours[0]] * len(frame.paints)
        of_led, of_paint = self._colours, frame.colours
        led = 0
        for paint in frame.paints:
            of_led[led] = of_paint[paint]
            led += 1

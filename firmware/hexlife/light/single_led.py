"""Lighting one LED by its place on the strip, for `hexlife map` and `hexlife doctor`."""

from hexlife.light.strip import Frame, Strip
from hexlife.light.wiring import MOST_LEDS

_LASTS_MS = 300_000  # an abandoned test must not leave the wall dark
_LEVEL = 128
_LIT, _DARK = 0, 1


class SingleLed:
    def __init__(self, strip: Strip) -> None:
        self._strip = strip
        self._frame: Frame | None = None
        self._left_ms = 0

    def light(self, led: int, channels: tuple[int, ...]) -> None:
        """Channels count from 0 in the order that they are sent, whatever their colours."""
        strip = self._strip
        length = max(led + 1, len((self._frame or strip.frame).paints))
        self._frame = frame = Frame(length, 2, strip.channels)
        frame.paints[led] = _LIT
        for channel in channels:
            frame.colours[_LIT][channel] = min(_LEVEL, strip.budget // strip.channels)
        self._left_ms = _LASTS_MS

    def off(self) -> None:
        self._left_ms = 0

    def is_on(self) -> bool:
        return self._frame is not None

    def darken_any_strip(self) -> None:
        self.light(MOST_LEDS - 1, ())
        self.off()

    def frame(self, milliseconds: int) -> Frame | None:
        """What to show instead of the game. Its last frame is dark, for LEDs beyond the map."""
        frame = self._frame
        if frame:
            self._left_ms -= milliseconds
            if self._left_ms <= 0:
                frame.colours[_LIT][:] = frame.colours[_DARK]
                self._frame = None
        return frame

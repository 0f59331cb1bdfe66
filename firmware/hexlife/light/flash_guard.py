"""Keeping the wall from strobing, whatever the rule, the speed, the effect or the commands.

The usual limit for people with epilepsy is three flashes a second, where a flash is a rise and a
fall by a tenth of full light. This allows two rises a second, which no way of counting makes more
than three flashes. A further rise is held down until its time has come.
"""

from hexlife.light.curves import fraction
from hexlife.light.strip import Strip

_SWINGS_IN_FULL = 12  # a little under a tenth, and a little over a second, to be sure
_SECOND_MS = 1100
_ANY_LIGHT = 1 << 29


class FlashGuard:
    """It watches both the sum of the channels and how bright that looks, which is mostly green."""

    def __init__(self, strip: Strip) -> None:
        self._strip = strip
        full = min(strip.budget, 3 * 255 * len(strip.leds)) * strip.parts_of_step
        swing = full // _SWINGS_IN_FULL + 1
        self._summed, self._seen = _Rises(swing), _Rises(swing * (3 + 10 + 1) // 3)

    def steady(self, milliseconds: int) -> None:
        """Dim the frame that has just been drawn, if need be. The last was that long ago."""
        strip = self._strip
        summed, seen = self._summed, self._seen
        while strip.channel_sum > summed.most or strip.luminance > seen.most:
            share = min(
                fraction(summed.most, strip.channel_sum), fraction(seen.most, strip.luminance)
            )
            strip.dim(share - (share >> 5))  # a little more, since rounding can put some back
        summed.follow(strip.channel_sum, milliseconds)
        seen.follow(strip.luminance, milliseconds)


class _Rises:
    def __init__(self, swing: int) -> None:
        self.most = _ANY_LIGHT  # for the next frame
        self._swing = swing
        self._is_rising = True
        self._extreme = 0  # the most light since it began to rise, or the least since it fell
        self._next_in_ms = self._next_but_one_in_ms = 0

    def follow(self, light: int, milliseconds: int) -> None:
        if self._next_but_one_in_ms > 0:
            self._next_in_ms -= milliseconds
            self._next_but_one_in_ms -= milliseconds
        onward = light - self._extreme if self._is_rising else self._extreme - light
        if onward > 0:
            self._extreme = light
        elif -onward >= self._swing:
            self._extreme, self._is_rising = light, not self._is_rising
            if self._is_rising:
                self._next_in_ms, self._next_but_one_in_ms = self._next_but_one_in_ms, _SECOND_MS
        is_held = self._next_in_ms > 0 and not self._is_rising
        self.most = self._extreme + self._swing - 1 if is_held else _ANY_LIGHT

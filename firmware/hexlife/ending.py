"""The ending's choreography.

The survivors bleach to white. Rings of colour ripple out between them, the whole board floods,
and the light drains back into the centre. The acts stretch to fit the track; the ripples keep
their own pace, so a long track is never still.
"""

from hexlife.curves import BITS, ONE, ease, fraction, linear
from hexlife.paints import ALIVE, DEAD, RINGS, RIPPLE_COLOURS, Paints

_RIPPLE_MS = 1600
_RING_DELAY_MS = 240

# Each act's start and length, and how much later each ring follows, as shares of the ending.
_PERCENT = ONE // 100
_BLEACH_LENGTH = 18 * _PERCENT
_RIPPLES, _RIPPLES_LENGTH = 2 * _PERCENT, 14 * _PERCENT
_FLOOD, _FLOOD_LENGTH = 42 * _PERCENT, 24 * _PERCENT
_DRAIN, _DRAIN_LENGTH = 69 * _PERCENT, 15 * _PERCENT
_RING_DELAY = 4 * _PERCENT


def settling_ms(span: int) -> int:
    """How long the last generation has to finish its fade, before the choreography begins."""
    return min(500, span // 8)


def paint_ending(paints: Paints, age: int, span: int) -> None:
    gamma, white = paints.gamma, paints.white
    progress = fraction(age, span)
    bleach = ease(progress, _BLEACH_LENGTH)
    flood = ease(progress - _FLOOD, _FLOOD_LENGTH)
    for ring in range(RINGS):
        arrived = ease(progress - _RIPPLES - ring * _RING_DELAY, _RIPPLES_LENGTH)
        drained = ease(progress - _DRAIN - (RINGS - 1 - ring) * _RING_DELAY, _DRAIN_LENGTH)
        level = linear(ONE - drained, gamma)

        # A ripple takes its new colour in the trough, where none of it shows.
        time = age - ring * _RING_DELAY_MS
        trough = ease(abs(time % _RIPPLE_MS - _RIPPLE_MS // 2), _RIPPLE_MS // 2)
        colour = paints.ripples[time // _RIPPLE_MS % RIPPLE_COLOURS]
        ripple = linear(arrived * (ONE - trough) >> BITS, gamma) * level >> BITS

        flooded = (level - ripple // 2) * flood >> BITS
        paints.mix(DEAD + ring, colour, min(ripple, level - flooded), white, flooded)
        bleached = level * bleach >> BITS
        shimmer = ONE - (trough * (ONE - flood // 2) >> BITS + 1)
        paints.mix(
            ALIVE + ring, paints.tints[ring], level - bleached, white, bleached * shimmer >> BITS
        )

"""An ending in four acts.

The survivors bleach to white. Rings of colour ripple out between them, quicker and brighter,
until they run together and flood the board. White blooms from the centre at the music's height,
and then the light cools from the rim and drains back in. The acts stretch to fit the track; the
ripples keep their own pace, so a long track is never still.
"""

from hexlife.light.mixing import BITS, ONE, ease, fraction, linear
from hexlife.light.paints import ALIVE, BORN, DEAD, RINGS, RIPPLE_COLOURS, Paints
from hexlife.runtime import const

PHASE = "ending"

_RIPPLE_MS = const(1800)  # from one to the next; a long track has slower ones
_MOST_SLOWING_MS = const(1400)
_MOST_BLEACH_MS = const(4000)
_MOST_HURRY_MS = const(3000)  # how far the ripples run ahead by quickening

# Each act's start and length, and how much later each ring follows, as shares of the ending.
_PERCENT = ONE // 100
_HURRY, _HURRY_LENGTH = 28 * _PERCENT, 60 * _PERCENT
_FLOOD, _FLOOD_LENGTH = 26 * _PERCENT, 36 * _PERCENT
_BLOOM, _BLOOM_LENGTH, _BLOOM_DELAY = 50 * _PERCENT, 10 * _PERCENT, 3 * _PERCENT // 2
_DRAIN = _BLOOM + _BLOOM_LENGTH + (RINGS - 1) * _BLOOM_DELAY
_DRAIN_DELAY = 9 * _PERCENT // 2
_CENTRE_DRAIN = _DRAIN + (RINGS - 1) * _DRAIN_DELAY
_DRAIN_LENGTH = ONE - _CENTRE_DRAIN

_WAVE = BORN  # nothing is born in an ending, so these paints are free to mix the ripples in


def paint(paints: Paints, age: int, span: int) -> None:
    progress = fraction(age, span)
    bleach_ms = min(_MOST_BLEACH_MS, span // 6 + 1)
    bleach = ease(age, bleach_ms)
    flood = ease(progress - _FLOOD, _FLOOD_LENGTH)
    crest_height = ((ONE - flood) * ((3 * ONE + flood) >> 2)) >> BITS  # above the flood
    # White takes on some of a passing ripple's colour: less once the flood is nearly full.
    flood_cubed = (((flood * flood) >> BITS) * flood) >> BITS
    tinting = (ease(age - bleach_ms, bleach_ms) * ((7 * ONE - 4 * flood_cubed) >> 3)) >> BITS
    period = _RIPPLE_MS + min(_MOST_SLOWING_MS, span >> 6)
    hurry = ease(progress - _HURRY, _HURRY_LENGTH)
    time = age + ((min(_MOST_HURRY_MS, span // 3) * hurry) >> BITS)

    for ring in range(RINGS):
        crest = _mix_wave(paints, ring, time - ring * (period // 6), period)
        whiteness = ONE - ((crest * tinting) >> BITS)
        if progress >= _DRAIN:
            _paint_drain(paints, ring, progress - _CENTRE_DRAIN + ring * _DRAIN_DELAY, whiteness)
            continue
        level = linear(flood + ((crest_height * crest) >> BITS), paints.gamma)
        bloom = progress - _BLOOM - ring * _BLOOM_DELAY
        of_white = (level * whiteness) >> BITS if bloom > 0 else 0
        if bloom < _BLOOM_LENGTH:
            of_white = of_white * bloom // _BLOOM_LENGTH * bloom // _BLOOM_LENGTH
        wave = paints.mixed[_WAVE + ring]
        paints.mix(DEAD + ring, wave, level - of_white, paints.white, of_white)
        if tinting:
            paints.mix(ALIVE + ring, wave, ONE - whiteness, paints.white, whiteness)
        else:
            paints.mix(ALIVE + ring, paints.tints[ring], ONE - bleach, paints.white, bleach)


def _mix_wave(paints: Paints, ring: int, time: int, period: int) -> int:
    """From crest to crest, a ring turns from one colour to the next. Returns how near one it is."""
    since = (period >> 1) + (time if time > 0 else 0)  # it starts midway
    turned = ease(since % period, period)
    colour = since // period % RIPPLE_COLOURS
    ripples = paints.ripples
    paints.mix(_WAVE + ring, ripples[colour - 1], ONE - turned, ripples[colour], turned)
    from_trough = 2 * turned - ONE
    return (from_trough * from_trough) >> BITS


def _paint_drain(paints: Paints, ring: int, drained: int, whiteness: int) -> None:
    gone = fraction(drained, _DRAIN_LENGTH)
    left = ONE - gone
    level = linear(ONE - ((gone * gone) >> BITS), paints.gamma)
    # White leaves first, so the light goes out in colour and not in grey.
    of_white = (((level * left) >> BITS) * ((whiteness * left) >> BITS)) >> BITS
    paints.mix(DEAD + ring, paints.mixed[_WAVE + ring], level - of_white, paints.white, of_white)
    alive = paints.mixed[ALIVE + ring]
    alive[0], alive[1], alive[2] = paints.mixed[DEAD + ring]

"""What a scene says of the game's story, and the light that this adds to any living effect."""

from binascii import hexlify

from hexlife.light.curves import BITS, ONE, ease, fraction, linear
from hexlife.light.paints import ALIVE, BORN, DEAD, DYING, PAINTS, RINGS, Paints

FULL_DUSK = 100
_DUSK_LEVEL = ONE // 3  # how bright an empty cell then looks
_BLACK = [0, 0, 0]


class Story:
    def __init__(self, ages: bytearray) -> None:
        # For each cell, how many generations it had been as it is in `previous`, up to RINGS - 1.
        self.ages = ages  # empty unless the effect colours by age
        self.dusk_before = self.dusk = 0  # how near the end is, as this fade starts and finishes
        self.is_lap = False  # this is the board that the game has come round to

    def encode(self) -> str:
        ages = hexlify(self.ages).decode() or "-"
        return " %d %d %d %s" % (self.dusk_before, self.dusk, self.is_lap, ages)

    def paint(self, paints: Paints, age: int, span: int, is_last: bool) -> None:
        """Over the living effect. The last fade arrives at the picture that an ending opens on."""
        progress = fraction(age, span)
        settled = ease(progress, ONE) if is_last else 0
        dusk = (self.dusk_before * (ONE - progress) + self.dusk * progress) // FULL_DUSK
        if dusk:
            glow = linear((dusk * _DUSK_LEVEL) >> BITS, paints.gamma)
            paints.blend(0, PAINTS, paints.death, (glow * (ONE - settled)) >> BITS)
        if self.is_lap and not is_last:
            swell = min(ease(progress, ONE // 4), ease(ONE - progress, ONE * 3 // 4))
            _blend(paints, BORN, paints.white, swell)
            _blend(paints, ALIVE, paints.white, swell)
        if settled and self.ages:
            _blend(paints, DEAD, _BLACK, settled)
            _blend(paints, DYING, _BLACK, settled)
            _blend(paints, BORN, paints.tints[0], settled)
            _blend(paints, ALIVE, paints.tints[0], settled)


def _blend(paints: Paints, state: int, colour: list[int], amount: int) -> None:
    paints.blend(state, state + RINGS, colour, amount)

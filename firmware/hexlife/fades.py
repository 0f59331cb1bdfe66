"""The light of a living game. Births arrive pale and take colour; deaths cool to embers."""

from hexlife.curves import BITS, ONE, ease, linear
from hexlife.paints import ALIVE, BORN, DEAD, DYING, RINGS, Paints


def paint_fade(paints: Paints, progress: int) -> None:
    # The two levels cross near half light, so the wall does not pulse with each generation.
    remaining = ONE - progress
    rising = linear(ONE - (remaining * remaining >> BITS), paints.gamma)
    falling = linear(ONE - (progress * progress >> BITS), paints.gamma)
    pale = rising * ease(remaining, ONE) >> BITS
    ember = falling * ease(progress, ONE // 2) >> BITS
    for ring in range(RINGS):
        tint = paints.tints[ring]
        paints.mix(DEAD + ring, tint, 0, tint, 0)
        paints.mix(BORN + ring, tint, rising - pale, paints.birth, pale)
        paints.mix(DYING + ring, tint, falling - ember, paints.death, ember)
        paints.mix(ALIVE + ring, tint, ONE, tint, 0)

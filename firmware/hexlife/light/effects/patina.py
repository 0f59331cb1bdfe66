"""Colour by age. A cell moves along its palette for as long as it lasts."""

from hexlife.light.effects import bloom
from hexlife.light.mixing import ONE, ease, fraction
from hexlife.light.paints import ALIVE, BORN, RINGS, Paints

PHASE = "living"
AGE_STEP = 2


def paint(paints: Paints, age: int, span: int) -> None:
    bloom.paint(paints, age, span)
    older = ease(fraction(age, span), ONE)
    tints, newborn = paints.tints, paints.mixed[BORN]
    for shade in range(1, RINGS):
        paints.mix(BORN + shade, newborn, ONE, newborn, 0)
        paints.mix(ALIVE + shade - 1, tints[shade - 1], ONE - older, tints[shade], older)

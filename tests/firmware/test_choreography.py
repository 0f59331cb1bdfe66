"""What the eye asks of the fades, the ending and the palettes."""

from itertools import pairwise

import numpy as np
import pytest

from hexlife.light.effects import bloom, ripples
from hexlife.light.mixing import ONE
from hexlife.light.paints import ALIVE, BORN, DEAD, DYING, RINGS, Paints
from hexlife.scene import settling_ms
from hexlife.settings import PALETTES

SPANS = [2000, 9000, 156_000]


class StrictPaints(Paints):
    """Refuses weights that would overflow a colour."""

    def __init__(self, palette="spectrum", hue=0, gamma=2.2):
        super().__init__(gamma)
        self.choose(palette, hue)

    def mix(self, paint, first, some, second, more):
        assert some >= 0 and more >= 0 and some + more <= ONE
        super().mix(paint, first, some, second, more)

    def seen(self, *states):
        """As the eye sees them, from 0 to 1: [state][ring][channel]."""
        return (np.array([self.mixed[s : s + RINGS] for s in states]) / ONE) ** (1 / 2.2)


def fade(paints, steps=90):
    for step in range(steps + 1):
        bloom.paint(paints, step, steps)
        yield paints.seen(DEAD, BORN, DYING, ALIVE)


def ending(paints, span, every=10):
    """Every frame from the living game's last, of dead and of live cells."""
    bloom.paint(paints, 1, 1)
    yield paints.seen(DEAD, ALIVE)
    length = span - settling_ms(span)
    for age in [*range(0, length, every), length]:
        ripples.paint(paints, age, length)
        yield paints.seen(DEAD, ALIVE)


@pytest.mark.parametrize("palette", PALETTES)
def test_fades_join_up_and_births_differ_from_deaths(palette):
    for hue in range(0, 360, 30):
        frames = np.array(list(fade(StrictPaints(palette, hue))))
        dead, born, dying, alive = frames.swapaxes(0, 1)
        assert (born[0] == dead[0]).all() and (born[-1] == alive[-1]).all()
        assert (dying[0] == alive[0]).all() and (dying[-1] == dead[-1]).all()
        assert np.abs(np.diff(frames, axis=0)).max() < 0.06
        assert (born[45:].max(axis=2) > dying[45:].max(axis=2) + 0.15).all()
        assert (np.abs(dying[45] - alive[45]).max(axis=1) > 0.35).all()


@pytest.mark.parametrize("span", SPANS)
def test_the_ending_never_jumps_and_ends_dark(span):
    frames = np.array(list(ending(StrictPaints(hue=100), span)))
    assert (frames[0] == frames[1]).all() and not frames[-1].any()
    assert np.abs(np.diff(frames, axis=0)).max() < (0.15 if span < 3000 else 0.06)


@pytest.mark.parametrize("span", SPANS)
@pytest.mark.parametrize("palette", PALETTES)
def test_empty_and_full_boards_keep_moving(span, palette):
    frames = np.array(list(ending(StrictPaints(palette), span, every=250)))[1:]
    for start in range(0, len(frames) - 7, 2):
        two_seconds = frames[start : start + 8]
        assert (np.ptp(two_seconds, axis=0).max(axis=(1, 2)) > 0.03).all()


def test_the_light_swells_and_drains_with_the_music():
    frames = np.array(list(ending(StrictPaints(), 9000, every=100)))[1:, 0]
    light = (frames**2.2).sum(axis=(1, 2))
    assert 5.5 <= 0.5 + light.argmax() / 10 <= 6.5
    goes_out = [np.flatnonzero(frames[:, ring].max(axis=1))[-1] for ring in range(RINGS)]
    assert all(inner > outer for inner, outer in pairwise(goes_out))


@pytest.mark.parametrize("gamma", [1, 2.2, 3])
def test_weights_are_sound_for_any_gamma_and_length(gamma):
    paints = StrictPaints(gamma=gamma)
    assert np.max(list(fade(paints, 500))) <= 1
    for span in (1, 7, 500, 9000, 3_600_000):
        assert np.max(list(ending(paints, span, span // 300 + 1))) <= 1

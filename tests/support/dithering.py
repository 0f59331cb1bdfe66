"""Reading refreshes of dithered LEDs, and what must hold of them on any target."""

from dataclasses import replace

import numpy as np

from hexlife.light.strip import CHANNEL_MA, IDLE_MA
from support.recording import command

# Two neighbours, which survive under this rule and give birth to two more.
_ONE_FADE = ("pause", "speed 1", "rule B2/S0123456", "clear", "set 29 on", "set 30 on")
STEP_SECONDS, FADE_SECONDS = 0.6, 0.9
AMBER = {"palette": "amber", "palettes.amber.colours": ["#ffb060"]}  # whatever the hue


def one_fade(start):
    """Commands for a still picture, and STEP_SECONDS later for one generation that has births."""
    setting_up = [command(start + 0.03 * turn, text) for turn, text in enumerate(_ONE_FADE)]
    return [*setting_up, command(start + STEP_SECONDS, "step")]


def levels_of(run, start, stop=1e9, channels=3):
    """Indexed by refresh, LED and channel."""
    words = np.array([words for ms, words in run.frames if start * 1000 <= ms <= stop * 1000])
    return (words[..., None] >> (8 * np.arange(channels)[::-1])) & 255


def sums_of_four(levels):
    """What the eye sees, in quarters of a step: each run of four refreshes."""
    return levels[:-3] + levels[1:-2] + levels[2:-1] + levels[3:]


def milliamps(levels):
    """Of each refresh."""
    return levels.sum(axis=(1, 2)) * CHANNEL_MA / 255 + levels.shape[1] * IDLE_MA


def frames_drawn(run):
    """A chip's recording with the time of each new frame, in place of each refresh.

    A new frame moves DMA to the other set of four refreshes.
    """
    if not run.details["dma_starts"]:
        return run
    times, addresses = np.array(run.details["dma_starts"]).T
    buffers = np.unique(addresses)
    assert len(buffers) == 8
    is_new = np.diff(addresses >= buffers[4])
    return replace(run, frames=[[ms, None] for ms in times[1:][is_new]])

"""The sculpture's palettes, for boards that have no LEDs."""

from functools import lru_cache

import numpy as np

from hexlife.paints import RINGS
from hexlife.palettes import PALETTES, tint
from hexlife_host.web.pictures import Bytes

_SAMPLES = 17

# A block with one live cell must still show, and a half-full one should look nearly full.
LEVEL_OF_DENSITY = np.append(0, 72 + 183 * np.linspace(0, 1, 255) ** 0.3).astype(np.uint8)


@lru_cache(maxsize=1)
def wash(palette: str, hue: int, kind: str) -> Bytes:
    """A live cell's colour at evenly spaced places in the box, drifting from centre to rim."""
    across = (2 * np.arange(_SAMPLES) + 1) / _SAMPLES - 1
    z, y, x = np.meshgrid(across if kind == "cube" else [0], across, across, indexing="ij")
    if kind == "hex":
        outward = np.sqrt(x * x + y * y - x * y)
    else:
        outward = np.sqrt((x * x + y * y + z * z) / (2 if kind == "cube" else 1.4))
    colours = np.full((*outward.shape, 4), 255, np.uint8)
    for channel in range(3):
        rings = [tint(palette, hue, ring, channel) for ring in range(RINGS)]
        colours[..., channel] = np.interp(outward, np.linspace(0, 1, RINGS), rings)
    return colours


def swatches() -> dict[str, list[list[int]]]:
    """A few colours that stand for each palette."""
    samples = [(72 * ring, ring) for ring in range(RINGS)]
    return {
        name: [[tint(name, hue, ring, channel) for channel in range(3)] for hue, ring in samples]
        for name in PALETTES
    }

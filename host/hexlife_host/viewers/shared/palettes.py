"""The palettes that a viewer offers: hexlife's, and then the owner's."""

from collections.abc import Mapping
from typing import Any

from hexlife.light.paints import RINGS, OwnPalette, tint
from hexlife.settings import PALETTES
from hexlife_host.viewers.shared.led_colours import Colour

OwnPalettes = Mapping[str, dict[str, Any]]  # as the settings and the status have them


def palette_names(own: OwnPalettes) -> list[str]:
    return [*PALETTES, *sorted(own)]


def ring_colour(name: str, own: OwnPalettes, hue: int, ring: int) -> Colour:
    if name in own:
        red, green, blue = (OwnPalette(own[name]).tint(hue, ring, channel) for channel in range(3))
    else:
        red, green, blue = (tint(name, hue, ring, channel) for channel in range(3))
    return red, green, blue


def swatch(name: str, own: OwnPalettes) -> list[Colour]:
    """A few colours that stand for a palette. None for one that only newer firmware knows."""
    if name in own:
        listed = (bytes.fromhex(colour[1:]) for colour in own[name]["colours"])
        return [(red, green, blue) for red, green, blue in listed]
    if name not in PALETTES:
        return []
    return [ring_colour(name, own, 360 * ring // RINGS, ring) for ring in range(RINGS)]

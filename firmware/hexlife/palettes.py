"""The colours that games are given."""

# first hue, range of hues over games, hue change from centre to rim (degrees), saturation (%),
# the colour that a birth passes through, the colour that a death passes through
PALETTES = {
    "spectrum": (0, 360, 56, 92, (200, 200, 200), (255, 48, 8)),
    "ember": (18, 26, -24, 96, (230, 215, 150), (170, 0, 40)),
    "ocean": (160, 50, 48, 90, (190, 215, 215), (110, 20, 255)),
    "forest": (70, 60, 44, 88, (220, 220, 150), (255, 96, 0)),
    "candle": (30, 10, -6, 48, (220, 220, 220), (255, 80, 0)),
    "ancestor": (0, 360, 0, 100, (0, 255, 0), (255, 0, 0)),
}


def tint(palette: str, hue: int, ring: int, channel: int) -> int:
    """A live cell's red (0), green (1) or blue (2), to the eye. Rings count from 0 to 4 outward."""
    first, spread, drift, saturation, _, _ = PALETTES[palette]
    degrees = first + hue % 360 * spread // 360 + ring * drift // 4
    distance = abs((degrees - 120 * channel + 180) % 360 - 180)
    return 255 - 255 * saturation * min(60, max(0, distance - 60)) // 6000

"""The colours that games are given."""

# first hue, range of hues over games, hue change from centre to rim (degrees), saturation (%),
# the colour that a birth passes through, the colour that a death passes through
PALETTES = {
    "spectrum": (0, 360, 56, 92, (255, 255, 255), (255, 48, 8)),
    "ember": (18, 26, -24, 96, (255, 240, 170), (170, 0, 40)),
    "ocean": (160, 50, 48, 90, (225, 255, 255), (110, 20, 255)),
    "forest": (70, 60, 44, 88, (255, 255, 170), (255, 96, 0)),
    "candle": (30, 10, -6, 48, (255, 255, 255), (255, 80, 0)),
    "ancestor": (0, 360, 0, 100, (0, 255, 0), (255, 0, 0)),
}


def tint(palette: str, hue: int, ring: int) -> tuple[int, int, int]:
    """A live cell's red, green and blue, as the eye sees them. Ring 0 is the centre, 4 the rim."""
    first, spread, drift, saturation, _, _ = PALETTES[palette]
    degrees = first + hue * spread // 360 + ring * drift // 4

    def channel(peak: int) -> int:
        distance = abs((degrees - peak + 180) % 360 - 180)
        return 255 - 255 * saturation * min(60, max(0, distance - 60)) // 6000

    return channel(0), channel(120), channel(240)

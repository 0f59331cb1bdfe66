"""WLED's ledmap.json: the LED at each place of a matrix, row by row, with -1 for a gap.

Its 2d-gaps.json has 1 for an LED, 0 for one that stays dark and -1 for none, in the same order.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from hexlife import InputError, Shape
from hexlife.light.strip import MOST_LEDS
from hexlife.light.wiring import NO_LED, wired_rows
from hexlife.settings import Settings
from hexlife_host.common.files import read_text
from hexlife_host.diagnose.wled_text import WledText

MOST_BYTES = 1024 * 1024
_LARGEST_RADIUS = 17  # of a sculpture
_WLED_GAP = 0xFFFF  # as well as any negative number
_EXAMPLE = '{"width": 2, "height": 2, "map": [0, 1, 3, 2]}'


@dataclass(frozen=True)
class WledMap:
    """`width` is 0 for a map that states no size. `notice` says what had to be assumed."""

    path: Path
    leds: list[int]
    width: int
    notice: str = ""

    @classmethod
    def read(cls, path: Path, settings: Settings) -> "WledMap":
        """A gap file has neither a size nor a wiring, so it takes those of the settings."""
        text = WledText(read_text(path, MOST_BYTES))
        try:
            if (gaps := text.bare_list()) and set(gaps) <= {-1, 0, 1}:
                return cls._from_gaps(path, gaps, settings)
            return cls._from_map(path, text)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @classmethod
    def _from_map(cls, path: Path, text: WledText) -> "WledMap":
        leds, width, height = text.list_at("map"), text.number("width"), text.number("height")
        if not leds:
            raise InputError(f'there is no "map" in it, as there is in {_EXAMPLE}')
        if width or height:
            width, height = width or len(leds) // height, height or len(leds) // width
            if min(width, height) < 1 or len(leds) < width * height:
                raise InputError(f"its {len(leds)} entries do not fill its width and height")
            leds = leds[: width * height]  # any more are a strip that follows the matrix
        return cls(path, [led if 0 <= led < _WLED_GAP else NO_LED for led in leds], width)

    @classmethod
    def _from_gaps(cls, path: Path, gaps: list[int], settings: Settings) -> "WledMap":
        shape = Shape(settings.shape)
        if shape.kind != "grid" or shape.cells != len(gaps) or settings.led_map:
            raise InputError(
                "this is WLED's gap file, which has neither the panel's size nor its wiring. In "
                f'the settings, put shape = "grid:WxH" for its {len(gaps)} places and the '
                "led_layout of the panel, with no led_map. Or run `hexlife map`, which asks"
            )
        leds, along_the_strip = [NO_LED] * shape.cells, count()
        for cell in chain.from_iterable(wired_rows(shape, settings)):
            if gaps[cell] >= 0:
                led = next(along_the_strip)
                leds[cell] = led if gaps[cell] else NO_LED
        notice = (
            "A gap file has no wiring, so that is taken from the settings: led_layout = "
            f'"{settings.led_layout}", led_mirror = {str(settings.led_mirror).lower()}, '
            f"led_rotation = {settings.led_rotation}."
        )
        return cls(path, leds, shape.width, notice)

    def __post_init__(self) -> None:
        uses = Counter(_lit(self.leds))
        if not uses:
            raise InputError("it gives no cell an LED")
        if repeated := [led for led, times in uses.items() if times > 1]:
            raise InputError(f"it gives LED {repeated[0]} to more than one cell")
        if max(uses) >= MOST_LEDS:
            raise InputError(f"it has LED {max(uses)}, and they go from 0 to {MOST_LEDS - 1}")

    def likeliest_shape(self) -> Shape | None:
        for hexagon in (Shape(f"hex:{radius}") for radius in range(1, _LARGEST_RADIUS + 1)):
            if self._lit_on(hexagon):
                return hexagon
        return Shape(f"grid:{self.width}x{len(self._rows)}") if self.width else None

    def wiring_on(self, shape: Shape) -> dict[str, object]:
        """The settings that describe it. None removes a setting."""
        has_every_cell = len(self.leds) == shape.cells and self.width in (0, shape.width)
        leds = self.leds if has_every_cell else self._lit_on(shape)
        if not leds:
            likely = self.likeliest_shape()
            advice = f'shape = "{likely}"' if likely else f"a shape of {len(self.leds)} cells"
            raise InputError(
                f"{self.path} does not fit {shape}: first set {advice} in the settings, and "
                "delete any [[games]] there"
            )
        return {"led_layout": "list", "led_map": leds, "leds_per_cell": None}

    @property
    def _rows(self) -> list[list[int]]:
        width = self.width or len(self.leds)
        return [self.leds[start : start + width] for start in range(0, len(self.leds), width)]

    def _lit_on(self, shape: Shape) -> list[int] | None:
        """If, without its gaps, it has the shape's rows. So a hexagon may be spaced in any way."""
        lengths = [len(shape.columns(y)) for y in range(shape.height)] * shape.depth
        counts = [count for row in self._rows if (count := len(_lit(row)))]
        return _lit(self.leds) if counts == (lengths if self.width else [shape.cells]) else None


def _lit(leds: list[int]) -> list[int]:
    return [led for led in leds if led != NO_LED]

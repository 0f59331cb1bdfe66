"""The usual ways to wire a strip, and which of them fit what has been seen so far."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from math import log

from hexlife import Shape
from hexlife.light.strip import MOST_LEDS
from hexlife.light.wiring import place_rows, turn_degrees, wired_rows
from hexlife.settings import Settings

Sightings = dict[int, int | None]  # LED: the cell that it lit, or None if it lit none
_MOST_FIRST, _MOST_SKIP, _MOST_GAP = 4, 3, 6


@dataclass(frozen=True)
class Wiring:
    values: dict[str, object]
    leds: list[int]  # the first in each cell
    cell_of: dict[int, int]
    likelihood: float
    spare_after_every_cell: int


def usual_wirings(shape: Shape, per_cell: int = 1) -> list[Wiring]:
    """The plainest first, and each different map only once."""
    layouts = ["serpentine", "rows"] + ["snake"] * (shape.depth > 1)
    ways = [
        {"led_layout": layout, "led_rotation": rotation, "led_mirror": mirror}
        for layout, rotation, mirror in product(
            layouts, range(0, 360, turn_degrees(shape)), (False, True)
        )
    ]
    rows = [wired_rows(shape, Settings(way)) for way in ways]
    spacings = product(range(_MOST_FIRST + 1), range(_MOST_SKIP + 1), range(_MOST_GAP + 1))
    wirings: dict[tuple[int, ...], Wiring] = {}
    for first, skip, gap in sorted(spacings, key=sum):
        spacing = {"led_first": first, "led_skip": skip, "led_row_gap": gap}
        spacing |= {"leds_per_cell": per_cell} if per_cell > 1 else {}
        for way, wired in zip(ways, rows, strict=True):
            leds = place_rows(wired, first, skip + per_cell - 1, gap + per_cell - 1)
            if max(leds) + per_cell <= MOST_LEDS and tuple(leds) not in wirings:
                cell_of = {led + n: cell for cell, led in enumerate(leds) for n in range(per_cell)}
                likelihood = 0.4 ** (first + skip + gap)
                wirings[tuple(leds)] = Wiring(
                    way | spacing, leds, cell_of, likelihood, min(skip, gap)
                )
    return list(wirings.values())


def fitting(wirings: list[Wiring], seen: Sightings) -> list[Wiring]:
    return [w for w in wirings if all(w.cell_of.get(led) == cell for led, cell in seen.items())]


def most_telling_led(wirings: list[Wiring]) -> int:
    """The LED whose whereabouts best separate the wirings that remain."""

    def surprise(led: int) -> float:
        shares: dict[int | None, float] = defaultdict(float)
        for wiring in wirings:
            shares[wiring.cell_of.get(led)] += wiring.likelihood
        total = sum(shares.values())
        return -sum(share * log(share / total) for share in shares.values())

    # Every wiring's strip reaches this far, so nobody is asked about LEDs that are not there.
    return max(range(min(max(wiring.leds) for wiring in wirings) + 1), key=surprise)

"""Dividing the honeycomb into tiles that fit the bed, and choosing where clips join them."""

import cmath
import math
from collections.abc import Iterator
from itertools import combinations

from hexlife_kit.bed import fitting_turn
from hexlife_kit.layout import POST, WALL, Layout, cell_corners, turn

Tiles = list[list[int]]


def tiles(layout: Layout) -> Tiles | None:
    """The cells of each tile, for the fewest tiles that fit."""
    reach = [cell_corners(centre, layout.pitch + WALL) for centre in layout.centres]
    for cell, boss in layout.bosses().items():
        reach[cell] += cell_corners(boss, POST)

    def fits(tile: list[int]) -> bool:
        points = [point for cell in tile for point in reach[cell]]
        return fitting_turn(points, layout.spec.bed) is not None

    for division in sorted(_divisions(layout), key=len):
        if all(map(fits, division)):
            return sorted(division)
    return None


def _divisions(layout: Layout) -> Iterator[Tiles]:
    for sectors in (1, 2, 3, 4, 6):
        # The small turn keeps every cell but the middle one off the dividing lines.
        angles = [cmath.phase(centre * turn(1)) % math.tau for centre in layout.centres]
        yield _grouped([(int(angle / math.tau * sectors), 0) for angle in angles])
    rows = [sorted(strip.cells) for strip in layout.strips]
    for bands in range(2, len(rows) + 1):
        for columns in range(1, len(rows) + 1):
            yield _grouped(
                [
                    (number * bands // len(rows), int((place + 0.5) * columns / len(row)))
                    for number, row in enumerate(rows)
                    for place in range(len(row))
                ]
            )


def _grouped(keys: list[tuple[int, int]]) -> Tiles:
    return [[cell for cell, key in enumerate(keys) if key == tile] for tile in sorted(set(keys))]


def clip_walls(layout: Layout, division: Tiles) -> list[tuple[int, int]]:
    """The pairs of cells whose shared wall takes a clip: one near each end of every seam."""
    chosen = []
    for one, other in combinations(division, 2):
        # A wall between two cells of one row has the strip under it.
        seam = [
            (cell, neighbour)
            for cell in one
            for neighbour in layout.neighbours[cell]
            if neighbour in other and layout.centres[cell].imag != layout.centres[neighbour].imag
        ]
        if len(seam) > 2:
            seam = list(max(combinations(seam, 2), key=lambda walls: _apart(layout, *walls)))
        chosen += seam
    return chosen


def _apart(layout: Layout, one: tuple[int, int], other: tuple[int, int]) -> float:
    return round(
        abs(sum(layout.centres[a] - layout.centres[b] for a, b in zip(one, other, strict=True))), 3
    )

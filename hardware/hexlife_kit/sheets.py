"""Outlines of the flat parts, for a laser or a saw."""

import io
from dataclasses import dataclass

from ezdxf import units
from ezdxf.filemanagement import new

from hexlife_kit.paper import Paper


@dataclass(frozen=True)
class Hole:
    purpose: str
    at: complex
    diameter: float


@dataclass(frozen=True)
class Sheet:
    name: str
    corners: list[complex]
    holes: list[Hole]

    @property
    def width(self) -> float:
        return 2 * max(corner.real for corner in self.corners)

    @property
    def height(self) -> float:
        return 2 * max(corner.imag for corner in self.corners)

    def svg(self) -> bytes:
        paper = Paper(self.width + 2, self.height + 2)
        paper.shape(self.corners, "red", 0.1)
        for hole in self.holes:
            paper.circle(hole.at, hole.diameter, "red", 0.1)
        return paper.svg()

    def dxf(self) -> bytes:
        document = new("R2000", units=units.MM)
        space = document.modelspace()
        space.add_lwpolyline([_xy(corner) for corner in self.corners], close=True)
        for hole in self.holes:
            space.add_circle(_xy(hole.at), hole.diameter / 2)
        text = io.StringIO()
        document.write(text)
        return document.encode(text.getvalue())


def _xy(point: complex) -> tuple[float, float]:
    return round(point.real, 3), round(point.imag, 3)

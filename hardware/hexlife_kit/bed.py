"""Fitting things on the printer's bed."""

from collections.abc import Sequence

import numpy as np
from manifold3d import Manifold

from hexlife_kit.solids import moved, outline_points
from hexlife_kit.spec import Bed

MARGIN = 5  # left free at each edge, for a skirt or brim
# Square to the bed if that will do, and otherwise at a slant.
_DEGREES = np.array(sorted(range(0, 180, 5), key=lambda degrees: degrees % 90 != 0))


def fitting_turn(points: Sequence[complex], bed: Bed) -> int | None:
    """An angle at which the points fit on the bed, if there is one."""
    turned = np.outer(np.exp(1j * np.radians(_DEGREES)), points)
    fits = (np.ptp(turned.real, axis=1) <= bed.width - 2 * MARGIN) & (
        np.ptp(turned.imag, axis=1) <= bed.depth - 2 * MARGIN
    )
    return int(_DEGREES[fits][0]) if fits.any() else None


def footprint(solid: Manifold) -> list[complex]:
    return outline_points(solid.project().hull())[0]


def on_bed(solid: Manifold, bed: Bed) -> Manifold:
    """Turned to fit, and standing at the middle of the bed."""
    degrees = fitting_turn(footprint(solid), bed)
    assert degrees is not None, "limits.py refuses such a bed"
    turned = moved(solid, 0, degrees)
    left, near, bottom, right, far, _ = turned.bounding_box()
    return moved(turned, complex(bed.width - left - right, bed.depth - near - far) / 2, z=-bottom)

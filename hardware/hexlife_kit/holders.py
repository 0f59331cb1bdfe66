"""What sticks to the rear of the back plate: the circuit board's tray and the speaker's cup.

Foam tape holds them, because a screw hole here would let light into a cell.
"""

from manifold3d import Manifold

from hexlife_kit.layout import Layout
from hexlife_kit.solids import (
    Part,
    disc,
    face_down,
    merged,
    moved,
    prism,
    rectangle,
    teardrop,
    upright,
)

BOARD = (90, 70)  # a common size of perforated board
BOARD_AT, SPEAKER_AT = -18j, 47j
BOARD_LEDGE = 9.0
CUP_LEDGE = 22.0
_SKIN = 1.7


def _tray(layout: Layout) -> Manifold:
    """Two rails to rest the board on, pierced for the cable ties that hold it down."""
    width, height = (side + 2 * layout.spec.clearances.pocket for side in BOARD)
    outside = rectangle(0, width + 2 * _SKIN, height + 2 * _SKIN)
    cuts = [
        prism(rectangle(0, width, height), BOARD_LEDGE, 20),
        prism(rectangle(0, width, height - 4), 1.2, 20),
        prism(rectangle(0, 2 * width, height - 16), 1.2, 20),  # open ends, for plugs and wires
        upright(merged(teardrop(x + 4j, 4) for x in (-35, 35)), -height, height),
    ]
    tray = prism(outside, 0, BOARD_LEDGE + 2)
    for cut in cuts:
        tray -= cut
    return tray


def _cup(layout: Layout) -> Manifold:
    """Closes the speaker's back, without which a small cone has no bass at all."""
    seat = layout.spec.sizes.speaker + 2 * layout.spec.clearances.pocket
    cup = prism(disc(0, seat + 2 * _SKIN), 0, CUP_LEDGE + 3)
    hollow = prism(disc(0, seat - 3), 1.2, 30) + prism(disc(0, seat), CUP_LEDGE, 30)
    return cup - hollow - upright(teardrop(5j, 4), -seat, 0)


def on_rear(layout: Layout, solid: Manifold, at: complex) -> Manifold:
    """Something drawn standing on the back plate's rear, put in its place."""
    return moved(face_down(solid), at, z=-layout.spec.sizes.back_plate)


def holder_parts(layout: Layout) -> list[Part]:
    tray, cup = _tray(layout), _cup(layout)
    return [
        Part("tray", "Holds the circuit board", tray, [on_rear(layout, tray, BOARD_AT)]),
        Part(
            "speaker-cup", "Holds the Pico build's speaker", cup, [on_rear(layout, cup, SPEAKER_AT)]
        ),
    ]

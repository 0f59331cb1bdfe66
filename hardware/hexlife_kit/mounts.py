"""What fixes to the shelf: brackets for the back plate, and three feet against the wall.

Each is drawn as it prints, with the shelf's inner face at y = 0 and the part below that line.
The feet hold the shelf off the wall, which lets cables and sound out and a finger in.
"""

from manifold3d import CrossSection, Manifold

from hexlife_kit.frame import front
from hexlife_kit.layout import POST, ROOT3, SCREW_HOLE, Layout, turn
from hexlife_kit.solids import (
    Part,
    disc,
    face_down,
    merged,
    moved,
    polygon,
    prism,
    rectangle,
    teardrop,
    union,
    upright,
)

WALL_GAP = 22.0
JACK_HOLE = 8.2
BUTTON_HOLE = 7.2
_FLANGE = 4.0  # leaves 6 mm of each screw for the wood
_BRACKET_HEIGHT = 20.0
_BRACKET_PILOT = -5.5j  # so that the screw's head stays outside the wires' path
_BRACKET_SIDES = (60, 120, 240, 300)  # the top has the hangers, and the bottom the panel
_FOOT_OVERLAP = 14.0
_BAY = 30.0  # behind the back plate, for the electronics


def least_shelf_depth(layout: Layout) -> float:
    return front(layout) + layout.spec.sizes.back_plate + _BAY


def bracket_holes(layout: Layout) -> list[complex]:
    return [(0.5j * layout.shelf + _BRACKET_PILOT) * turn(side) for side in _BRACKET_SIDES]


def hanger_spacing(layout: Layout) -> int:
    return round(layout.shelf / ROOT3 * 0.06) * 10


def _bracket(layout: Layout) -> Manifold:
    reach = abs(_BRACKET_PILOT) + POST / 2
    block = prism(rectangle(-0.5j * reach, 20, reach), 0, 10)
    flange = upright(rectangle(0.5j * _BRACKET_HEIGHT, 20, _BRACKET_HEIGHT), -_FLANGE, 0)
    pilot = prism(disc(_BRACKET_PILOT, layout.spec.sizes.pilot), -1, 11)
    return block + flange - pilot - upright(teardrop(15j, SCREW_HOLE), -_FLANGE - 1, 1)


def _foot(width: float, reach: float, holes: list[CrossSection]) -> Manifold:
    """A sole against the wall, and a braced flange that reaches into the shelf."""
    height = WALL_GAP + _FOOT_OVERLAP
    screws = [
        teardrop(complex(side * (width / 2 - 8), WALL_GAP + 8), SCREW_HOLE) for side in (-1, 1)
    ]
    flange = rectangle(0.5j * height, width, height) - merged(screws + holes)
    brace = upright(polygon([0, -reach, -reach + 3j, height * 1j]), -1.25, 1.25).rotate((0, 0, 90))
    return union(
        [
            upright(flange, -_FLANGE, 0),
            prism(rectangle(-0.5j * reach, width, reach), 0, 3),
            *(moved(brace, side * (width / 2 - 1.75) - 0.5j) for side in (-1, 1)),
        ]
    )


def _hanger() -> Manifold:
    keyhole = disc(-22j, 9.5) + (disc(-22j, 4.5) + disc(-11j, 4.5)).hull()
    return _foot(32, 31, []) - prism(keyhole, -1, 4)


def _panel() -> Manifold:
    # The third opening passes a USB plug, and a 3.5 mm plug for a powered speaker.
    cables = polygon([14 + 5j, 28 + 5j, 14 + 14j, 28 + 14j, 21 + 21.5j])
    return _foot(68, 10, [teardrop(-20 + 12j, JACK_HOLE), teardrop(12j, BUTTON_HOLE), cables])


def mount_parts(layout: Layout) -> list[Part]:
    top = 0.5j * layout.shelf
    behind_plate = -layout.spec.sizes.back_plate
    wall = behind_plate - _BAY - WALL_GAP
    bracket, hanger, panel = _bracket(layout), _hanger(), _panel()
    brackets = [
        moved(face_down(bracket), top * turn(side), side, behind_plate) for side in _BRACKET_SIDES
    ]
    hangers = [moved(hanger, top + side * hanger_spacing(layout) / 2, z=wall) for side in (-1, 1)]
    return [
        Part("bracket", "Holds the back plate in the shelf", bracket, brackets),
        Part("hanger", "Hangs the shelf on a screw in the wall", hanger, hangers),
        Part(
            "panel", "Holds the power jack and the button", panel, [moved(panel, -top, 180, wall)]
        ),
    ]

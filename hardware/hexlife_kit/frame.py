"""The frame: it covers the border, and its posts clamp the diffuser to the honeycomb."""

from manifold3d import CrossSection, JoinType

from hexlife_kit.baffle import cells_shape
from hexlife_kit.bed import fitting_turn
from hexlife_kit.layout import (
    POST,
    ROOT3,
    SCREW_LENGTH,
    SHAPE,
    WALL,
    Layout,
    shelf_corners,
    turn,
)
from hexlife_kit.solids import (
    Part,
    disc,
    face_down,
    merged,
    moved,
    outline_points,
    polygon,
    prism,
    union,
)

FACE = 2.0
_SKIRT_DEPTH = 6.0
_SKIRT_WALL = 1.7
_GRIP = 0.2  # the posts are this much short, so that the screws squeeze the diffuser


def front(layout: Layout) -> float:
    return layout.depth + layout.spec.sizes.diffuser + FACE


def pieces_a_side(layout: Layout) -> int | None:
    """The fewest pieces of each side that fit the bed."""
    for pieces in (1, 2, 3):
        hulls = (outline_points(face.hull())[0] for face in _faces(layout, pieces))
        if all(fitting_turn(hull, layout.spec.bed) is not None for hull in hulls):
            return pieces
    return None


def _along_top(across: float, share: float) -> complex:
    """A point on the top side of a hexagon, from 0 at the left corner to 1 at the right."""
    return across * complex((share - 0.5) / ROOT3, 0.5)


def _faces(layout: Layout, pieces: int) -> list[CrossSection]:
    """The top side's pieces, cut along lines from the centre."""
    # Half of the rim's wall is left showing, as much as each inner cell has of its own walls.
    ring = polygon(shelf_corners(layout.plate)) - cells_shape(layout, range(SHAPE.cells), 0.02)
    wedges = (
        polygon([0, *(_along_top(2 * layout.plate, edge / pieces) for edge in (piece, piece + 1))])
        for piece in range(pieces)
    )
    seam = layout.spec.clearances.seam
    return [ring ^ wedge.offset(-seam / 2, JoinType.Miter) for wedge in wedges]


def _posts(layout: Layout, piece: int, pieces: int) -> list[complex]:
    return [_along_top(layout.post_ring, (piece + share) / pieces) for share in (0.2, 0.8)]


def post_holes(layout: Layout, pieces: int) -> list[complex]:
    top = [post for piece in range(pieces) for post in _posts(layout, piece, pieces)]
    return [post * turn(60 * side) for side in range(6) for post in top]


def frame_parts(layout: Layout, pieces: int) -> list[Part]:
    top = front(layout)
    under = top - FACE
    inside_skirt = polygon(shelf_corners(layout.plate - 2 * _SKIRT_WALL))
    parts = []
    for piece, face in enumerate(_faces(layout, pieces)):
        posts = _posts(layout, piece, pieces)
        body = union(
            [
                prism(face, under - _SKIRT_DEPTH, top)
                - prism(inside_skirt, under - _SKIRT_DEPTH - 1, under),
                prism(merged(disc(post, POST) for post in posts), _GRIP, under + WALL / 2),
            ]
        )
        pilots = merged(disc(post, layout.spec.sizes.pilot) for post in posts)
        solid = body - prism(pilots, -1, SCREW_LENGTH)
        name = "frame" if pieces == 1 else f"frame-{piece + 1}"
        purpose = "Covers the border and holds the diffuser"
        if pieces > 1:
            purpose += f": piece {piece + 1} of each side, counting clockwise from the front"
        placed = [moved(solid, 0, 60 * side) for side in range(6)]
        parts.append(Part(name, purpose, face_down(solid), placed))
    return parts

"""A whole kit: the parts to print and the sheets to cut."""

from hexlife_kit import limits
from hexlife_kit.baffle import baffle_parts, test_tile
from hexlife_kit.frame import frame_parts, pieces_a_side, post_holes
from hexlife_kit.holders import holder_parts
from hexlife_kit.layout import FEED_HOLE, SCREW_HOLE, Layout, shelf_corners
from hexlife_kit.mounts import bracket_holes, mount_parts
from hexlife_kit.sheets import Hole, Sheet
from hexlife_kit.spec import Spec
from hexlife_kit.tiling import tiles


class Kit:
    def __init__(self, spec: Spec) -> None:
        limits.check(spec)
        self.spec = spec
        self.layout = layout = Layout(spec)
        division, pieces = tiles(layout), pieces_a_side(layout)
        assert division and pieces, "limits.py refuses such a bed"
        self.tiles = division
        self.parts = [
            test_tile(layout),
            *baffle_parts(layout, division),
            *frame_parts(layout, pieces),
            *mount_parts(layout),
            *holder_parts(layout),
        ]
        holes = [
            *(Hole("tile", at, SCREW_HOLE) for at in layout.bosses().values()),
            *(Hole("frame", at, SCREW_HOLE) for at in post_holes(layout, pieces)),
            *(Hole("bracket", at, SCREW_HOLE) for at in bracket_holes(layout)),
            *(Hole("wires", at, FEED_HOLE) for at in layout.feed_holes()),
        ]
        self.back_plate = Sheet("back-plate", shelf_corners(layout.plate), holes)
        self.diffuser = Sheet("diffuser", shelf_corners(layout.diffuser), [])

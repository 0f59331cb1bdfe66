"""Boards as `hexlife run` draws them, with a space between cells, rewritten as .cells."""

import re
from itertools import groupby, zip_longest

from hexlife import InputError, Shape
from hexlife_host.patterns.pasting import may_hold_cells

_LONGEST = 100_000  # characters: many times the largest drawing
_ROW = re.compile(r" *+[#.](?: ++[#.])*+ *+")
_ANY_MARKS = re.compile(r" *+[^ !](?: ++\S)++ *+")
_OTHER_FORM = re.compile(r"x *=|[#.][#. ]*$", re.I)  # RLE's header, or a row with no spaces
_LAYER_GAP = "    "
_TITLE = re.compile(
    r"((?:hex|grid|cube):[0-9x]++), (dead|wrapping) edges, (B[-0-9,]*+/S(?:,?[-0-9])*+)"
)
_PART_SHOWN = re.compile(
    r"Shown: x (\d{1,6}) to \d++, y (\d{1,6}) to \d++(?:, z (\d{1,6}) to \d++)?"
)

Layer = list[str]


def drawing_as_cells(text: str) -> str:
    """Any other text comes back as it is."""
    if len(text) > _LONGEST:
        return text
    lines, title = text.split("\n"), _TITLE.search(text)
    rows = [line for line in lines if _ROW.fullmatch(line)]
    others = (line.strip() for line in lines if not _ROW.fullmatch(line))
    is_spaced = any(" " in row.strip() for row in rows)
    has_other_cells = any(
        may_hold_cells(line) or _OTHER_FORM.match(line) for line in others if line[:1] != "!"
    )
    if has_other_cells or not rows or not (is_spaced or title):
        return text
    _refuse_broken_rows(lines)
    shape = Shape(title[1]) if title else None
    if hexagon := _hexagon([_cells(row) for row in rows]):
        shape, layers = shape or Shape(f"hex:{len(rows) // 2}"), [hexagon]
    else:
        layers = _layers(lines)
    part = _PART_SHOWN.search(text)
    is_right_kind = bool(hexagon) == bool(shape and shape.radius)
    if not (is_right_kind and _are_those_of(shape, layers, is_part=bool(part))):
        raise InputError(
            f"the drawing's rows do not make {shape or 'a hexagon, a grid or a cube'}: "
            "check that it is whole, with a . for each dead cell and no blank lines added"
        )
    statements = [f"!hexlife shape={shape}"] if shape else []
    if title:
        statements[0] += f" wrap={title[2] == 'wrapping'} rule={title[3]}"
    if shape and part:
        sides = zip(part.groups("0"), (shape.width, shape.height, shape.depth), strict=True)
        statements.append("#CXRLE Pos=" + ",".join(str(int(at) - side // 2) for at, side in sides))
    comments = [line for line in lines if line.lstrip().startswith("!")]
    return "\n".join(["", *comments, *statements, "\n/\n".join(map("\n".join, layers)), ""])


def _cells(row: str) -> str:
    return row.replace(" ", "").replace("#", "O")


def _refuse_broken_rows(lines: list[str]) -> None:
    for number, line in enumerate(lines):
        if _ANY_MARKS.fullmatch(line) and not _ROW.fullmatch(line):
            raise InputError(
                f"line {number}: a drawing has # for alive and . for dead, with spaces between"
            )


def _hexagon(rows: list[str]) -> Layer | None:
    """On Golly's square, if the rows have a hexagon's lengths. Pasting may lose their indents."""
    radius = len(rows) // 2
    lengths = [2 * radius + 1 - abs(y) for y in range(-radius, radius + 1)]
    if not radius or [len(row) for row in rows] != lengths:
        return None
    return [("." * (y - radius) + row).ljust(len(rows), ".") for y, row in enumerate(rows)]


def _layers(lines: list[str]) -> list[Layer]:
    """A cube's are drawn abreast, on as many shelves as they need."""
    layers: list[Layer] = []
    for is_shelf, shelf in groupby(lines, lambda line: bool(_ROW.fullmatch(line))):
        if is_shelf:
            parts = (map(_cells, line.strip().split(_LAYER_GAP)) for line in shelf)
            layers += map(list, zip_longest(*parts, fillvalue=""))
    return layers


def _are_those_of(shape: Shape | None, layers: list[Layer], is_part: bool) -> bool:
    size, *others = {(len(row), len(layer), len(layers)) for layer in layers for row in layer}
    if others:
        return False
    if shape:
        return is_part or size == (shape.width, shape.height, shape.depth)
    return len(layers) == 1 or len(set(size)) == 1

"""What `hexlife run` tells a person."""

from hexlife import Shape, format_board
from hexlife.link import draw_board
from hexlife.wall.status_text import origin
from hexlife_host.compute.run import Outcome, Start

WIDEST = 100  # characters
MOST_ROWS = 50
_MOST_DRAWN_WHOLE = 512  # cells
_MOST_SEARCHED_CELLS = 250_000
_GAP = "    "


def describe(start: Start, outcome: Outcome, sought_fate: bool) -> str:
    shape = start.shape
    title = f"{shape}, {'wrapping' if shape.wrap else 'dead'} edges, {start.rule}"
    if start.board is None:
        title += ", " + origin(vars(start))
    count = f"Generation {outcome.generation:,}: {outcome.population:,} of {shape.cells:,} alive"
    if shape.cells <= 128:
        count += f" (--board {format_board(outcome.board, shape)})"
    parts = [title, _picture(outcome, shape), count + "."]
    if sought_fate:
        parts[-1] += "\n" + _fate_text(outcome)
    return "\n\n".join(part for part in parts if part)


def _fate_text(outcome: Outcome) -> str:
    if not outcome.fate:
        return "No loop has been noticed by then. Raise --max-generations to look further."
    tail, period, ends = outcome.fate
    if period > 1:
        what = f"enters a loop of {period:,} generations"
    else:
        what = "freezes" if outcome.population else "dies out"
    game = "The game" if outcome.reached_edge is None else "Confined to this board, the game"
    return (
        f"{game} {what} at generation {tail:,}, and ends when that is noticed.\n"
        f"Tail {tail:,}, period {period:,}, ends {ends:,}."
    )


def _picture(outcome: Outcome, shape: Shape) -> str:
    """The board, or the part of a larger grid or cube that is alive, or nothing if neither fits."""
    if shape.cells > _MOST_SEARCHED_CELLS:
        return ""
    layers = [layer.split("\n") for layer in draw_board(outcome.board, shape).split("\n\n")]
    note = ""
    if shape.cells > _MOST_DRAWN_WHOLE and not shape.radius:
        if not outcome.population:
            return ""
        layers, note = _cropped(layers)
    width = max(len(line) for line in layers[0])
    abreast = (WIDEST + len(_GAP)) // (width + len(_GAP))
    if not abreast:
        return ""
    shelves = [
        "\n".join(_GAP.join(lines) for lines in zip(*layers[first : first + abreast], strict=True))
        for first in range(0, len(layers), abreast)
    ]
    picture = "\n\n".join(shelves)
    return picture + note if picture.count("\n") < MOST_ROWS else ""


def _cropped(layers: list[list[str]]) -> tuple[list[list[str]], str]:
    """The box round the live cells, and a note of where it is. A cell takes two characters."""
    live = [
        (z, y, line.index("#") // 2, line.rindex("#") // 2)
        for z, layer in enumerate(layers)
        for y, line in enumerate(layer)
        if "#" in line
    ]
    zs, ys, lefts, rights = zip(*live, strict=True)
    note = f"\n\nShown: x {min(lefts)} to {max(rights)}, y {min(ys)} to {max(ys)}"
    if len(layers) > 1:
        note += f", z {min(zs)} to {max(zs)}"
    return [
        [line[2 * min(lefts) : 2 * max(rights) + 1] for line in layer[min(ys) : max(ys) + 1]]
        for layer in layers[min(zs) : max(zs) + 1]
    ], note + ". The rest is dead."

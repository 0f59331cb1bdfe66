"""The cells, in the LEDs' colours, and drawing on them with the mouse."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from hexlife.life.board import is_alive
from hexlife.scene import Scene
from hexlife_host.viewers.shared.led_colours import Colour
from hexlife_host.viewers.shared.screen_style import FRAME, UNLIT, glowing
from hexlife_host.viewers.terminal.tiling import BLANK, WALL, Glyph, best_fit, tile

_RIGHT_BUTTON = 3


class BoardView(Widget):
    @dataclass
    class Painted(Message):
        cell: int
        alive: bool
        goes_on: bool  # with the same stroke

    def __init__(self) -> None:
        super().__init__()
        self.colours: list[Colour] = []
        self.is_whole = True
        self._scene: Scene | None = None
        self._tiled_for: object = None
        self._glyphs: list[list[Glyph]] = []
        self._runs: list[list[Glyph]] = []  # the same, with like neighbours joined
        self._shades: list[Colour] = []
        self._stroke: set[int] = set()
        self._stroke_draws = False
        self._pointer: Offset | None = None

    def show(self, scene: Scene, colours: list[Colour]) -> None:
        self._scene = scene
        if self._retile() or colours != self.colours:
            self.colours = colours
            self._shades = [*map(_on_diffuser, colours), FRAME]  # WALL indexes the last
            self.refresh()

    def cell_at(self, x: int, y: int) -> int:
        if not (0 <= y < len(self._glyphs) and 0 <= x < len(self._glyphs[y])):
            return WALL
        _, ink, paper = self._glyphs[y][x]
        return paper if ink == WALL else ink

    def offset_of(self, cell: int) -> Offset:
        """Where to click for a cell."""
        spots = [Offset(x, y) for y in range(self.size.height) for x in range(self.size.width)]
        spots = [spot for spot in spots if self.cell_at(*spot) == cell]
        return spots[len(spots) // 2]

    def render_line(self, y: int) -> Strip:
        width, shades = self.size.width, self._shades
        if y >= len(self._runs) or len(self._glyphs[y]) != width:
            return Strip.blank(width, _style(FRAME, FRAME))
        runs = self._runs[y]
        return Strip(
            [Segment(t, _style(shades[ink], shades[paper])) for t, ink, paper in runs], width
        )

    def on_resize(self) -> None:
        self._retile()
        self.refresh()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """A stroke erases if it starts on a live cell or uses the right button, and else draws."""
        if self._scene is None:
            return
        cell = self.cell_at(*event.offset)
        on_live_cell = cell != WALL and is_alive(self._scene.board, cell)
        self._stroke_draws = not (on_live_cell or event.button == _RIGHT_BUTTON)
        self._stroke, self._pointer = set(), event.offset
        self.capture_mouse()
        self._paint_to(event.offset)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._paint_to(event.offset)
        elif self._pointer is not None:  # it was let go outside the window
            self.on_mouse_up()

    def on_mouse_up(self) -> None:
        self._pointer = None
        self.release_mouse()

    def _paint_to(self, end: Offset) -> None:
        """A quick hand jumps several cells between events, so the line between is painted."""
        if (start := self._pointer) is None:
            return
        self._pointer = end
        steps = max(1, abs(end.x - start.x), abs(end.y - start.y))
        for step in range(steps + 1):
            cell = self.cell_at(*start.blend(end, step / steps))
            if cell != WALL and cell not in self._stroke:
                self._stroke.add(cell)
                self.post_message(self.Painted(cell, self._stroke_draws, len(self._stroke) > 1))

    def _retile(self) -> bool:
        if self._scene is None or self._tiled_for == (self._scene.shape.name, self.size):
            return False
        shape, (width, height) = self._scene.shape, self.size
        self._tiled_for = (shape.name, self.size)
        fit = best_fit(shape.name, width, height)
        self.is_whole = fit.is_whole
        left = [BLANK] * ((width - fit.width) // 2)
        above: list[list[Glyph]] = [[]] * ((height - fit.height) // 2)
        self._glyphs = [(left + row + [BLANK] * width)[:width] for row in above + tile(shape, fit)]
        self._runs = [
            [glyph._replace(text=glyph.text * len(list(run))) for glyph, run in groupby(row)]
            for row in self._glyphs
        ]
        return True


def _on_diffuser(colour: Colour) -> Colour:
    """An unlit cell still shows, so that the board keeps its outline."""
    red, green, blue = map(max, glowing(colour), UNLIT)
    return red, green, blue


@lru_cache(maxsize=2048)
def _style(ink: Colour, paper: Colour) -> Style:
    return Style.from_color(Color.from_rgb(*ink), Color.from_rgb(*paper))

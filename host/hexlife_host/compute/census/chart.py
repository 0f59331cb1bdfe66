"""A census as a PNG."""

import io
import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hexlife import Shape, parse_board
from hexlife.life.board import is_alive
from hexlife.light.paints import tint
from hexlife_host.compute.census import wording
from hexlife_host.compute.census.summary import Summary
from hexlife_host.compute.census.symmetry import places

Colour = tuple[int, int, int]

_WIDTH, _MARGIN, _GUTTER = 1400, 50, 40
_BAR_PITCH, _PATTERNS_ABREAST = 24, 6
_OVERSAMPLE = 2  # Pillow does not smooth a polygon's edges
_PAPER, _UNLIT = (16, 18, 24), (38, 42, 54)
_INK, _FAINT_INK = (232, 234, 240), (150, 156, 172)
_CHART_COLOURS = (255, 184, 76), (84, 200, 240), (128, 216, 140)


class _Page:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (_WIDTH * _OVERSAMPLE, height * _OVERSAMPLE), _PAPER)
        self._draw = ImageDraw.Draw(self.image)

    def text(
        self, x: float, y: float, text: str, size: int, colour: Colour = _INK, anchor: str = "ls"
    ) -> None:
        font = ImageFont.load_default(size * _OVERSAMPLE)
        self._draw.text((x * _OVERSAMPLE, y * _OVERSAMPLE), text, colour, font, anchor)

    def bar(self, x: float, y: float, length: float, colour: Colour) -> None:
        self._draw.rectangle([v * _OVERSAMPLE for v in (x, y - 14, x + length, y + 3)], colour)

    def cell(self, x: float, y: float, pitch: float, sides: int, colour: Colour) -> None:
        radius = 0.44 * pitch / math.cos(math.pi / sides)
        circle = x * _OVERSAMPLE, y * _OVERSAMPLE, radius * _OVERSAMPLE
        self._draw.regular_polygon(circle, sides, 30 if sides == 6 else 0, colour)


def draw_picture(summary: Summary) -> bytes:
    findings = wording.findings(summary)
    charts = [
        chart(summary)
        for chart in (wording.length_chart, wording.period_chart, wording.population_chart)
    ]
    charts_top = 185 + 30 * len(findings)
    patterns_top = charts_top + 70 + _BAR_PITCH * max(len(chart.bars) for chart in charts)
    slot = (_WIDTH - 2 * _MARGIN) // _PATTERNS_ABREAST
    rows = math.ceil(len(summary["patterns"]) / _PATTERNS_ABREAST)
    records_top = patterns_top + 80 + rows * (slot + 30)
    page = _Page(records_top + 100 if rows else patterns_top)

    page.text(_MARGIN, 72, wording.title(summary), 38)
    page.text(_MARGIN, 104, wording.subtitle(summary), 18, _FAINT_INK)
    for index, line in enumerate(findings):
        page.text(_MARGIN, 152 + 30 * index, line, 21)
    width = (_WIDTH - 2 * _MARGIN - 2 * _GUTTER) / 3
    for index, (chart, colour) in enumerate(zip(charts, _CHART_COLOURS, strict=True)):
        if chart.bars:
            left = _MARGIN + index * (width + _GUTTER)
            _draw_chart(page, left, charts_top, width, chart, colour, summary)
    if rows:
        page.text(_MARGIN, patterns_top, "Commonest final patterns", 21)
        page.text(_MARGIN, patterns_top + 26, wording.grouping(summary), 16, _FAINT_INK)
        _draw_patterns(page, patterns_top + 40, slot, summary)
        _draw_records(page, records_top, summary)

    file = io.BytesIO()
    page.image.reduce(_OVERSAMPLE).save(file, "PNG", optimize=True)
    return file.getvalue()


def _draw_chart(
    page: _Page,
    left: float,
    top: float,
    width: float,
    chart: wording.Chart,
    colour: Colour,
    summary: Summary,
) -> None:
    page.text(left, top, chart.title, 21)
    most = max(games for _, games in chart.bars)
    axis = left + 10 + 8 * max(len(label) for label, _ in chart.bars)
    for index, (label, games) in enumerate(chart.bars):
        y = top + 36 + index * _BAR_PITCH
        length = (left + width - 60 - axis) * games / most
        page.text(axis - 10, y, label, 15, _FAINT_INK, "rs")
        if games:
            page.bar(axis, y, length, colour)
            page.text(axis + length + 8, y, wording.share(games, summary), 15)


def _lit(hue: int, ring: int) -> Colour:
    """The sculpture's colour, made paler: a screen's pure blue is too dark."""
    red, green, blue = (64 + 3 * tint("spectrum", hue, ring, part) // 4 for part in range(3))
    return red, green, blue


def _draw_records(page: _Page, top: float, summary: Summary) -> None:
    page.text(_MARGIN, top, "Record games", 21)
    for index, (title, game) in enumerate(summary["records"].items()):
        left = _MARGIN + index * (_WIDTH - 2 * _MARGIN) / len(summary["records"])
        time = wording.duration(game["ends"] / summary["speed"])
        facts = f"{time}, period {game['period']:,}, {wording.counted(game['population'], 'cell')}"
        page.text(left, top + 34, f"{title.replace('_', ' ')}: seed {game['seed']}", 17)
        page.text(left, top + 56, facts, 15, _FAINT_INK)


def _draw_patterns(page: _Page, top: float, slot: float, summary: Summary) -> None:
    shape = Shape(summary["shape"], summary["wrap"])
    points = places(shape)[:, :2]
    # A cube's layers lie side by side.
    layer = np.arange(shape.cells) * shape.depth // shape.cells
    row, column = np.divmod(layer, math.ceil(math.sqrt(shape.depth)))
    points += np.stack([column, row], axis=1) * (shape.width + 1)
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    pitch = (slot - 34) / (2 * points.max() + 1)
    for index, pattern in enumerate(summary["patterns"]):
        board = parse_board(pattern["board"], shape)
        x = _MARGIN + (index % _PATTERNS_ABREAST + 0.5) * slot
        y = top + index // _PATTERNS_ABREAST * (slot + 30) + slot / 2 - 10
        for cell, (across, down) in enumerate(points):
            ring = round(4 * math.hypot(across, down) / (points.max() or 1))
            colour = _lit(150 + 47 * index, ring) if is_alive(board, cell) else _UNLIT
            page.cell(x + across * pitch, y + down * pitch, pitch, 6 if shape.radius else 4, colour)
        caption = f"{wording.share(pattern['games'], summary)}  {wording.pattern_kind(pattern)}"
        page.text(x, y + slot / 2 + 2, caption, 17, _INK, "ms")
        page.text(x, y + slot / 2 + 22, f"seed {pattern['seed']}", 14, _FAINT_INK, "ms")

"""Which LEDs light which cell, and so the strip that the settings describe."""

from array import array

from hexlife.life.board import Shape
from hexlife.light.paints import RINGS
from hexlife.light.strip import Strip
from hexlife.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

NO_LED = -1


def turn_degrees(shape: Shape) -> int:
    return 60 if shape.kind == "hex" else 90


def lit_leds(shape: Shape, settings: Settings) -> "Iterator[tuple[int, int]]":
    """A cell and a position on the strip, for each LED that is in a cell."""
    entries = settings.led_map if settings.led_layout == "list" else first_leds(shape, settings)
    for cell, entry in enumerate(entries or ()):
        if isinstance(entry, list):
            for led in entry:
                yield cell, led
        elif entry != NO_LED:
            for led in range(entry, entry + settings.leds_per_cell):
                yield cell, led


def first_leds(shape: Shape, settings: Settings) -> list[int]:
    """Each cell's first LED, under any layout but `list`."""
    ancestor = settings.led_layout == "ancestor"
    skip, row_gap = (1, 0) if ancestor else (settings.led_skip, settings.led_row_gap)
    more = settings.leds_per_cell - 1
    return place_rows(wired_rows(shape, settings), settings.led_first, skip + more, row_gap + more)


def place_rows(rows: list[list[int]], first: int, skip: int, row_gap: int) -> list[int]:
    leds = [0] * sum(len(row) for row in rows)
    led = first
    for row in rows:
        for cell in row:
            leds[cell] = led
            led += 1 + skip
        led += row_gap - skip
    return leds


def wired_rows(shape: Shape, settings: Settings) -> list[list[int]]:
    """The cells in the order that the data passes them, a list for each straight run."""
    rows: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for cell, (x, y, z) in enumerate(shape.each_position()):
        # Turn the cells back by as much as the wiring is turned; then it runs in reading order.
        for _ in range(settings.led_rotation // turn_degrees(shape)):
            x, y = y, (y - x if shape.kind == "hex" else -x)
        rows.setdefault((z, y), []).append((-x if settings.led_mirror else x, cell))
    wired = []
    for z in range(shape.depth):
        layer = [[cell for _, cell in sorted(rows[key])] for key in sorted(rows) if key[0] == z]
        if settings.led_layout in ("serpentine", "snake"):
            layer = [row[::-1] if index % 2 else row for index, row in enumerate(layer)]
        if settings.led_layout == "snake" and z % 2:
            layer = [row[::-1] for row in layer[::-1]]
        wired += layer
    return wired


def strip_for(shape: Shape, settings: Settings) -> Strip:
    cells, leds = array("H"), array("H")
    for cell, led in lit_leds(shape, settings):
        cells.append(cell)
        leds.append(led)
    kind = Strip
    if "W" in settings.colour_order:
        from hexlife.light.rgbw_strip import RgbwStrip

        kind = RgbwStrip
    strip = kind(shape, cells, leds, _rings(shape), settings.colour_order)
    strip.limit_to(settings.current_limit_ma)
    strip.leds_per_cell = _counts_text(cells, shape.cells)
    return strip


def _counts_text(cells: "array[int]", cell_count: int) -> str:
    """For the status: a hexadecimal digit for each cell's LEDs, or just one if all are alike."""
    counts = bytearray(cell_count)
    for cell in cells:
        counts[cell] += 1
    alike = min(counts) == max(counts)
    return "".join("%x" % count for count in (counts[:1] if alike else counts))


def _rings(shape: Shape) -> bytearray:
    """Each cell's distance from the centre, scaled so that the outermost are in the last ring."""
    distances = array("H")
    for x, y, z in shape.each_position():
        x, y, z = 2 * x + 1 - shape.width, 2 * y + 1 - shape.height, 2 * z + 1 - shape.depth
        if shape.radius:
            distances.append(max(abs(x), abs(y), abs(x - y)))
        else:
            distances.append(int((x * x + y * y + z * z) ** 0.5 + 0.001))
    nearest = min(distances)
    extent = max(distances) - nearest + 1
    return bytearray([(distance - nearest) * RINGS // extent for distance in distances])

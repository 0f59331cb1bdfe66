"""What both wiring diagrams share: the grid, the supply, the LEDs and the button."""

# Some of schemdraw's elements have no annotations.
# mypy: allow-untyped-calls

from collections.abc import Sequence

from schemdraw import Drawing, elements
from schemdraw.segments import SegmentText
from schemdraw.types import Halign

from hexlife_kit.paper import BLUE, GREEN, INK, RED

_ROW = 0.7
# The left and right edges of the three columns of boxes.
MCU, MODULE, OUTPUT = (3.5, 8.0), (11.0, 15.5), (19.0, 23.5)

Column = tuple[float, float]
Spot = tuple[float, float]  # (x, row)
Pins = Sequence[tuple[float, str]]  # (row, name)


class Diagram:
    """Boxes in columns, with pins on numbered rows so that every signal is one straight line."""

    def __init__(self, title: str) -> None:
        self.drawing = Drawing(canvas="svg", show=False)
        self.drawing.config(
            fontsize=12, font="Arial, sans-serif", color=INK, bgcolor="white", lw=1.6, margin=0.6
        )
        self.text(title, 0, -9.5, size=18)
        self._supply()

    def text(
        self, words: str, x: float, row: float, align: Halign = "left", size: int = 12
    ) -> None:
        label = elements.Element().at((x, -row * _ROW)).theta(0)
        label.segments.append(SegmentText((0, 0), words, align=(align, "center"), fontsize=size))
        self.drawing.add(label)

    def between(self, element: elements.Element, start: Spot, end: Spot) -> None:
        assert isinstance(element, elements.Element2Term)
        self.drawing.add(element.endpoints((start[0], -start[1] * _ROW), (end[0], -end[1] * _ROW)))

    def wire(self, left: float, right: float, row: float, colour: str = BLUE) -> None:
        self.between(elements.Line().color(colour), (left, row), (right, row))

    def rail(self, name: str, edge: float, x: float, row: float) -> None:
        """A wire from a box's edge to the symbol for +5 V or ground."""
        colour = INK if name == "GND" else RED
        self.wire(edge, x, row, colour)
        symbol = elements.Ground() if name == "GND" else elements.Vdd().label(name)
        self.drawing.add(symbol.at((x, -row * _ROW)).theta(0).color(colour))

    def box(self, title: str, column: Column, left: Pins, right: Pins = ()) -> None:
        rows = [row for row, _ in (*left, *right)]
        top, bottom = -(min(rows) - 1.7) * _ROW, -(max(rows) + 0.7) * _ROW
        outline = elements.Rect((column[0], bottom), (column[1], top), fill="#f3f5f7")
        self.drawing.add(outline.at((0, 0)).theta(0))
        self.text(title, sum(column) / 2, min(rows) - 1.05, "center", 14)
        for row, name in left:
            self.text(name, column[0] + 0.15, row)
        for row, name in right:
            self.text(name, column[1] - 0.15, row, "right")

    def _supply(self) -> None:
        self.box("Jack: 5 V 3 A supply", MCU, [], [(-6.5, "centre +"), (-4, "sleeve -")])
        fuse = elements.Fuse().label("3 A slow fuse").color(RED)
        self.between(fuse, (MCU[1], -6.5), (12, -6.5))
        self.rail("+5 V", 12, 15.5, -6.5)
        self.rail("GND", MCU[1], 15.5, -4)
        self.between(elements.Capacitor(polar=True), (12.5, -6.5), (12.5, -4))
        self.text("1000 \N{MICRO SIGN}F", 13.2, -5.25)
        for row in (-6.5, -4):
            self.drawing.add(elements.Dot().at((12.5, -row * _ROW)))
        self.text("Join every +5 V symbol, and every ground.", 17, -6)
        self.text("Run the strip's power straight from the", 17, -5.2)
        self.text("capacitor, in 22 AWG wire.", 17, -4.4)

    def leds(self) -> None:
        """The level shifter and the strip, fed from row 1."""
        inputs = [(1, "1A (2)"), (2, "1OE (1), GND (7)"), (3, "4, 5, 9, 10, 12, 13")]
        self.box("74AHCT125", MODULE, [(0, "VCC (14)"), *inputs], [(1, "1Y (3)")])
        self.wire(MCU[1], MODULE[0], 1, GREEN)
        self.rail("+5 V", MODULE[0], 10, 0)
        self.wire(10, MODULE[0], 2, INK)
        self.between(elements.Line(), (10, 2), (10, 3))
        self.rail("GND", MODULE[0], 10, 3)
        self.text("100 nF from pin 14 to pin 7", sum(MODULE) / 2, 4.3, "center", 11)
        resistor = elements.Resistor().label("330 \N{GREEK CAPITAL LETTER OMEGA}").color(GREEN)
        self.between(resistor, (MODULE[1], 1), (OUTPUT[0], 1))
        first, last = [(0, "5V"), (1, "DIN"), (2, "GND")], [(0, "5V"), (2, "GND")]
        self.box("LED strip", OUTPUT, first, last)
        for edge, x in ((OUTPUT[0], OUTPUT[0] - 0.7), (OUTPUT[1], OUTPUT[1] + 0.7)):
            self.rail("+5 V", edge, x, 0)
            self.rail("GND", edge, x, 2)
        self.text("Power both ends. Put the", sum(OUTPUT) / 2, 3.3, "center", 11)
        self.text("resistor at the first LED.", sum(OUTPUT) / 2, 4.0, "center", 11)

    def button(self, row: float) -> None:
        self.between(elements.Button().label("Button"), (MCU[0], row), (0.5, row))
        self.rail("GND", 0.5, 0.5, row)

    def svg(self) -> bytes:
        return bytes(self.drawing.get_imagedata("svg")) + b"\n"

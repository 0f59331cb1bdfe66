"""The conversation in `hexlife map`."""

import re
from contextlib import suppress
from itertools import groupby

from hexlife import Shape
from hexlife.light.strip import MOST_LEDS
from hexlife.light.wiring import NO_LED
from hexlife_host.common.messages import OperationError, say
from hexlife_host.common.questions import ask, confirm
from hexlife_host.diagnose.single_leds import SingleLeds
from hexlife_host.diagnose.wirings import (
    Sightings,
    Wiring,
    fitting,
    most_telling_led,
    usual_wirings,
)
from hexlife_host.link.client import Client
from hexlife_host.settings.values import MOST_IN_A_CELL

_MOST_UNSEEN = 20  # in a row
_KINDS_OF_STRIP = {"rgb": 3, "rgbw": 4}


class _UndoError(Exception):
    pass


class _OtherKindError(Exception):
    """The strip is RGBW where RGB was assumed, or the reverse, so no answer so far counts."""


def cell_names(shape: Shape) -> list[list[str]]:
    """Rows are lettered from the top and cells numbered from the left: a1, a2, ..."""
    rows = [len(list(row)) for _, row in groupby(shape.positions(), key=lambda place: place[1:])]
    return [
        [f"{_letters(row)}{column + 1}" for column in range(length)]
        for row, length in enumerate(rows)
    ]


def _letters(number: int) -> str:
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("a") + number % 26)


class Mapper:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._strip = SingleLeds(client)
        self._shape = Shape(client.status["shape"])
        self._rows = cell_names(self._shape)
        self._names = [name for row in self._rows for name in row]

    def learn(self) -> dict[str, object]:
        """The settings that describe the wiring. None removes a setting."""
        self._draw()
        say("One LED lights at a time. Type its cell, - if no cell is clearly lit, or undo.")
        other = "rgbw" if self._strip.channels == 3 else "rgb"
        say(
            f"If the light is coloured, or in two places, your strip is {other.upper()}: type that."
        )
        while True:
            with suppress(_OtherKindError):
                values, lit_led = self._find_wiring()
                break
        order = self._strip.ask_colour_order(lit_led)
        if order is None:
            say("Those colours fit no order, so colour_order is unchanged.", "yellow")
        colours = {"colour_order": order} if order else {}
        return {"led_map": None, "leds_per_cell": None} | values | colours

    def _find_wiring(self) -> tuple[dict[str, object], int]:
        """Its settings, and an LED that can be seen."""
        counts = self._client.status["leds_per_cell"]
        wiring = self._usual_wiring(int(counts, 16) if len(counts) == 1 else 1, {})
        if wiring is None:
            say("That is none of the usual wirings, or an answer was mistyped.")
            if not confirm("Go along the strip one LED at a time?"):
                raise OperationError("no map was saved")
            say("Press Enter to accept the guess in brackets.")
            walked: list[int | None] = []
            self._walk(walked, until_cells=2)
            first_cell = next(cell for cell in walked if cell is not None)
            if (per_cell := walked.count(first_cell)) > 1:
                say(f"That cell has {per_cell} LEDs. Perhaps they all do.")
                wiring = self._usual_wiring(per_cell, dict(enumerate(walked)))
        if wiring:
            return wiring.values, min(wiring.leds)
        self._walk(walked, until_cells=self._shape.cells)
        return {"led_layout": "list", "led_map": self._led_map(walked)}, walked.index(first_cell)

    def _draw(self) -> None:
        width = (max(map(len, self._names)) + 3) // 2 * 2
        say("Seen from the front:" if self._shape.depth == 1 else "Layer by layer:")
        for number, row in enumerate(self._rows, 1):
            cells = "".join(name.ljust(width) for name in row)
            gap = "\n" * (number % self._shape.height == 0)
            say(" " * (2 + (self._shape.width - len(row)) * width // 2) + cells.rstrip() + gap)

    def _usual_wiring(self, per_cell: int, seen: Sightings) -> Wiring | None:
        wiring = self._recognise(usual_wirings(self._shape, per_cell), seen)
        if wiring and (more := self._more_leds_in_a_cell(wiring, per_cell)):
            return self._usual_wiring(per_cell + more, {})
        return wiring if wiring and self._looks_right(wiring.leds) else None

    def _recognise(self, wirings: list[Wiring], seen: Sightings) -> Wiring | None:
        while len(left := fitting(wirings, seen)) > 1:
            led = most_telling_led(left)
            try:
                seen[led] = self._where(led)
            except _UndoError:
                if seen:
                    seen.popitem()
        return left[0] if left else None

    def _more_leds_in_a_cell(self, wiring: Wiring, per_cell: int) -> int:
        """LEDs that follow every cell's own may be spare, or may be in the cell too."""
        first, more = min(wiring.leds), 0
        with suppress(_UndoError):
            while more < wiring.spare_after_every_cell:
                if self._where(first + per_cell + more) != wiring.cell_of[first]:
                    break
                more += 1
        return more

    def _looks_right(self, leds: list[int]) -> bool:
        ask("Now a light will visit each cell as you would read a page. Press Enter to watch.")
        self._strip.sweep(leds)
        return confirm("Did it go left to right along each row, from the top, missing none?")

    def _walk(self, walked: list[int | None], until_cells: int) -> None:
        """Add each further LED's cell, until that many are found or the strip seems to end."""
        while len(walked) < MOST_LEDS and walked[-_MOST_UNSEEN:] != [None] * _MOST_UNSEEN:
            lit = [cell for cell in walked if cell is not None]
            found = len(set(lit))
            if found == self._shape.cells:  # but the last may have as many LEDs as the first
                if walked[-1] is None or lit.count(lit[-1]) >= lit.count(lit[0]):
                    return
            elif found >= until_cells:
                return
            try:
                walked.append(self._where(len(walked), self._guess(lit)))
            except _UndoError:
                del walked[-1:]
        if not any(cell is not None for cell in walked):
            raise OperationError(f"the strip seems to end before reaching {self._names[0]}")

    def _led_map(self, walked: list[int | None]) -> list[int | list[int]]:
        leds: list[list[int]] = [[] for _ in self._names]
        for led, cell in enumerate(walked):
            if cell is not None and len(leds[cell]) < MOST_IN_A_CELL:
                leds[cell].append(led)
        if unlit := [name for name, own in zip(self._names, leds, strict=True) if not own]:
            say(f"The strip seems to end there. These cells have no LED: {', '.join(unlit)}.")
            if not confirm("Is that how it is built?"):
                raise OperationError(f"the strip seems to end before reaching {unlit[0]}")
        return [own if len(own) > 1 else own[0] if own else NO_LED for own in leds]

    def _guess(self, lit: list[int]) -> int | None:
        """The same cell if it has fewer LEDs than the last, else the free cell straight ahead."""
        path = list(dict.fromkeys(lit))
        if len(path) < 2:
            return None
        if lit.count(path[-1]) < lit.count(path[-2]):
            return path[-1]
        places = self._shape.positions()
        ahead = tuple(2 * b - a for a, b in zip(places[path[-2]], places[path[-1]], strict=True))
        return next((n for n, place in enumerate(places) if place == ahead and n not in lit), None)

    def _where(self, led: int, guess: int | None = None) -> int | None:
        self._strip.light(led)
        hint = "" if guess is None else f" [{self._names[guess]}]"
        while True:
            answer = re.sub(r"[\s,]", "", ask(f"Where is LED {led}?{hint}"))
            if answer in self._names:
                return self._names.index(answer)
            if answer in ("-", "none"):
                return None
            if answer in _KINDS_OF_STRIP:
                self._strip.channels = _KINDS_OF_STRIP[answer]
                say("Starting again, for that kind of strip.")
                raise _OtherKindError
            if answer == "undo":
                raise _UndoError
            if not answer and guess is not None:
                return guess
            say(f"Type a cell from {self._names[0]} to {self._names[-1]}, or -, or undo.")

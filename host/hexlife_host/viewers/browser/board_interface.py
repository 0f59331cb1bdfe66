"""What the viewer needs of a board, whoever plays it."""

from typing import Any, Protocol

from hexlife import Shape
from hexlife.life.seeding import symmetries_of
from hexlife_host.viewers.browser.pictures import Picture, Place, Window
from hexlife_host.viewers.shared.history import Subject
from hexlife_host.viewers.shared.palettes import OwnPalettes, palette_names, swatch

Facts = dict[str, Any]


class Board(Subject, Protocol):
    def tick(self) -> float:
        """Do what is due. Returns how many seconds may pass before the next call."""

    def state(self) -> Facts:
        """What the page shows in words. It has no `shape` until there is a board to show."""

    def revision(self) -> object:
        """Compares equal for as long as pictures would."""

    def picture(self, window: Window) -> Picture: ...

    def occupied(self) -> list[int] | None:
        """Left, top, right and bottom, roughly, of the live cells, if they can be hard to find."""

    def obey(self, words: list[str]) -> None:
        """Carry out one of the sculpture's serial commands."""

    def paint(self, places: list[Place], alive: bool) -> None: ...

    def watch_edge(self, is_wanted: bool) -> None:
        """While wanted, the state's `reachedEdge` is the generation at which cells got there."""


def describe_origin(status: Facts) -> Facts:
    """With the shape and rule, it is all that replays the game."""
    terms = {key: status.get(key) for key in ("seed", "chance", "symmetry")}
    return {"origin": None if terms["seed"] is None else terms}


def describe_shape(shape: Shape) -> Facts:
    return {
        "shape": shape.name,
        "kind": shape.kind,
        "wrap": shape.wrap,
        "size": [shape.width, shape.height, shape.depth],
        "cells": shape.cells,
        "symmetries": symmetries_of(shape),
    }


def describe_palettes(own: OwnPalettes) -> Facts:
    return {"swatches": {name: swatch(name, own) for name in palette_names(own)}}

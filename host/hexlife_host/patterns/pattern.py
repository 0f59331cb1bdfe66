"""A pattern, ready to play."""

from typing import NamedTuple

from hexlife import Rule, Shape


class Pattern(NamedTuple):
    shape: Shape
    rule: Rule
    board: bytearray

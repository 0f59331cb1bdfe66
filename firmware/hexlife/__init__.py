"""Life on a hexagon, for MicroPython, CircuitPython and CPython.

The names in `__all__` are the public API (docs/api.md). Every submodule is private.
"""

from hexlife.errors import InputError
from hexlife.life.board import Shape, format_board, parse_board, population
from hexlife.life.game import Game
from hexlife.life.rule import Rule
from hexlife.life.seeding import random_board

__version__ = "0.3.0"
__all__ = [
    "Game",
    "InputError",
    "Rule",
    "Shape",
    "format_board",
    "parse_board",
    "population",
    "random_board",
]

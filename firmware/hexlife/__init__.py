"""Life on a hexagon, for MicroPython, CircuitPython and CPython.

The names in `__all__` are the public API (docs/api.md). Every submodule is private.
"""

from hexlife.board import format_board, parse_board, population
from hexlife.errors import InputError
from hexlife.game import Game
from hexlife.rule import Rule
from hexlife.seeding import random_board
from hexlife.shape import Shape

__version__ = "0.1.0"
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

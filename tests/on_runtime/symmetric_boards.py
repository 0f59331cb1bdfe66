"""Prints a seed's board under every symmetry of a few shapes."""

import json

from hexlife import Shape, format_board, random_board
from hexlife.life.seeding import symmetries_of

boards = {}
for text in ("hex:4", "grid:5x4", "grid:6x6", "cube:3"):
    shape = Shape(text)
    for name in symmetries_of(shape):
        boards[text + " " + name] = format_board(random_board(shape, 57, 0.5, name), shape)
print(json.dumps(boards))

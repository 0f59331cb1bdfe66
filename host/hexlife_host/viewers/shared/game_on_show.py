"""The game on show, as a game of the programme."""

from typing import Any

from hexlife import InputError, Shape, format_board, parse_board
from hexlife_host.viewers.shared.library_patterns import patterns_that_fit


def game_table(status: dict[str, Any]) -> dict[str, object]:
    """A [[games]] table that replays it from its first board, whatever the other settings are."""
    if status["seed"] is not None:
        return {key: status[key] for key in ("seed", "chance", "symmetry", "rule")}
    shape = Shape(status["shape"], status["wrap"])
    first = parse_board(status["first"], shape)
    if not any(first):
        raise InputError("the board is empty: draw something, or open a pattern, and then add it")
    names = (name for name, pattern in patterns_that_fit(shape) if pattern.board == first)
    return {"pattern": next(names, "0x" + format_board(first, shape)), "rule": status["rule"]}

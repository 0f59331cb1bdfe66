"""The programme: the [[games]] tables."""

import re
from difflib import get_close_matches
from typing import Any

from hexlife import InputError, Shape, format_board, parse_board
from hexlife.life.seeding import LAST_SEED
from hexlife.settings import GAME_KEYS, MOST_GAMES, Settings
from hexlife_host.settings.table import ROWS
from hexlife_host.settings.values import (
    CHECKS,
    checked_value,
    did_you_mean,
    number,
    of_type,
    whole,
    with_canonical_keys,
)

_ONE_OF_EACH_KIND = ("hex:4", "grid:32x32", "cube:8")
_CHECKS = {key: CHECKS[key] for key in GAME_KEYS} | {
    "pattern": of_type(str, 'a name from the library in quotes, such as "kaleidoscope", or RLE'),
    "seed": whole(0, LAST_SEED),
    "weight": number(0.01, 1000),
}


def checked_games(given: object, settings: Settings) -> list[dict[str, Any]]:
    """As the firmware takes them: a pattern is a board in hexadecimal, with its own rule."""
    if not isinstance(given, list) or not all(isinstance(game, dict) for game in given):
        raise InputError("games: start each game with [[games]], in double brackets")
    if len(given) > MOST_GAMES:
        raise InputError(f"there are {len(given)} [[games]], and the most is {MOST_GAMES}")
    games = []
    for place, game in enumerate(given, 1):
        try:
            games.append(_checked_game(with_canonical_keys(game), settings))
        except InputError as error:
            advice = _advice_on_shape(given, settings) if _is_misplaced(game, settings) else ""
            raise InputError(f"[[games]] number {place}: {error}{advice}") from None
    return games


def _advice_on_shape(games: list[dict[str, object]], settings: Settings) -> str:
    """It names every such game, so that the owner is not refused once for each."""
    places = [str(place) for place, game in enumerate(games, 1) if _is_misplaced(game, settings)]
    if len(places) < 2:
        return ""
    return (
        f". Games {', '.join(places[:-1])} and {places[-1]} are for another board: delete them, "
        "or all the [[games]]"
    )


def _is_misplaced(game: dict[str, object], settings: Settings) -> bool:
    elsewhere = (
        Settings(settings.values | {"shape": shape, "wrap": False, "rule": None})
        for shape in _ONE_OF_EACH_KIND
    )
    return not _suits(game, settings) and any(_suits(game, other) for other in elsewhere)


def _suits(game: dict[str, object], settings: Settings) -> bool:
    try:
        _checked_game(with_canonical_keys(game), settings)
    except InputError:
        return False
    return True


def _checked_game(given: dict[str, object], settings: Settings) -> dict[str, Any]:
    for key in given.keys() - _CHECKS.keys():
        raise InputError(_unknown(key[:40]))
    game: dict[str, Any] = {key: checked_value(key, given[key], _CHECKS[key]) for key in given}
    shape = Shape(settings.shape, settings.wrap)
    game |= {key: settings.checked(key, game[key]) for key in GAME_KEYS if key in game}
    if "pattern" in game:
        for key in game.keys() & {"seed", "chance", "symmetry"}:
            raise InputError(f"{key} is for a random board, so leave out it or the pattern")
        game |= _placed(game["pattern"].strip(), shape, game.get("rule"), settings)
    return game


def _unknown(key: str) -> str:
    if key in ROWS:
        return f"{key} is for all games: move it above the first line in [brackets]"
    hint = did_you_mean(key, _CHECKS) or "a game may have " + ", ".join(_CHECKS)
    return f"{key} is not a setting of a game: {hint}"


def _placed(pattern: str, shape: Shape, rule: str | None, settings: Settings) -> dict[str, str]:
    """The file must hold all of it, since the board keeps a copy for other computers."""
    if re.fullmatch("(?i)0x[0-9a-f]+|[0-9a-f]*[0-9][0-9a-f]*", pattern):
        return {"pattern": format_board(parse_board(pattern, shape), shape)}
    from hexlife_host.patterns import library, parse_pattern

    if entry := library().get(pattern.lower()):
        pattern = entry.text
    elif "\n" not in pattern and "!" not in pattern:
        close = get_close_matches(pattern[:100].lower(), library(), 1)
        raise InputError(
            f"the library has no pattern called {pattern[:40]}: "
            + (f"did you mean {close[0]}?" if close else "for a file, paste in its text instead")
        )
    placed = parse_pattern(pattern, shape.name, shape.wrap, rule, settings=settings)
    return {"pattern": format_board(placed.board, shape), "rule": str(placed.rule)}

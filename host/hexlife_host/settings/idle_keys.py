"""Keys that do less than they seem to, because of the programme."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hexlife import Rule, Shape
from hexlife.settings import GAME_KEYS, Settings
from hexlife.show.programme import names_its_board
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.values import canonical_key, shown

_KEY_OR_TABLE = re.compile(r"^[ \t]*+(?:\[|[\"']?([\w-]++)[\"']?[ \t]*+=)", re.M)
_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n")


def idle_key_notices(file: SettingsFile) -> list[str]:
    return [*_used_by_no_game(file.settings), *_added_at_the_end(file)]


def _used_by_no_game(settings: Settings) -> Iterator[str]:
    usual = Settings({"rule": str(Rule(None, Shape(settings.shape)))})
    games = settings.games or [{}]
    for key in GAME_KEYS:
        value = getattr(settings, key)
        is_idle = not any(_takes_from_the_top(game, key) for game in games)
        is_in_every_game = all(game.get(key) == value for game in games)
        if is_idle and not is_in_every_game and value not in (None, getattr(usual, key)):
            yield (
                f"{key} = {shown(value)} changes no game of the programme, since each has its own: "
                f"change {key} in the [[games]], or delete them."
            )


def _takes_from_the_top(game: dict[str, object], key: str) -> bool:
    if key == "game_minutes" and names_its_board(game):
        return False
    return key not in game and not (key in ("chance", "symmetry") and "pattern" in game)


def _added_at_the_end(file: SettingsFile) -> Iterator[str]:
    """TOML gives the file's last lines to its last table, whatever they were meant for.

    Such a line stands apart from the game, or sets what the other random games leave alone.
    """
    *others, last = file.settings.games or [{}]
    lines = list(_KEY_OR_TABLE.finditer(file.text))
    keys = [canonical_key(line[1] or "") for line in lines]
    if not others or "" not in keys:
        return
    first = len(keys) - keys[::-1].index("")  # of the last table
    is_apart = False
    strays: list[str] = []
    for (before, line), key in zip(pairwise(lines[first:]), keys[first + 1 :], strict=True):
        is_apart |= bool(_BLANK_LINE.search(file.text, before.end(), line.start()))
        is_usual = names_its_board(last) or any(
            key in game for game in others if not names_its_board(game)
        )
        is_stray = key in GAME_KEYS and key in last and (is_apart or not is_usual)
        strays = [*strays, key] if is_stray else []
    for key in strays:
        yield (
            f"{key} = {shown(last[key])} is at the end of the file, so only game {len(others) + 1} "
            "has it. For all games, set it above the programme. For that one alone, put it "
            "straight after its [[games]] line."
        )

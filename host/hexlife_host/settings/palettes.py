"""The owner's own palettes: the [palettes.NAME] tables."""

import re

from hexlife import InputError
from hexlife.settings import PALETTES
from hexlife_host.settings.table import ROWS
from hexlife_host.settings.values import NotAllowedError, checked_value, with_canonical_keys

MOST_PALETTES = 8
MOST_COLOURS = 8
NAME = re.compile("[a-z][a-z0-9_-]{0,15}")  # one word on the link
COLOUR = re.compile("#[0-9a-f]{6}")


def checked_palettes(given: object) -> dict[str, dict[str, object]]:
    """Each with its `colours`, `birth` and `death`."""
    if not isinstance(given, dict) or not all(isinstance(table, dict) for table in given.values()):
        raise InputError(
            'palettes: write each as [palettes.NAME], and under that colours = ["#rrggbb", ...]'
        )
    if len(given) > MOST_PALETTES:
        raise InputError(f"there are {len(given)} palettes, and the most is {MOST_PALETTES}")
    palettes: dict[str, dict[str, object]] = {}
    for written, table in given.items():
        name = written.strip().lower()
        try:
            if not NAME.fullmatch(name):
                raise InputError("a name is one word of up to 16 plain letters, digits, - and _")
            if name in PALETTES or name in palettes:
                raise InputError("there is a palette of that name already: choose another")
            palettes[name] = _checked_palette(with_canonical_keys(table))
        except InputError as error:
            raise InputError(f"[palettes.{written[:40]}]: {error}") from None
    return palettes


def _checked_palette(table: dict[str, object]) -> dict[str, object]:
    for key in table.keys() - {"colours", "birth", "death"}:
        where = ": move it above the first line in [brackets]" if key in ROWS else ""
        raise InputError(f"a palette has colours, birth and death, and no {key[:40]}{where}")
    colours = table.get("colours")
    if not isinstance(colours, list) or not 1 <= len(colours) <= MOST_COLOURS:
        raise InputError(f'it needs 1 to {MOST_COLOURS} colours, as in colours = ["#ff8800"]')
    colours = [checked_value("colours", colour, _colour) for colour in colours]
    return {
        "colours": colours,
        "birth": checked_value("birth", table.get("birth", "#ffffff"), _colour),
        "death": checked_value("death", table.get("death", colours[-1]), _colour),
    }


def _colour(value: object) -> object:
    colour = "#" + value.strip().lower().removeprefix("#") if isinstance(value, str) else ""
    if not COLOUR.fullmatch(colour):
        raise NotAllowedError('six hexadecimal digits in quotes, such as "#ff8800"')
    return colour

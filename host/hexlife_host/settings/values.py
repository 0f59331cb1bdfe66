"""What each setting may be, taken alone, and the message when it is something else."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import time
from difflib import get_close_matches
from itertools import permutations

from hexlife import InputError
from hexlife.life.seeding import SYMMETRIES
from hexlife.light.strip import MOST_LEDS
from hexlife.light.wiring import NO_LED
from hexlife.settings import HOUR_KEYS
from hexlife_host.settings.table import ROWS, TABLES, Row

_LAST_PIN = 54  # of any target; each refuses those that it lacks
MOST_IN_A_CELL = 15
_SPELLINGS = {"color_order": "colour_order", "colors": "colours"}

Check = Callable[[object], object]


class NotAllowedError(Exception):
    """Its text describes the values that are allowed."""


def number(low: float, high: float) -> Check:
    def check(value: object) -> object:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise NotAllowedError(f"a number from {low} to {high}, without quotes")
        if not low <= value <= high:
            raise NotAllowedError(f"a number from {low} to {high}")
        return value

    return check


def whole(low: float, high: float) -> Check:
    def check(value: object) -> object:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            quotes = ", without quotes" if isinstance(value, str) else ""
            raise NotAllowedError(f"a whole number from {low} to {high}{quotes}")
        return value

    return check


def _one_of(choices: Iterable[str]) -> Check:
    by_folded = {choice.lower(): choice for choice in choices}

    def check(value: object) -> object:
        if not isinstance(value, str) or value.strip().lower() not in by_folded:
            raise NotAllowedError("one of " + ", ".join(by_folded.values()))
        return by_folded[value.strip().lower()]

    return check


def of_type(kind: type, allowed: str) -> Check:
    def check(value: object) -> object:
        if not isinstance(value, kind):
            raise NotAllowedError(allowed)
        return value

    return check


def _word(allowed: str) -> Check:
    return lambda value: str(of_type(str, allowed)(value)).strip().lower()


def _led_map(value: object) -> object:
    def is_led(led: object) -> bool:
        return type(led) is int and 0 <= led < MOST_LEDS

    def is_entry(entry: object) -> bool:
        if isinstance(entry, list):
            return len(entry) <= MOST_IN_A_CELL and all(map(is_led, entry))
        return is_led(entry) or (type(entry) is int and entry == NO_LED)

    if not isinstance(value, list) or not all(map(is_entry, value)):
        raise NotAllowedError(
            f"a list of LED numbers from 0 to {MOST_LEDS - 1}; a cell may instead have a list of "
            f"up to {MOST_IN_A_CELL}, or {NO_LED} for none"
        )
    return value


def _colour_order(value: object) -> object:
    try:
        orders = [*permutations("GRB"), *permutations("GRBW")]
        return _one_of("".join(order) for order in orders)(value)
    except NotAllowedError:
        raise NotAllowedError("R, G, B and perhaps W in any order, such as GRB or GRBW") from None


def _hours(value: object) -> object:
    """As people type them. The firmware's check does the rest."""
    if isinstance(value, time):
        return value.isoformat("minutes")
    text = str(_word('a time in quotes, such as "07:00"')(value))
    return re.sub(r"\s*([-\u2010-\u2015]|to)\s*", "-", text).replace(".", ":")


def _pin(may_be_absent: bool) -> Check:
    def check(value: object) -> object:
        if may_be_absent and value is False:
            return value
        try:
            return whole(0, _LAST_PIN)(value)
        except NotAllowedError as allowed:
            absent = ", or false if the part is absent" if may_be_absent else ""
            raise NotAllowedError(f"{allowed}{absent}") from None

    return check


def _check_for(row: Row) -> Check:
    if row.key == "palette":  # the owner may have more, so it is checked with the whole file
        return _word('a palette\'s name in quotes, such as "ember"')
    if row.choices:
        return _one_of(row.choices)
    if row.range:
        return (whole if int in row.types else number)(*row.range)
    if row.key.startswith("pin_"):
        return _pin(bool in row.types)
    if bool in row.types:
        return of_type(bool, "true or false, without quotes")
    return of_type(str, f'a {row.key} in quotes, such as "{row.example or row.default}"')


CHECKS = {key: _check_for(row) for key, row in ROWS.items() if key not in TABLES}
CHECKS |= {"led_map": _led_map, "colour_order": _colour_order, "symmetry": _one_of(SYMMETRIES)}
CHECKS |= dict.fromkeys(HOUR_KEYS, _hours)


def canonical_key(key: str) -> str:
    key = key.strip().lower().replace("-", "_")
    return _SPELLINGS.get(key, key)


def with_canonical_keys(given: Mapping[str, object]) -> dict[str, object]:
    values: dict[str, object] = {}
    for written, value in given.items():
        if (key := canonical_key(written)) in values:
            raise InputError(f"{key[:40]} is set twice: remove one")
        values[key] = value
    return values


def checked_value(key: str, value: object, check: Check) -> object:
    try:
        return check(value)
    except NotAllowedError as allowed:
        raise InputError(f"{key} = {shown(value)} is not allowed: use {allowed}") from None


def shown(value: object) -> str:
    """A value as the file has it, cut short for a message."""
    text = json.dumps(value, default=str, ensure_ascii=False)
    return text if len(text) <= 40 else text[:40] + "..."


def did_you_mean(key: str, keys: Iterable[str]) -> str:
    """Or nothing."""
    likely = get_close_matches(key, list(keys), 1) or [k for k in keys if key and key in k]
    return f"did you mean {likely[0]}?" if likely else ""

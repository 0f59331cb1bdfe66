"""A time zone's name, and its changes from this computer's zone data."""

from bisect import bisect_left
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from hexlife import InputError
from hexlife.daytime import DAY, FIRST_YEAR, LAST_YEAR, days_until, encode_changes


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime", "Factory"}}


def zone_named(given: str) -> str:
    plain, names = given.strip().lower().replace(" ", "_"), _names()
    if plain in names:
        return names[plain]
    by_city = [name for name in sorted(names) if name.endswith("/" + plain)]
    likely = by_city or get_close_matches(plain, names, 1)
    hint = f"did you mean {names[likely[0]]}?" if likely else f"this computer's is {local_zone()}"
    raise InputError(f"time_zone: there is no zone called {given[:40]!r}; {hint}")


def local_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return _names().get((get_localzone_name() or "").lower(), "UTC")
    except (LookupError, ValueError, OSError):
        return "UTC"


@cache
def changes_of(name: str) -> str:
    """A list, and not a rule, so that zones such as Morocco's are right too."""
    zone = ZoneInfo(name)

    def offset(minute: int) -> int:
        ahead = datetime.fromtimestamp(60 * minute, UTC).astimezone(zone).utcoffset()
        return (ahead or timedelta()) // timedelta(minutes=1)

    first, last = (DAY * days_until(year, 1, 1) for year in (FIRST_YEAR, LAST_YEAR + 1))
    changes = [(0, offset(first))]

    def has_changed(minute: int) -> bool:
        return offset(minute) != changes[-1][1]

    for day in range(first, last, DAY):
        if has_changed(day + DAY):
            minute = bisect_left(range(day + DAY), True, day, key=has_changed)
            changes.append((minute, offset(minute)))
    return encode_changes(changes)

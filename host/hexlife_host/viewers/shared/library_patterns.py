"""The library's patterns, as they lie on one wall.

Patterns need NumPy and the terminal viewer does not, so they are imported late.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from hexlife import InputError, Shape
from hexlife.settings import Settings
from hexlife_host.common.libraries import is_installed, naming_missing_libraries

if TYPE_CHECKING:
    from hexlife_host.patterns import Pattern


def open_on_wall(name: str, status: dict[str, Any]) -> "Pattern":
    """A file's pattern or the library's. If it names no rule, it gets the wall's usual one."""
    with naming_missing_libraries():
        from hexlife_host.patterns import open_pattern

    settings = Settings(
        {"shape": status["shape"], "wrap": status["wrap"], "rule": status["usual_rule"]}
    )
    return open_pattern(name, status["shape"], status["wrap"], settings=settings)


def patterns_that_fit(shape: Shape) -> Iterator[tuple[str, "Pattern"]]:
    """With their names. Only those that were drawn for this kind of shape."""
    if not is_installed("numpy"):
        return
    from hexlife_host.patterns import library, parse_pattern

    for entry in library().values():
        if entry.kind == shape.kind:
            with suppress(InputError):
                yield entry.name, parse_pattern(entry.text, shape.name, shape.wrap)

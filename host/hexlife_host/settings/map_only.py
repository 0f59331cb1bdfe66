"""The file that `hexlife map --import` writes where there are no settings to put the map in.

The owner's settings may be on the board, so the file says that it is not the whole of them.
"""

from collections.abc import Mapping

import tomlkit

from hexlife import Shape
from hexlife_host.settings.adapting import symmetry_on
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.values import with_canonical_keys

_HEADING = "# Only an LED map: `hexlife flash` adds the rest of the board's settings to this file."


def map_only_file(values: Mapping[str, object]) -> SettingsFile:
    return SettingsFile.parse(_HEADING + "\n").changed(values)


def is_map_only(file: SettingsFile) -> bool:
    return file.text.startswith(_HEADING)


def has_own_comments(file: SettingsFile) -> bool:
    return "#" in file.text.removeprefix(_HEADING)


def completed(file: SettingsFile, rest: SettingsFile) -> SettingsFile:
    """The rest, with the map and with whatever the owner has since written beside it."""
    shape, own = Shape(file.settings.shape, rest.settings.wrap), Shape(rest.settings.shape)
    written = with_canonical_keys(tomlkit.parse(file.text).unwrap())
    changes: dict[str, object] = {"leds_per_cell": None}
    if (shape.cells, shape.width) == (own.cells, own.width):  # a cube's map looks like a grid's
        written.pop("shape", None)
    else:
        changes |= dict.fromkeys(("games", "rule", "led_rotation"))
        changes["symmetry"] = symmetry_on(shape, rest.settings.symmetry)
    return rest.changed(changes | written)

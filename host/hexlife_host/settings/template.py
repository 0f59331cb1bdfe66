"""The hexlife.toml that a new owner is given, written from the settings table."""

import json
from pathlib import Path

from hexlife_host.settings.table import ROWS, TABLES, Row

_PROGRAMME = Path(__file__).with_name("programme.toml")
_OPENING = """\
# Settings for a hexlife sculpture. Edit this file, try it with `hexlife sim`, and install it with
# `hexlife flash`. A line that starts with # is a comment; anything left out keeps its default.
format = 1
"""
_WIRING = """\
# ---- How the LEDs are wired (`hexlife map` works this out for you) ----

# Seen from the front, the strip starts at the top left and runs along the top row. Then:
#   serpentine  every second row runs backwards
#   rows        every row runs the same way
#   snake       serpentine, and every second layer of a cube runs backwards
#   ancestor    the 113 LEDs of hoani/hex-game-of-life
#   list        led_map gives each cell's LED, in reading order, counting from 0.
#               A cell may have a list of LEDs, or -1 for none"""
_PINS = """\
# ---- Pins, if yours differ from your board's usual ones. These are the Pico's ----

# For a part that you do not have, set one of its pins to false. That frees all of them."""
# What comes before each of these keys.
_HEADINGS = {
    "shape": "# ---- The game ----\n",
    "palette": "# ---- Light ----\n",
    "volume": "# ---- Sound ----\n",
    "awake_hours": "# ---- Night (`hexlife doctor` finds the levels for a light sensor) ----\n",
    "time_zone": "# ---- The clock. Network, phones and this computer tell it the time ----\n",
    "led_layout": _WIRING,
    "pin_leds": _PINS,
}


def template_text(is_plain: bool = False) -> str:
    """A plain one has every default, and so neither the looks nor the programme."""
    lines = [_OPENING.rstrip()]
    for key, row in ROWS.items():
        if key in _HEADINGS:
            lines += ["", _HEADINGS[key]]
        if key not in TABLES:
            lines.append(_line(row, is_plain))
    text = "\n".join(lines) + "\n"
    return text if is_plain else text + "\n" + _PROGRAMME.read_text(encoding="utf-8")


def _line(row: Row, is_plain: bool) -> str:
    if row.example is None:
        value = row.default if is_plain or row.template is None else row.template
        setting = f"{row.key} = {json.dumps(value)}"
    else:
        setting = f"# {row.key} = {json.dumps(row.example)}"
    allowed = "{} to {}".format(*row.range) if row.range else ", ".join(row.choices)
    comment = f"{row.help} ({allowed})" if row.help and allowed else row.help or allowed
    return f"{setting:24}  # {comment}" if comment else setting

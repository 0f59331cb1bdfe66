"""The settings as `hexlife flash` installs them."""

import json
from binascii import crc32
from os import stat

from hexlife.errors import PartError
from hexlife.light.current_limit import IDLE_MA
from hexlife.link.protocol import seal, unseal
from hexlife.settings import PORT_MA, Settings

FILE = "settings.dat"
WIRING_FILE = "wiring.dat"  # a second copy of just enough to light the wall
MOST_BYTES = 16384
_HEXAGON_LEDS = 61


def encode_settings(values: dict[str, object]) -> bytes:
    return seal("C", json.dumps(values, separators=(",", ":")))


def safe_values(settings: Settings, led_count: int) -> dict[str, object]:
    """What no fallback may forget: what is connected where, the night, and a low current limit.

    Safe settings know only 61 LEDs, so what any others draw unlit comes off the owner's limit.
    """
    kept = ("led_driver", "colour_order", "awake_hours", "dark_level", "bright_level")
    values = settings.values
    safe = {key: values[key] for key in values if key.startswith("pin_") or key in kept}
    unlit_ma = max(0, led_count - _HEXAGON_LEDS) * IDLE_MA
    safe["current_limit_ma"] = max(0, min(PORT_MA, settings.current_limit_ma - unlit_ma))
    return safe


def mark_of(text: str) -> int:
    return crc32(text.encode()) & 0xFFFF


def load_settings(folder: str, name: str = FILE) -> Settings:
    """Raises PartError if they are missing or damaged."""
    fault = "missing"
    # Replacing a file on a FAT drive has a moment when only the new copy exists.
    for copy in (name, name + ".new"):
        try:
            with open(folder + "/" + copy, "rb") as file:
                message = unseal(file.read(min(MOST_BYTES, stat(folder + "/" + copy)[6])))
        except OSError:
            continue
        if message and message[0] == "C":
            return Settings(json.loads(message[1]), mark_of(message[1]))
        fault = "damaged"
    raise PartError("settings_" + fault, f"{name} is {fault}")

"""Opening a target's parts, as its profile says. Only power-up needs this."""

import json

from hexlife.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PROFILE_FILE = "hexlife/target.json"

# A part is there only if it has all of these pins.
PINS_OF_PART = {
    "leds": ("leds",),
    "power": ("power",),
    "button": ("button",),
    "light_sensor": ("light_sensor",),
    "speaker": ("i2s_clock", "i2s_select", "i2s_data"),
    "card": ("sd_clock", "sd_mosi", "sd_miso", "sd_select"),
    "clock_chip": ("clock_sda", "clock_scl"),
}
_CODEC_PINS = ("i2s_master_clock", "codec_sda", "codec_scl")  # a speaker may have these too


def pins_for(defaults: "dict[str, int | bool]", settings: Settings) -> dict[str, int]:
    """The pins in use, by role: the owner's where they name one, and none of an absent part."""
    pins: dict[str, int] = {}
    for part, roles in PINS_OF_PART.items():
        if part == "clock_chip" and not settings.clock_chip:
            continue
        chosen = {}
        for role in roles:
            moved = getattr(settings, "pin_" + role)
            chosen[role] = defaults.get(role, False) if moved is None else moved
        if all(pin is not False for pin in chosen.values()):
            pins.update(chosen)
    if "i2s_data" in pins:
        pins.update({role: defaults[role] for role in _CODEC_PINS if role in defaults})
    return pins


class Parts:
    """Opens each part with the driver that the profile names. A driver is handed this."""

    def __init__(self, folder: str, settings: Settings) -> None:
        with open(folder + "/" + PROFILE_FILE) as file:
            self.profile: dict[str, Any] = json.load(file)
        self.facts: dict[str, Any] = self.profile["facts"]
        self.folder, self.settings = folder, settings
        self.pins = pins_for(self.profile["pins"], settings)
        self._releases: list[Callable[[], object]] = []

    def open(self, part: str) -> "Any":  # noqa: ANN401
        """None for an absent part, whose driver is then never imported."""
        driver = self.profile["drivers"].get(part)
        if not driver or not all(role in self.pins for role in PINS_OF_PART.get(part, ())):
            return None
        module, _, function = driver.rpartition(".")
        opener = getattr(__import__("hexlife.drivers." + module, None, None, [function]), function)
        return opener(self)

    def on_release(self, release: "Callable[[], object]") -> None:
        self._releases.append(release)

    def release(self) -> None:
        """Give back what the drivers took, so that another attempt can have it."""
        while self._releases:
            self._releases.pop()()

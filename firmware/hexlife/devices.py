"""What a target hands to the core, opened as its profile says. See interfaces.py for each."""

import json
from os import listdir

from hexlife.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

    from hexlife.interfaces import (
        ClockChip,
        DitheredLeds,
        Leds,
        Memory,
        Port,
        Radio,
        Speaker,
        Store,
        System,
        Watchdog,
    )
    from hexlife.light.renderer import Renderer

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


class Devices:
    """Making them must not touch the card or the codec, which can be slow to answer."""

    has_computer: "Callable[[], bool]"  # given with `charger_ma`

    def __init__(
        self, name: str, frame_ms: int, system: "System", leds: "Leds", port: "Port"
    ) -> None:
        self.name = name
        self.frame_ms = frame_ms
        self.byte_us = 10  # what each byte for the LEDs adds to a frame
        self.lit_at: int | None = None  # when power-up showed the first board
        self.lit_board: bytearray | None = None
        self.renderer: Renderer | None = None  # that drew it; a large wall's is slow to make
        self.system = system
        self.leds = leds
        self.dithered_leds: DitheredLeds | None = None  # the same LEDs, if they can dither
        self.port = port
        self.speaker: Speaker | None = None
        self.why_no_speaker = "this target has no speaker"
        self.stores: list[Store] = []
        self.button_is_down: Callable[[], bool] | None = None
        self.read_light: Callable[[], int] | None = None  # from 0 to 65535
        self.set_power: Callable[[bool], object] | None = None
        self.is_powered = True  # the LEDs
        self.charger_ma: int | None = None  # for LEDs on the board's USB power, with no computer
        self.led_count = 0  # on the owner's strip, whatever settings are in use
        self.memory: Memory | None = None
        self.clock_chip: ClockChip | None = None
        self.radio: Radio | None = None  # if Wi-Fi has been set up
        self.watchdog: Watchdog | None = None
        self.may_have_more_leds = False  # than safe settings drive, and they may be lit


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


class Folder:
    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self._path = path

    def open(self, name: str) -> "BinaryIO":
        return open(self._path + "/" + name, "rb")

    def names(self, folder: str) -> list[str]:
        return listdir(self._path + "/" + folder)

    def forget(self) -> None:
        pass

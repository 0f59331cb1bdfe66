"""What a target hands to the core. See interfaces.py for each."""

from os import listdir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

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

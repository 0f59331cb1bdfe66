"""What a target hands to the core. interfaces.py says what each device must do."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.home.power import Power
    from hexlife.interfaces import (
        DitheredLeds,
        Leds,
        Port,
        RecordStore,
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
        self.power: Power | None = None
        self.charger_ma: int | None = None  # for LEDs on the board's USB power, with no computer
        self.led_count = 0  # on the owner's strip, whatever settings are in use
        self.record_store: RecordStore | None = None
        self.watchdog: Watchdog | None = None
        # Each is a code and a sentence, for the status.
        self.settings_fault: tuple[str, str] | None = None
        self.last_restart: tuple[str, str] | None = None

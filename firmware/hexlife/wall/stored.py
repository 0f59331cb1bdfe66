"""What outlasts a power cut: the installed settings, what was saved, and the record."""

import json
from binascii import crc32
from os import stat

from hexlife.errors import PartError
from hexlife.light.strip import IDLE_MA
from hexlife.protocol import seal, unseal
from hexlife.runtime import const
from hexlife.settings import HOUR_KEYS, PORT_MA, Settings
from hexlife.state import State
from hexlife.wall import recorder
from hexlife.wall.recorder import RECORD_FILE, SAVED_FILE, encode_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hexlife.interfaces import Memory

SETTINGS_FILE = "settings.dat"
WIRING_FILE = "wiring.dat"  # a second copy of just enough to light the wall
MOST_BYTES = 16384
_HEXAGON_LEDS = const(61)

_STALE = const(-1)  # equal to no choices, so that the record is written afresh


def encode_settings(values: dict[str, object]) -> bytes:
    return seal("C", json.dumps(values, separators=(",", ":")))


def safe_values(settings: Settings, led_count: int) -> dict[str, object]:
    """What no fallback may forget: what is connected where, the night, and a low current limit.

    Safe settings know only 61 LEDs, so what any others draw unlit comes off the owner's limit.
    """
    kept = ("led_driver", "colour_order", "awake_hours", "dark_level", "bright_level")
    clock = ("time_zone", "zone_changes", "clock_chip") + HOUR_KEYS
    values = settings.values
    safe = {key: values[key] for key in values if key.startswith("pin_") or key in kept + clock}
    unlit_ma = max(0, led_count - _HEXAGON_LEDS) * IDLE_MA
    safe["current_limit_ma"] = max(0, min(PORT_MA, settings.current_limit_ma - unlit_ma))
    return safe


def defaults_note(reason: str) -> str:
    return f"{reason}, so defaults at {PORT_MA} mA or less apply: run `hexlife flash`"


def mark_of(text: str) -> int:
    return crc32(text.encode()) & 0xFFFF


def load_settings(folder: str, name: str = SETTINGS_FILE) -> Settings:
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


def recalled(settings: Settings, memory: "Memory | None", has_hung: bool = False) -> State:
    """The state as the household left it. Power-up starts the timer's day, but a hang does not."""
    state = State(settings)
    state.is_untouched = settings.has_timer()
    if memory:
        _take_record(state, memory.read(RECORD_FILE))
        state.is_timed_out = state.is_timed_out and (has_hung or not settings.has_timer())
    # Safe settings leave what was saved alone.
    if memory and settings.mark is not None and any(memory.read(SAVED_FILE)):
        from hexlife.wall.saving import take_saved

        take_saved(state, memory)
    return state


def _take_record(state: State, copies: "Iterable[bytes]") -> None:
    own_mark = state.installed.mark
    state.recorded_mark = own_mark or 0
    for copy in copies:
        state.recorded = _STALE
        if len(copy) != 8:
            continue
        choices, mark = copy[0] | copy[1] << 8, copy[2] | copy[3] << 8
        choices |= copy[4] << 16 if choices & recorder.HAS_VOLUME else 0
        if choices & recorder.HAS_TURN:
            choices |= (copy[5 if choices & recorder.HAS_VOLUME else 4] & 63) << 24
        if copy == encode_record(choices, mark):
            # New settings win. Safe settings have no mark, and must not wake a wall that was off.
            if own_mark in (None, mark):
                state.recorded, state.recorded_mark = choices, mark
                _take_choices(state, choices)
            return
    if state.recorded == _STALE:
        state.choose("mute", True)
        damage = "the record of what was chosen at the wall was damaged, so it started muted"
        state.notes["record_damaged"] = damage


def _take_choices(state: State, choices: int) -> None:
    state.on = not choices & recorder.OFF
    has_hours = state.has_timer() or state.time_zone is not None
    state.is_timed_out = bool(choices & recorder.TIMED_OUT) and has_hours
    state.turn = choices >> 24 if choices & recorder.HAS_TURN else None
    state.is_dark = bool(choices & recorder.DARK) and type(state.pin_light_sensor) is int
    if choices & (recorder.MUTED | recorder.UNMUTED):
        state.choose("mute", bool(choices & recorder.MUTED))
    if choices & recorder.HAS_BRIGHTNESS:
        state.choose("brightness", choices >> 8 & 0xFF)
    if choices & recorder.HAS_VOLUME:
        state.choose("volume", choices >> 16 & 0xFF)

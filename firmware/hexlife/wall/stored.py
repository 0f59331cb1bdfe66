"""What outlasts a power cut: the installed settings, what was saved, and the record.

The record has on or off, brightness, volume and mute in eight bytes: the flags, the brightness, two
that mark the settings, perhaps the volume, and as much of a CRC-32 as there is room for.
"""

import json
from binascii import crc32
from os import stat

from hexlife.errors import PartError
from hexlife.light.wiring import IDLE_MA
from hexlife.protocol import seal, unseal
from hexlife.runtime import const
from hexlife.settings import PORT_MA, Settings
from hexlife.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from hexlife.interfaces import Memory
    from hexlife.state import Values

SETTINGS_FILE = "settings.dat"
WIRING_FILE = "wiring.dat"  # a second copy of just enough to light the wall
RECORD_FILE = "chosen.dat"
SAVED_FILE = "saved.dat"
MOST_BYTES = 16384
_HEXAGON_LEDS = const(61)

_OFF = const(1)
_TIMED_OUT = const(2)
_DARK = const(4)
_MUTED = const(8)
_UNMUTED = const(16)
_HAS_BRIGHTNESS = const(32)
_HAS_VOLUME = const(64)
SWITCHES = _OFF | _TIMED_OUT | _DARK | _MUTED | _UNMUTED
_STALE = const(-1)  # equal to no choices, so that the record is written afresh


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
        state.is_timed_out = state.is_timed_out and has_hung
    if memory and settings.mark is not None:  # safe settings leave what was saved alone
        saved, has_lapsed = still_saved(memory.read(SAVED_FILE), settings)
        state.take_saved(saved)
        try:
            if has_lapsed:  # or changing the settings back would revive it
                memory.write(SAVED_FILE, encode_saved(saved, settings))
        except OSError:
            pass  # the next power-up tries again
    return state


def encode_saved(saved: "Values", installed: Settings) -> bytes:
    """Each value goes with the installed one that it hides."""
    hidden = {key: _as_text(getattr(installed, key)) for key in saved if key != "games"}
    return encode_settings({"saved": saved, "over": hidden, "shape": installed.shape})


def still_saved(copies: "Iterable[bytes]", installed: Settings) -> "tuple[Values, bool]":
    """From the newest whole copy, less what has lapsed, and whether anything has.

    A value lapses once the settings have another, and a game once they have that game. So nothing
    needs clearing when `hexlife flash` has brought them into hexlife.toml.
    """
    for copy in copies:
        if message := unseal(copy):
            stored = json.loads(message[1])
            given, hidden = stored["saved"], stored["over"]
            unchanged = [key for key in hidden if hidden[key] == _as_text(getattr(installed, key))]
            saved = _that_suit({key: given[key] for key in unchanged}, installed)
            games = [
                game
                for game in (given.get("games", ()) if stored["shape"] == installed.shape else ())
                if game not in (installed.games or ()) and game == _that_suit(game, installed)
            ]
            if games:
                saved["games"] = games
            return saved, saved != given
    return {}, False


def choices_of(state: State) -> int:
    """A byte each of flags, brightness and volume. A wall that is as its settings say has 0."""
    chosen = state.chosen
    choices = (0 if state.on else _OFF) | state.is_timed_out * _TIMED_OUT | state.is_dark * _DARK
    if "mute" in chosen:
        choices |= _MUTED if state.mute else _UNMUTED
    if "brightness" in chosen:
        choices |= _HAS_BRIGHTNESS | state.brightness << 8
    if "volume" in chosen:
        choices |= _HAS_VOLUME | state.volume << 16
    return choices


def encode_record(choices: int, mark: int) -> bytes:
    body = bytes((choices & 0xFF, choices >> 8 & 0xFF, mark & 0xFF, mark >> 8))
    if choices & _HAS_VOLUME:
        body += bytes((choices >> 16,))
    return (body + crc32(body).to_bytes(4, "little"))[:8]


def _take_record(state: State, copies: "Iterable[bytes]") -> None:
    own_mark = state.installed.mark
    state.recorded_mark = own_mark or 0
    for copy in copies:
        state.recorded = _STALE
        if len(copy) != 8:
            continue
        choices, mark = copy[0] | copy[1] << 8, copy[2] | copy[3] << 8
        choices |= copy[4] << 16 if choices & _HAS_VOLUME else 0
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
    state.on = not choices & _OFF
    state.is_timed_out = bool(choices & _TIMED_OUT) and state.has_timer()
    state.is_dark = bool(choices & _DARK) and type(state.pin_light_sensor) is int
    if choices & (_MUTED | _UNMUTED):
        state.choose("mute", bool(choices & _MUTED))
    if choices & _HAS_BRIGHTNESS:
        state.choose("brightness", choices >> 8 & 0xFF)
    if choices & _HAS_VOLUME:
        state.choose("volume", choices >> 16)


def _that_suit(values: "Values", settings: Settings) -> "Values":
    """New settings may have lost a palette, or have another shape."""
    suiting = {}
    for key, value in values.items():
        try:
            suiting[key] = value if key in ("seed", "pattern") else settings.checked(key, value)
        except ValueError:
            pass
    return suiting


def _as_text(value: object) -> str:
    """The same on a computer as on a board, whose floats are short."""
    return "%.5g" % value if isinstance(value, (int, float)) else str(value)

"""Power-up, putting the wall together, and starting again after a crash.

Loading takes a board seconds, so the first board is lit as soon as enough has been imported to draw
it. The rest, and whatever only some settings need, is imported where it is used.
"""

from os import getcwd
from random import getrandbits

from hexlife.devices import Devices, Folder, Parts
from hexlife.errors import PartError
from hexlife.light.renderer import renderer_for
from hexlife.light.strip import Frame
from hexlife.runtime import const, ticks_between
from hexlife.scene import Scene, opening_scene
from hexlife.settings import PORT_MA, Settings
from hexlife.show.programme import Programme, first_board
from hexlife.state import State
from hexlife.wall.stored import WIRING_FILE, load_settings, recalled, safe_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import Leds
    from hexlife.loop import Loop
    from hexlife.tasks import Task

_STEADY_MS = const(60_000)  # a show that ran this long starts the count of crashes again
_CRASHES_BEFORE_DEFAULTS = const(3)
_CRASHES_BEFORE_NO_LOOKING_AHEAD = const(5)
_FIRST_PAUSE_MS = const(250)
_MOST_DOUBLINGS = const(4)


def main() -> None:
    folder = getcwd().rstrip("/")  # the root of flash, wherever the runtime mounts it
    seed = getrandbits(30)
    try:
        devices, state = _power_up(folder, load_settings(folder), seed)
    except Exception as error:
        devices, state = _power_up_safely(folder, error, seed)
    keep_running(devices, state, seed)


def assemble(
    devices: Devices,
    state: State,
    seed: int,
    board: bytearray | None = None,
    looks_ahead: bool = True,
) -> "Loop":
    """A wall, with the tasks that its parts and settings call for."""
    from hexlife.link import Link
    from hexlife.loop import Loop
    from hexlife.wall.wall import LookAhead, Wall

    if not state.nights:  # the state keeps them, so that they go on counting after a crash
        if state.has_timer():
            from hexlife.home.timer import Timer

            state.nights.append(Timer(state, devices.system.ticks))
        if devices.read_light:
            from hexlife.home.room import Room

            state.nights.append(Room(state, devices.read_light))
    wall = Wall(devices, state, seed, board)
    tasks: list[Task] = [Link(wall, devices.port)]
    tasks += state.nights
    if devices.charger_ma:
        from hexlife.home.supply import UsbSupply

        tasks.append(UsbSupply(devices, state, wall.lights.strip))
    if devices.button_is_down:
        from hexlife.home.button import Button

        tasks.append(Button(wall, devices.button_is_down))
    tasks += [task for task in (wall.dimmer, wall.recorder) if task]
    if looks_ahead:
        tasks.append(LookAhead(wall))
    return Loop(wall, tasks)


def keep_running(devices: Devices, state: State, seed: int) -> None:
    """Until Ctrl-C, whatever else happens. It asks less each time that it soon crashes again."""
    system, crashes = devices.system, 0
    try:
        while True:
            started = system.ticks()
            try:
                looks_ahead = crashes < _CRASHES_BEFORE_NO_LOOKING_AHEAD
                assemble(devices, state, seed, looks_ahead=looks_ahead).run()
            except Exception as error:
                if state.held_by:  # its session is gone, and keeps the show's memory
                    state.pause(False)
                system.collect()  # in case that ran out
                state.notes.pop("hung", None)
                state.notes["crashed"] = "restarted after a crash: " + repr(error)[:120]
            crashes = 1 if ticks_between(started, system.ticks()) > _STEADY_MS else crashes + 1
            if crashes == _CRASHES_BEFORE_DEFAULTS:
                state.fall_back(safe_values(state, devices.led_count))
                devices.charger_ma = None
                reason = "the show would not run with these settings"
                _note_defaults(devices, state, "settings_refused", reason)
            seed = getrandbits(30)
            for _ in range(1 << min(crashes - 1, _MOST_DOUBLINGS)):
                system.sleep(_FIRST_PAUSE_MS)
                if devices.watchdog:
                    devices.watchdog.feed()
    finally:
        _shut_down(devices, state)


def _power_up(folder: str, settings: Settings, seed: int) -> tuple[Devices, State]:
    parts = Parts(folder, settings)
    charger_ma = _start_within_a_port(settings, parts.facts.get("carried_ma"))
    try:
        memory = parts.open("memory")
        watchdog = parts.open("watchdog") if settings.has_timer() else None
        state = recalled(settings, memory, bool(watchdog and watchdog.has_fired))
        is_lit = not state.off_by()
        if set_power := parts.open("power"):
            set_power(is_lit)
        scene = _first_scene(state, seed)
        renderer = renderer_for(scene.shape, settings)
        strip, most = renderer.strip, parts.facts.get("most_dithered_bytes", 0)
        dithers = settings.dither and strip.length * strip.channels <= most
        leds = parts.open("dithered_leds" if dithers else "leds")
        if is_lit or not set_power:
            leds.load(renderer.draw(scene))
            leds.send()
        devices = _open_the_rest(parts, leds)
        if charger_ma:
            devices.charger_ma, devices.has_computer = charger_ma, parts.open("computer_sense")
    except Exception:
        parts.release()
        raise
    devices.set_power, devices.is_powered = set_power, is_lit or not set_power
    devices.memory, devices.renderer = memory, renderer
    devices.dithered_leds, devices.led_count = leds if dithers else None, strip.length
    if devices.watchdog and devices.watchdog.has_fired:
        state.notes["hung"] = "restarted by the watchdog after a hang"
    return devices, state


def _power_up_safely(folder: str, error: Exception, seed: int) -> tuple[Devices, State]:
    """Defaults with the owner's wiring, else with only their LEDs, else on the profile's pins."""
    try:
        wiring = load_settings(folder, WIRING_FILE).values
    except PartError:
        wiring = {"current_limit_ma": PORT_MA}
    only_leds = dict(wiring, pin_i2s_data=False, pin_sd_select=False, pin_button=False)
    only_leds["pin_light_sensor"] = False
    only_limit: dict[str, object] = {"current_limit_ma": Settings(wiring).current_limit_ma}
    attempts = [wiring, only_leds, only_limit]
    while True:
        try:
            devices, state = _power_up(folder, Settings(attempts.pop(0)), seed)
            break
        except Exception:
            if not attempts:
                raise
    refusal = "settings_refused", f"this target refuses the settings ({repr(error)[:80]})"
    _note_defaults(devices, state, *(error.args if isinstance(error, PartError) else refusal))
    return devices, state


def _note_defaults(devices: Devices, state: State, code: str, reason: str) -> None:
    state.notes[code] = f"{reason}, so defaults at {PORT_MA} mA or less apply: run `hexlife flash`"
    devices.may_have_more_leds = True


def _start_within_a_port(settings: Settings, carried_ma: int | None) -> int | None:
    """Sets the limit to start with, and returns the one for a charger if that is more."""
    limit = start = settings.limit_on(carried_ma)
    if carried_ma and settings.led_power == "usb":
        start = min(limit, PORT_MA)
    settings.current_limit_ma = settings.values["current_limit_ma"] = start
    return limit if limit > start else None


def _first_scene(state: State, seed: int) -> Scene:
    scene = opening_scene(state, seed)
    values = state.values_under(Programme(state, seed).next_terms())
    scene.full_brightness = state.full_brightness()
    if state.off_by():
        scene.brightness = 0
    scene.board, scene.palette = first_board(scene.shape, values, seed), values["palette"]
    scene.age = scene.span
    return scene


def _open_the_rest(parts: Parts, leds: "Leds") -> Devices:
    profile = parts.profile
    system, port = parts.open("system"), parts.open("port")
    devices = Devices(profile["name"], profile["frame_ms"], system, leds, port)
    devices.lit_at = system.ticks()
    devices.byte_us = profile["byte_us"]
    devices.button_is_down = parts.open("button")
    devices.read_light = parts.open("light_sensor")
    devices.speaker = parts.open("speaker")
    devices.why_no_speaker = parts.facts.get("why_no_speaker", "the settings give it no speaker")
    if devices.speaker:
        card = parts.open("card")
        devices.stores = ([card] if card else []) + [Folder("flash", parts.folder)]
    devices.watchdog = parts.open("watchdog")
    return devices


def _shut_down(devices: Devices, settings: Settings) -> None:
    """The watchdog goes last, since stopping a Teensy's restarts the chip."""
    try:
        if devices.speaker:
            devices.speaker.close()
        if devices.is_powered:  # the next settings may drive fewer LEDs
            devices.leds.load(Frame(devices.led_count, 1, len(settings.colour_order)))
            devices.leds.send()
    finally:
        if devices.watchdog:
            devices.watchdog.stop()
        if devices.dithered_leds:
            devices.dithered_leds.release()

"""Reading the settings, lighting the first frame, and opening the other parts.

A runtime that has to compile the source takes seconds over it, so the first board is lit as soon
as enough has been imported to draw it.
"""

from os import getcwd

from hexlife.controls import Controls
from hexlife.devices import Devices
from hexlife.home.recall import recalled
from hexlife.light.renderer import renderer_for
from hexlife.parts import Parts
from hexlife.settings import PORT_MA, Settings
from hexlife.show.scene import Scene, opening_scene
from hexlife.show.terms import first_board, programme_of, terms_of
from hexlife.stored_settings import load_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.home.power import Power
    from hexlife.interfaces import Leds


def light_and_open(seed: int) -> tuple[Settings, Devices]:
    folder = getcwd().rstrip("/")  # the root of flash, wherever the runtime mounts it
    try:
        settings = load_settings(folder)
        return settings, _open(folder, settings, seed)
    except Exception as error:
        from hexlife.fallback import start_safely

        return start_safely(folder, error, lambda safe: _open(folder, safe, seed))


def _open(folder: str, settings: Settings, seed: int) -> Devices:
    parts = Parts(folder, settings)
    charger_ma = _start_within_a_port(settings, parts.facts.get("carried_ma"))
    try:
        record_store = parts.open("record_store")
        watchdog = parts.open("watchdog") if settings.has_timer() else None
        controls = recalled(settings, record_store, bool(watchdog and watchdog.has_fired))
        is_lit = not controls.off_by()
        power = _open_power(parts, is_lit)
        scene = _first_scene(controls, seed)
        renderer = renderer_for(scene.shape, settings)
        strip, most = renderer.strip, parts.facts.get("most_dithered_bytes", 0)
        dithers = settings.dither and strip.length * strip.channels <= most
        leds = parts.open("dithered_leds" if dithers else "leds")
        if is_lit or not power:
            leds.load(renderer.draw(scene))
            leds.send()
        devices = _open_the_rest(parts, leds, folder)
        if charger_ma:
            devices.charger_ma, devices.has_computer = charger_ma, parts.open("computer_sense")
    except Exception:
        parts.release()
        raise
    devices.power, devices.record_store, devices.renderer = power, record_store, renderer
    devices.dithered_leds, devices.led_count = leds if dithers else None, strip.length
    return devices


def _start_within_a_port(settings: Settings, carried_ma: int | None) -> int | None:
    """Sets the limit to start with, and returns the one for a charger if that is more."""
    limit = start = settings.limit_on(carried_ma)
    if carried_ma and settings.led_power == "usb":
        start = min(limit, PORT_MA)
    settings.current_limit_ma = settings.values["current_limit_ma"] = start
    return limit if limit > start else None


def _open_power(parts: Parts, is_on: bool) -> "Power | None":
    set_pin = parts.open("power")
    if not set_pin:
        return None
    from hexlife.home.power import Power

    return Power(set_pin, is_on)


def _first_scene(controls: Controls, seed: int) -> Scene:
    scene, programme = opening_scene(controls, seed), programme_of(controls, seed)
    terms = programme.terms(terms_of(controls)) if programme else terms_of(controls)
    scene.full_brightness = controls.full_brightness()
    if controls.off_by():
        scene.brightness = 0
    scene.board, scene.palette = first_board(scene.shape, terms, seed), terms["palette"]
    scene.age = scene.span
    return scene


def _open_the_rest(parts: Parts, leds: "Leds", folder: str) -> Devices:
    from hexlife.drivers.shared.folder import Folder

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
        devices.stores = ([card] if card else []) + [Folder("flash", folder)]
    devices.watchdog = watchdog = parts.open("watchdog")
    if watchdog and watchdog.has_fired:
        devices.last_restart = ("hung", "restarted by the watchdog after a hang")
    return devices

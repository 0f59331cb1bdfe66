"""Starting again after a crash, and asking less each time that it soon crashes again."""

from random import getrandbits

from hexlife import ticks
from hexlife.controls import Controls
from hexlife.devices import Devices
from hexlife.light.strip import Frame
from hexlife.loop import Sculpture
from hexlife.settings import Settings

_STEADY_MS = 60_000  # a show that ran this long starts the count of crashes again
_CRASHES_BEFORE_DEFAULTS = 3
_CRASHES_BEFORE_NO_LOOKING_AHEAD = 5
_FIRST_PAUSE_MS = 250
_MOST_DOUBLINGS = 4


def keep_running(devices: Devices, settings: Settings, seed: int) -> None:
    """Run the show until Ctrl-C, whatever else happens."""
    controls, system, crashes = _first_controls(devices, settings), devices.system, 0
    try:
        while True:
            started = system.ticks()
            try:
                looks_ahead = crashes < _CRASHES_BEFORE_NO_LOOKING_AHEAD
                Sculpture(devices, controls, seed, looks_ahead=looks_ahead).run()
            except Exception as error:
                system.collect()  # frees the show's memory, in case that ran out
                devices.last_restart = ("crashed", "restarted after a crash: " + repr(error)[:120])
            crashes = 1 if ticks.between(started, system.ticks()) > _STEADY_MS else crashes + 1
            if crashes == _CRASHES_BEFORE_DEFAULTS:
                from hexlife.fallback import go_on_safely

                controls = go_on_safely(devices, controls)
            seed = getrandbits(30)
            _pause(devices, _FIRST_PAUSE_MS << min(crashes - 1, _MOST_DOUBLINGS))
    finally:
        _shut_down(devices, settings)


def _first_controls(devices: Devices, settings: Settings) -> Controls:
    from hexlife.home.recall import recalled  # here, so that it can be unloaded

    watchdog = devices.watchdog
    return recalled(settings, devices.record_store, bool(watchdog and watchdog.has_fired))


def _shut_down(devices: Devices, settings: Settings) -> None:
    """The watchdog goes last, since stopping a Teensy's restarts the chip."""
    try:
        if devices.speaker:
            devices.speaker.close()
        if not devices.power or devices.power.is_on:  # the next settings may drive fewer LEDs
            devices.leds.load(Frame(devices.led_count, 1, len(settings.colour_order)))
            devices.leds.send()
    finally:
        if devices.watchdog:
            devices.watchdog.stop()
        if devices.dithered_leds:
            devices.dithered_leds.release()


def _pause(devices: Devices, milliseconds: int) -> None:
    for _ in range(milliseconds // _FIRST_PAUSE_MS):
        devices.system.sleep(_FIRST_PAUSE_MS)
        if devices.watchdog:
            devices.watchdog.feed()

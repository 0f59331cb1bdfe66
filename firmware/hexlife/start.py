"""Power-up on a microcontroller, and starting again after a crash."""

import sys
from os import getcwd
from random import getrandbits

from hexlife.devices import Devices
from hexlife.loop import Sculpture
from hexlife.settings import Settings, load_settings, safe_settings

_CRASHES_BEFORE_DEFAULTS = 3


def main() -> None:
    folder = getcwd().rstrip("/")  # the root of flash, wherever the runtime mounts it
    settings = load_settings(folder)
    try:
        devices = _connect(settings, folder)
    except (ValueError, OSError, KeyError) as error:
        settings = safe_settings(f"the pins in the settings were refused ({error})")
        devices = _connect(settings, folder)
    keep_running(devices, settings)


def keep_running(devices: Devices, settings: Settings) -> None:
    """Run the show until Ctrl-C, whatever else happens."""
    failed_starts = 0
    try:
        while True:
            sculpture = None
            try:
                sculpture = Sculpture(devices, settings, getrandbits(30))
                failed_starts = 0
                sculpture.run()
            except Exception as error:
                sculpture = None  # frees its memory, in case that ran out
                devices.system.collect()
                devices.last_fault = "restarted after a crash: " + repr(error)[:120]
                failed_starts += 1
                if failed_starts == _CRASHES_BEFORE_DEFAULTS:
                    settings = safe_settings("the show would not start with these settings")
                devices.system.sleep(250)
    finally:
        if devices.watchdog:
            devices.watchdog.stop()
        if devices.speaker:
            devices.speaker.close()


def _connect(settings: Settings, folder: str) -> Devices:
    if sys.implementation.name == "circuitpython":
        from hexlife.devices.cp.connect import connect as connect_circuitpython

        return connect_circuitpython(settings, folder)
    if sys.platform == "mimxrt":
        from hexlife.devices.teensy.connect import connect as connect_teensy

        return connect_teensy(settings, folder)
    from hexlife.devices.pico.connect import connect as connect_pico

    return connect_pico(settings, folder)

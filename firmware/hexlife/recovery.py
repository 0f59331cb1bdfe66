"""Starting again after a crash."""

from random import getrandbits

from hexlife.devices import Devices
from hexlife.loop import Sculpture
from hexlife.settings import Settings, safe_settings

_FAILED_STARTS_BEFORE_DEFAULTS = 3
_PAUSE_MS = 250


def keep_running(devices: Devices, settings: Settings, seed: int) -> None:
    """Run the show until Ctrl-C, whatever else happens."""
    failed_starts = 0
    try:
        while True:
            sculpture = None
            try:
                sculpture = Sculpture(devices, settings, seed)
                sculpture.wake()
                sculpture.frame()
                failed_starts = 0
                sculpture.run()
            except Exception as error:
                sculpture = None  # frees its memory, in case that ran out
                devices.system.collect()
                devices.last_fault = "restarted after a crash: " + repr(error)[:120]
                failed_starts += 1
                if failed_starts == _FAILED_STARTS_BEFORE_DEFAULTS:
                    settings = safe_settings("the show would not start with these settings")
                seed = getrandbits(30)
                devices.system.sleep(_PAUSE_MS)
    finally:
        if devices.watchdog:
            devices.watchdog.stop()
        if devices.speaker:
            devices.speaker.close()

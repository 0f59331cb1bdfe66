"""The Teensy's watchdog, which nothing but a restart can stop."""

from time import sleep_ms, ticks_diff, ticks_ms

import machine

from hexlife.devices import Parts
from hexlife.runtime import const

_TIMEOUT_MS = const(8000)
_GRACE_MS = const(60_000)


class Watchdog:
    def __init__(self) -> None:
        cause = machine.reset_cause()
        self.has_fired = cause == machine.WDT_RESET
        # After stop() has restarted the Teensy, whoever pressed Ctrl-C gets time to do it again.
        self._grace_ms = 0 if cause in (machine.PWRON_RESET, machine.WDT_RESET) else _GRACE_MS
        self._started = ticks_ms()
        self._timer: machine.WDT | None = None

    def feed(self) -> None:
        if self._timer:
            self._timer.feed()
        elif ticks_diff(ticks_ms(), self._started) >= self._grace_ms:
            self._timer = machine.WDT(timeout=_TIMEOUT_MS)

    def stop(self) -> None:
        if self._timer:
            try:
                print("Restarting without the watchdog. Reconnect, and press Ctrl-C again.")
                sleep_ms(100)
            finally:
                machine.reset()


def open_watchdog(parts: Parts) -> Watchdog:
    return Watchdog()

"""For a board that powers its LEDs from its USB socket: a charger gives more than a computer.

The wall starts at a port's limit, and takes more only when no computer has spoken to it.
"""

from hexlife.devices import Devices
from hexlife.light.strip import Strip
from hexlife.runtime import const
from hexlife.state import State
from hexlife.tasks import Task

_COMPUTER_SPEAKS_MS = const(3000)  # within this long of power-up
_MOST_STEP_MA = const(5)  # in a frame, so that the rise is a fade


class UsbSupply(Task):
    def __init__(self, devices: Devices, state: State, strip: Strip) -> None:
        self._devices, self._state, self._strip = devices, state, strip
        self._waiting_ms = _COMPUTER_SPEAKS_MS
        self._has_computer = False  # for good, since the power goes when it is unplugged

    def each_frame(self, milliseconds: int) -> None:
        if self._has_computer:
            return
        devices, limit = self._devices, self._state.current_limit_ma
        if devices.has_computer():
            self._has_computer = True
            self._set_limit(self._state.installed.current_limit_ma)
        elif self._waiting_ms > 0:
            self._waiting_ms -= milliseconds
        elif limit < (devices.charger_ma or 0):
            self._set_limit(min(devices.charger_ma or 0, limit + _MOST_STEP_MA))

    def _set_limit(self, milliamps: int) -> None:
        self._state.current_limit_ma = milliamps
        self._state.note_change()
        self._strip.limit_to(milliamps)

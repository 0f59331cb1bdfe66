"""The clock chip's bus under CircuitPython. Made by hand, it can be on any two pins."""

from bitbangio import I2C

from hexlife.drivers.cpy_system import pin_for
from hexlife.drivers.ds3231 import Ds3231
from hexlife.parts import Parts


def open_clock_chip(parts: Parts) -> Ds3231:
    bus = I2C(pin_for(parts, "clock_scl"), pin_for(parts, "clock_sda"))
    parts.on_release(bus.deinit)
    bus.try_lock()  # for good: nothing else uses it
    return Ds3231(bus)  # type: ignore[arg-type]

"""The clock chip's bus under MicroPython. Made by hand, it can be on any two pins."""

from machine import Pin, SoftI2C

from hexlife.drivers.ds3231 import Ds3231
from hexlife.drivers.mpy_system import pin_id
from hexlife.parts import Parts


def open_clock_chip(parts: Parts) -> Ds3231:
    scl, sda = Pin(pin_id(parts, "clock_scl")), Pin(pin_id(parts, "clock_sda"))
    return Ds3231(SoftI2C(scl, sda, timeout=2000))  # type: ignore[arg-type]  # microseconds

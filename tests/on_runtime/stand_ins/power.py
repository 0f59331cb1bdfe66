"""Putting the stand-ins where the firmware will import them."""

import os
import sys

from stand_ins import bench, machine, rp2

_MACHINES = {
    "pico": "Raspberry Pi Pico with RP2040",
    "pico2": "Raspberry Pi Pico2 with RP2350",
    "teensy40": "Teensy 4.0 with MIMXRT1062DVJ6A",
}


class Like:
    """A module or object with some of its attributes replaced."""

    def __init__(self, original, **replaced):
        self._original = original
        for name, value in replaced.items():
            setattr(self, name, value)

    def __getattr__(self, name):
        return getattr(self._original, name)


def connect(mcu, **streams):
    bench.mcu = mcu
    sys.path.insert(0, "")
    sys.modules["machine"] = machine
    if mcu != "teensy40":
        sys.modules["rp2"] = rp2
    sys.modules["os"] = Like(os, uname=lambda: Like(None, machine=_MACHINES[mcu]))
    sys.modules["sys"] = Like(
        sys,
        platform="mimxrt" if mcu == "teensy40" else "rp2",
        implementation=Like(sys.implementation, _machine=_MACHINES[mcu]),
        **streams,
    )


def run_main():
    with open("main.py") as file:
        exec(file.read(), {})

"""Adafruit Blinka's board without hardware, given numbered pins."""

import os
from importlib import import_module

from stand_ins import bench


def connect(on_frame):
    """`on_frame` is given the pin and the words that the neopixel library sends to it."""
    os.environ.update(BLINKA_OS_AGNOSTIC="1", BLINKA_SKIP_DEPENDENCY_CHECK="1")
    board, microcontroller, _, _, neopixel_write = map(
        import_module,
        ("board", "microcontroller", "digitalio", "adafruit_pixelbuf", "neopixel_write"),
    )
    blinkas_write = neopixel_write.neopixel_write

    def write(output, data):
        blinkas_write(output, data)
        words = [int.from_bytes(data[at : at + 3]) for at in range(0, len(data), 3)]
        on_frame(output._pin.id, words)

    neopixel_write.neopixel_write = write
    microcontroller.Pin.read = lambda pin: int(pin._pull == pin.PULL_UP and not _is_pressed(pin))
    microcontroller.Pin.write = lambda pin, level: bench.levels.update({pin.id: level})
    owner, prefix = (microcontroller.pin, "GPIO") if "pico" in bench.mcu else (board, "D")
    for number in range(30):
        setattr(owner, f"{prefix}{number}", microcontroller.Pin(number))
    return microcontroller


def _is_pressed(pin):
    return bench.state["button"] and pin.id == {"teensy40": 2, "pi": 17}.get(bench.mcu, 15)

"""The LEDs of a CircuitPython target."""

from hexlife.devices.cp.pins import named_pins
from hexlife.devices.neopixel_leds import NeoPixelLeds
from hexlife.settings import Settings


def open_leds(settings: Settings) -> NeoPixelLeds:
    return NeoPixelLeds(named_pins(settings)["leds"])

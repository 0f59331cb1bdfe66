"""A CircuitPython target's parts, wired as the settings say."""

import sys

import board
import digitalio
import microcontroller
import usb_cdc

from hexlife.devices import HUNG, Devices
from hexlife.devices.cp.system import System, UsbPort, Watchdog
from hexlife.devices.folder import Folder
from hexlife.devices.neopixel_leds import NeoPixelLeds
from hexlife.settings import Settings
from hexlife.targets import pins_for

_MCUS = {"RP2040": "pico", "RP2350": "pico2"}


def connect(settings: Settings, folder: str) -> Devices:
    mcu = _MCUS.get(sys.platform, "teensy40")
    owner, prefix = (board, "D") if mcu == "teensy40" else (microcontroller.pin, "GPIO")
    pins = {role: getattr(owner, prefix + str(n)) for role, n in pins_for(mcu, settings).items()}
    if usb_cdc.console is None:
        raise OSError("boot.py has turned the USB console off")

    leds = NeoPixelLeds(pins["leds"])
    devices = Devices(mcu + " circuitpython", 16, System(), leds, UsbPort(usb_cdc.console))
    button = digitalio.DigitalInOut(pins["button"])
    button.switch_to_input(digitalio.Pull.UP)
    devices.button_is_down = lambda: not button.value
    if mcu == "teensy40":
        devices.why_no_speaker = (
            "CircuitPython refuses the Audio Adaptor's clock pins; MicroPython can use them"
        )
    else:
        _add_pico_parts(devices, pins, folder)
    return devices


def _add_pico_parts(devices: Devices, pins: dict[str, microcontroller.Pin], folder: str) -> None:
    import busio

    from hexlife.devices.cp.card import Card
    from hexlife.devices.cp.speaker import MixerSpeaker

    spi = busio.SPI(pins["sd_clock"], pins["sd_mosi"], pins["sd_miso"])
    devices.stores = [Card(spi, pins["sd_select"]), Folder("flash", folder)]
    devices.speaker = MixerSpeaker(pins["i2s_clock"], pins["i2s_select"], pins["i2s_data"])
    devices.watchdog = watchdog = Watchdog()
    devices.last_fault = HUNG if watchdog.has_fired else ""

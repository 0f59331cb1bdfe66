"""Each board's chip, its name for itself, and what is wired to which pin.

This follows the assembly guide and the makers' pinouts, so that a slip in a profile shows.
"""

_PICO = {"leds": 2, "button": 15, "i2s": [16, 17, 18], "spi": [6, 7, 4], "sd_select": 5}
_TEENSY = {"leds": 1, "button": 2, "i2s": [21, 20, 7], "spi": [13, 11, 12], "sd_select": 10}
_PROP_MAKER = {"leds": 21, "button": 19, "i2s": [17, 18, 16], "power": 23}
_PLASMA = {"leds": 15, "button": 12, "i2s": [26, 27, 28]}

# "i2s" is the clock, word select and data; "spi" is the card's clock, MOSI and MISO.
BOARDS = {
    "pico": ("rp2040", "Raspberry Pi Pico with RP2040", _PICO),
    "picow": ("rp2040", "Raspberry Pi Pico W with RP2040", _PICO),
    "pico2": ("rp2350", "Raspberry Pi Pico2 with RP2350", _PICO),
    "pico2w": ("rp2350", "Raspberry Pi Pico 2 W with RP2350", _PICO),
    "plasma2350w": ("rp2350", "Raspberry Pi Pico 2 W with RP2350", _PLASMA),
    "propmaker": ("rp2040", "Adafruit ItsyBitsy RP2040 with RP2040", _PROP_MAKER),
    "rp2040": ("rp2040", "Waveshare RP2040-Zero with RP2040", _PICO),
    "rp2350": ("rp2350", "SparkFun Pro Micro RP2350 with RP2350", _PICO),
    "teensy40": ("imxrt1062", "Teensy 4.0 with MIMXRT1062DVJ6A", _TEENSY),
    "teensy41": ("imxrt1062", "Teensy 4.1 with MIMXRT1062DVJ6A", _TEENSY),
    "pi": ("bcm2711", "Raspberry Pi 4", {"leds": 21, "button": 17}),
}

"""As much of a `neopixel` library as hexlife uses, on CircuitPython's built-in modules.

`hexlife flash` installs this as lib/neopixel.py from a computer that does not have Adafruit's.
"""

from adafruit_pixelbuf import PixelBuf
from digitalio import DigitalInOut
from neopixel_write import neopixel_write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


class NeoPixel(PixelBuf):
    def __init__(self, pin: "Pin", count: int, *, auto_write: bool, pixel_order: str) -> None:
        super().__init__(count, byteorder=pixel_order, auto_write=auto_write)
        self.pin = DigitalInOut(pin)
        self.pin.switch_to_output()

    def _transmit(self, wire: bytearray) -> None:
        """PixelBuf's `show` calls this."""
        neopixel_write(self.pin, wire)

    def deinit(self) -> None:
        self.fill(0)
        self.show()
        self.pin.deinit()

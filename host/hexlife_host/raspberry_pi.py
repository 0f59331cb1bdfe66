"""A Raspberry Pi as the sculpture's own computer, through Adafruit Blinka."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexlife import InputError, Shape
from hexlife.devices import Devices
from hexlife.home.power import Power
from hexlife.home.recall import recalled
from hexlife.interfaces import Port
from hexlife.light.strip_setup import strip_for
from hexlife.parts import pins_for
from hexlife.settings import Settings
from hexlife_host.common.files import write_whole
from hexlife_host.common.messages import OperationError, say
from hexlife_host.simulator.virtual_target import virtual_devices

# GPIO 21 is driven by PCM. The usual GPIO 18 is driven by PWM, which the audio jack needs.
_PINS: dict[str, int | bool] = {"leds": 21, "button": 17}
_LED_PINS = (10, 12, 18, 21)  # those that the Pi can drive by SPI, PWM or PCM
_FRAME_MS = 16
RECORD = Path("hexlife-chosen.dat")


class RecordFile:
    upsets_speaker = False

    def records(self) -> list[bytes]:
        try:
            return [RECORD.read_bytes()]
        except OSError as error:
            return [] if isinstance(error, FileNotFoundError) else [b""]

    def write(self, record: bytes) -> None:
        try:
            write_whole(RECORD, record)
        except InputError as error:
            raise OSError(str(error)) from None


def pi_devices(settings: Settings, port: Port, track: Path | None) -> Devices:
    pins = pins_for(_PINS, settings)
    if pins["leds"] not in _LED_PINS:
        raise InputError(f"pin_leds must be one of {', '.join(map(str, _LED_PINS))} on a Pi")
    if "light_sensor" in pins:
        raise InputError("a Pi has no analogue pin for a light sensor: remove pin_light_sensor")
    record_store = RecordFile()
    is_lit = not recalled(settings, record_store).off_by()
    dark = strip_for(Shape(settings.shape), settings).frame
    try:
        import board
        import digitalio

        from hexlife.drivers.shared.neopixel_leds import NeoPixelLeds

        def claim(role: str) -> digitalio.DigitalInOut:
            return digitalio.DigitalInOut(getattr(board, f"D{pins[role]}"))

        power = Power(claim("power").switch_to_output, is_lit) if "power" in pins else None
        leds = NeoPixelLeds(getattr(board, f"D{pins['leds']}"))
        if is_lit or not power:
            leds.load(dark)
            leds.send()  # the driver makes its complaints at the first frame
        button = claim("button") if "button" in pins else None
        if button:
            button.switch_to_input(digitalio.Pull.UP)
    except (ImportError, AttributeError, RuntimeError, OSError) as error:
        reason = " ".join(str(error).split())[:200]
        raise OperationError(
            f"Blinka cannot drive the pins ({reason}). `hexlife pi` needs a Raspberry Pi, the "
            "`pi` extra and usually sudo; `hexlife sim` runs anywhere"
        ) from None
    devices = virtual_devices(port, track, leds=leds)
    devices.name, devices.frame_ms = "pi python", _FRAME_MS
    devices.power, devices.record_store = power, record_store
    devices.led_count = len(dark.paints)
    if button:
        devices.button_is_down = lambda: not button.value
    return devices


@contextmanager
def published(pty: str, link: Path) -> Iterator[str]:
    """Gives the port a path that lasts, if it can, and lets programs open it without sudo."""
    if link.exists() and not link.is_symlink():
        raise InputError(f"{link} is already a file or a folder: give --port another path")
    with suppress(OSError, LookupError):
        shutil.chown(pty, group="dialout")  # as for any other serial port
        os.chmod(pty, 0o660)
    if "SUDO_UID" in os.environ:
        shutil.chown(pty, int(os.environ["SUDO_UID"]))
    try:
        link.parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(pty)
    except OSError as error:
        say(f"The port's path will change at each start: {link}: {error.strerror}", "yellow")
    try:
        yield str(link) if os.path.realpath(link) == pty else pty
    finally:
        if os.path.realpath(link) == pty:  # the pty's number will go to some other program
            with suppress(OSError):
                link.unlink()

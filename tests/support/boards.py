"""Setting up a board's flash, and looking at it afterwards."""

from hexlife import Shape
from hexlife.light.wiring import strip_for
from hexlife.wall.stored import SETTINGS_FILE, WIRING_FILE, encode_settings, safe_values
from hexlife_host.audio.tracks import wav_bytes
from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.settings.file import NAME, SettingsFile
from support.command import hexlife
from support.recording import ramp

BOOT_OUT = {
    mcu: f"Adafruit CircuitPython 10.0.3 on 2025-10-17; {machine}\r\nBoard ID:board\r\n"
    for mcu, machine in {
        "pico": "Raspberry Pi Pico with rp2040",
        "pico2": "Raspberry Pi Pico 2 with rp2350a",
        "picow": "Raspberry Pi Pico W with rp2040",
        "pico2w": "Raspberry Pi Pico 2 W with rp2350a",
        "plasma2350w": "Pimoroni Plasma 2350W with rp2350a",
        "propmaker": "Adafruit Feather RP2040 Prop-Maker with rp2040",
        "rp2040": "Waveshare RP2040-Zero with rp2040",
        "rp2350": "Adafruit Metro RP2350 with rp2350b",
        "teensy40": "Teensy 4.0 with IMXRT1062DVJ6A",
        "teensy41": "Teensy 4.1 with IMXRT1062DVJ6A",
    }.items()
}


def track(seconds, rate=32000, channels=1):
    return wav_bytes(ramp(seconds, rate, channels).tobytes(), rate, channels)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def give_settings(folder, text):
    """As `hexlife flash` would, even if the board could not run them."""
    (folder / NAME).write_text(text)
    settings = SettingsFile.parse(text).settings
    led_count = strip_for(Shape(settings.shape), settings).length
    (folder / SETTINGS_FILE).write_bytes(encode_settings(settings.values))
    (folder / WIRING_FILE).write_bytes(encode_settings(safe_values(settings, led_count)))


def at_boot(folder, *lines):
    """Lines to run on the board at every start."""
    folder.mkdir(exist_ok=True)
    imports = ["import os, sys", "from stand_ins import bench, machine"]
    (folder / "boot.py").write_text("\n".join([*imports, *lines, ""]))


def said(*args, code=0, **options):
    """What a command tells its user."""
    result = hexlife(*args, **options)
    assert (result.returncode, result.stdout) == (code, ""), result.stderr
    assert "Traceback" not in result.stderr
    return result.stderr


def connected(board):
    client = Client(lambda: SerialConnection(board.port))
    client.wait_until_ready(60)
    return client

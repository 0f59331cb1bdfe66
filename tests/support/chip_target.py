"""A target as the chip tests use it: install with `hexlife flash --to`, then power up."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from hexlife_host.audio.tracks import wav_bytes
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.template import template_text
from support import chip
from support.command import flashed
from support.recording import ramp

PICO, PICO_CIRCUITPYTHON = ("pico", "micropython"), ("pico", "circuitpython")
PICO_2, TEENSY = ("pico2", "micropython"), ("teensy40", "micropython")
PICO_W = ("picow", "micropython")
PROP_MAKERS = (("propmaker", "micropython"), ("propmaker", "circuitpython"))
EVERY_CHIP = (PICO, PICO_CIRCUITPYTHON, PICO_2, TEENSY)
SHORT_TRACK = ramp(1)
LOOKS = {"living_effect": "patina", "drift_minutes": 10, "hint_seconds": 40, "show_loop": True}
CHIP_TEST = [pytest.mark.chip, pytest.mark.timeout(3600)]


def on(*targets):
    """Marks a test to be run with each of these as its `target`."""
    return pytest.mark.parametrize("target", targets, indirect=True, ids="-".join)


def toml(settings):
    return "\n".join(f"{key} = {json.dumps(value)}" for key, value in settings.items())


def template_with(**changes):
    """The text of a new owner's settings: the programme, the looks and dither."""
    return SettingsFile.parse(template_text()).changed(changes).text


@dataclass
class Target:
    mcu: str
    runtime: str
    ready: float  # seconds after power-up by which the show is running
    scratch: Path
    folder: Path | None = None  # of the files in flash; a blank chip has none

    def short_track(self):
        """The options that install it."""
        path = self.scratch / "short.wav"
        path.write_bytes(wav_bytes(SHORT_TRACK.tobytes(), 32000, 1))
        return "--track", path

    def install(self, *options, compiled=True, template=False, **settings):
        """With only these keys, or with these changed in the template."""
        text = template_with(**settings) if template else toml(settings)
        asked = {"mcu": self.mcu, "settings": text, "compiled": compiled}
        self.folder = flashed(self.scratch / "flash", self.runtime, *options, **asked)

    def power_up(self, seconds, events, **wiring):
        return chip.power_up(self.runtime, self.folder, seconds, events, mcu=self.mcu, **wiring)

    def plugged_in(self, **wiring):
        return chip.plugged_in(self.runtime, self.folder, mcu=self.mcu, **wiring)

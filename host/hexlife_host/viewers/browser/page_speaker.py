"""The simulator's speaker, when a browser is to play its sound."""

import time
import zlib
from typing import BinaryIO

from hexlife.sound.tracks import Wav
from hexlife_host.simulator.speaker import SilentSpeaker
from hexlife_host.viewers.browser.board_interface import Facts

_FULL_GAIN = 32768


class PageSpeaker(SilentSpeaker):
    """It notes what the firmware would play, so the page needs no rules of its own for that."""

    def __init__(self) -> None:
        self.wav: bytes | None = None  # the latest track
        self._gain = 0.0
        self._track: Facts = {"track": None, "trackStarted": None}

    def play(self, file: BinaryIO, wav: Wav) -> None:
        file.seek(0)
        self.wav = file.read()
        self._track = {"track": zlib.crc32(self.wav), "trackStarted": time.monotonic()}

    def set_gain(self, gain: int) -> None:
        self._gain = gain / _FULL_GAIN

    def stop(self) -> None:
        self._track = self._track | {"trackStarted": None}

    def state(self) -> Facts:
        return self._track | {"gain": self._gain}

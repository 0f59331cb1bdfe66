"""A speaker for the firmware whose sound goes into a film."""

from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from hexlife.sound.tracks import Wav
from hexlife_host.simulator.speaker import SilentSpeaker

Samples = NDArray[np.float32]  # mono, from -1 to 1

RATE = 48000
_BLOCK_SAMPLES = 4096
_NOTHING: Samples = np.zeros(0, np.float32)


class Microphone(SilentSpeaker):
    """Tracks keep their own level, since the wall's volume is set for its amplifier."""

    def __init__(self) -> None:
        self.is_muted = False
        self._file: BinaryIO | None = None
        self._unread = 0
        self._rate = RATE
        self._resampler = av.AudioResampler()
        self._ready = _NOTHING

    def play(self, file: BinaryIO, wav: Wav) -> None:
        assert wav.channels == 1, "the simulator converts every track to mono"
        file.seek(wav.start)
        self._file, self._unread, self._ready = file, wav.size, _NOTHING
        self._rate, self._resampler = wav.rate, av.AudioResampler("flt", "mono", RATE)

    def feed(self) -> bool:
        return self._file is not None

    def set_gain(self, gain: int) -> None:
        self.is_muted = not gain

    def stop(self) -> None:
        self._file, self._ready = None, _NOTHING

    def listen(self, milliseconds: int) -> Samples:
        """What is heard over the next so many milliseconds."""
        count = milliseconds * RATE // 1000
        while self._file and len(self._ready) < count:
            data = self._file.read(min(self._unread, 2 * _BLOCK_SAMPLES))
            self._unread -= len(data)
            self._ready = np.concatenate([self._ready, *self._resampled(data)])
            if not data:
                self._file = None
        heard, self._ready = self._ready[:count], self._ready[count:]
        if self.is_muted:
            heard = _NOTHING
        return np.pad(heard, (0, count - len(heard)))

    def _resampled(self, data: bytes) -> list[Samples]:
        """No data brings out the last of the samples."""
        frame = None
        if data:
            frame = av.AudioFrame.from_ndarray(np.frombuffer(data, "<i2")[None], "s16", "mono")
            frame.sample_rate = self._rate
        return [each.to_ndarray()[0] for each in self._resampler.resample(frame)]

"""The computer's own speakers."""

import os
import threading
from array import array
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import BinaryIO

import miniaudio

from hexlife.sound.tracks import Wav

_BYTES_AHEAD = 1 << 18  # a few seconds, so that a busy computer does not stutter


@contextmanager
def _quietly() -> Iterator[None]:
    """With no sound card, ALSA writes pages straight to standard error, over the viewer."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


class SoundCard:
    """Plays on the default device. With no device, miniaudio's null one keeps the time."""

    def __init__(self) -> None:
        self._device: miniaudio.PlaybackDevice | None = None
        self._format = (0, 0)
        self._gain = 0
        self._file: BinaryIO | None = None
        self._unread = 0
        self._unplayed = bytearray()
        self._lock = threading.Lock()

    def prepare(self, wav: Wav) -> None:
        if self._format != (wav.rate, wav.channels) or not (self._device and self._device.running):
            with _quietly():
                self._open(wav)

    def _open(self, wav: Wav) -> None:
        self.close()
        for backends in (None, [miniaudio.Backend.NULL]):
            try:
                self._device = miniaudio.PlaybackDevice(
                    nchannels=wav.channels,
                    sample_rate=wav.rate,
                    buffersize_msec=60,
                    backends=backends,
                    app_name="hexlife",
                )
                samples = self.samples(wav.channels)
                next(samples)
                self._device.start(samples)
            except miniaudio.MiniaudioError:
                self.close()
            else:
                self._format = (wav.rate, wav.channels)
                return

    def play(self, file: BinaryIO, wav: Wav) -> None:
        self.stop()
        file.seek(wav.start)
        self._file, self._unread = file, wav.size
        self.feed()

    def feed(self) -> bool:
        if self._file and self._unread and len(self._unplayed) < _BYTES_AHEAD:
            data = self._file.read(count := min(self._unread, _BYTES_AHEAD))
            self._unread -= count
            with self._lock:
                self._unplayed += data
        return bool(self._unplayed or self._unread)

    def set_gain(self, gain: int) -> None:
        self._gain = gain

    def stop(self) -> None:
        self._file, self._unread = None, 0
        with self._lock:
            self._unplayed.clear()

    def close(self) -> None:
        self.stop()
        if self._device:
            self._device.close()
        self._device, self._format = None, (0, 0)

    def samples(self, channels: int) -> Generator[bytes, int, None]:
        """miniaudio's thread sends the number of frames that it wants next."""
        size = 2 * channels * (yield b"")
        while True:
            with self._lock:
                due = self._unplayed[:size].ljust(size, b"\0")
                del self._unplayed[:size]
            scaled = array("h", [(sample * self._gain) >> 15 for sample in array("h", due)])
            size = 2 * channels * (yield scaled.tobytes())

"""Turning a sound file into a track. It is read twice, so that it is never all in memory."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hexlife import InputError
from hexlife.sound.tracks import LONGEST_SECONDS
from hexlife_host.audio.decoding import Samples, SoundFile
from hexlife_host.audio.levels import Levels
from hexlife_host.audio.tracks import HEADER_BYTES, fade_samples, wav_header
from hexlife_host.common.files import replacing

_PADDING_SECONDS = 0.5  # encoders add a little, so that a file of just an hour seems longer


class Conversion:
    """Making one measures the sound, and raises any refusal. `size` is the track's, in bytes."""

    def __init__(
        self, path: Path, rate: int, channels: int, start: float, seconds: float | None
    ) -> None:
        self._source, self._rate, self._channels = SoundFile(path), rate, channels
        if not seconds and self._source.is_longer_than(start + LONGEST_SECONDS + _PADDING_SECONDS):
            raise InputError(f"{path} is longer than the limit of an hour: use --seconds")
        self._first = round(start * rate)
        self._stop = self._first + max(1, round((seconds or LONGEST_SECONDS) * rate))
        self._goes_on = False
        self._levels = Levels()
        for block in self._excerpt():
            self._levels.measure(block)
        if not self._levels.samples:
            raise InputError(f"{path} has no sound" + (f" after {start:g} s" if start else ""))
        self.size = HEADER_BYTES + 2 * channels * self._levels.samples

    def warnings(self) -> list[str]:
        path, warnings = self._source.path, []
        if self._source.is_damaged:
            warnings.append(f"Some of {path} cannot be read as sound, and is left out.")
        if self._levels.is_silent:
            warnings.append(f"The track from {path} is silent.")
        elif self._levels.channels_cancel:
            warnings.append(
                f"The channels of {path} would cancel out in one speaker, so only one is used."
            )
        return warnings

    def save(self, path: Path, may_replace: bool = True) -> None:
        # The slow part goes to a file with no name, so that even a killed run leaves nothing.
        with tempfile.TemporaryFile() as scratch:
            try:
                scratch.writelines(self.chunks())
                scratch.seek(0)
            except OSError as error:
                raise InputError(
                    f"cannot prepare {path} in {tempfile.gettempdir()}: {error.strerror}"
                ) from None
            with replacing(path, may_replace) as draft, draft.open("wb") as file:
                shutil.copyfileobj(scratch, file)

    def to_bytes(self) -> bytes:
        return b"".join(self.chunks())

    def chunks(self) -> Iterator[bytes]:
        left = self._levels.samples
        fade = fade_samples(left, self._rate)
        yield wav_header(self.size - HEADER_BYTES, self._rate, self._channels)
        for block in self._excerpt():
            samples = self._levels.mixed(block, self._channels)
            if self._goes_on and left - len(block) < fade:
                to_go = left - 1 - np.arange(len(block))
                samples *= np.minimum(to_go / fade, 1)[:, None] ** 2
            yield samples.round().clip(-32768, 32767).astype("<i2").tobytes()
            left -= len(block)
        if left:
            raise InputError(f"{self._source.path} changed while it was being read")

    def _excerpt(self) -> Iterator[Samples]:
        position = 0
        for block in self._source.blocks(self._rate):
            if len(part := block[max(0, self._first - position) : self._stop - position]):
                yield part
            position += len(block)
            if position > self._stop:
                self._goes_on = True
                return

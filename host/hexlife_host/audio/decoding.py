"""Reading any sound file, a block at a time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain, groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from hexlife import InputError
from hexlife_host.audio.joins import Part, parts_of

Samples = NDArray[np.float32]  # a row for each instant, a column for each channel

_BLOCK_SAMPLES = 32768
# A playlist is not a sound file, so FFmpeg may not open the files or addresses that one names.
_THIS_FILE_ONLY = {"protocol_whitelist": "none"}


class SoundFile:
    """Each method reads it afresh. `is_damaged` says that something had to be passed over."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_damaged = False

    def is_longer_than(self, seconds: float) -> bool:
        """By its packets, which is quick. The length in a header may be a guess, or missing."""
        lengths = (
            float(packet.duration * packet.time_base)
            for packet in self._packets()
            if packet.duration and packet.time_base
        )
        return any(total > seconds for total in accumulate(lengths))

    def blocks(self, rate: int) -> Iterator[Samples]:
        """With the file's own channels, whose number may change at a join."""
        for _, frames in groupby(self._frames(), _format_of):
            resampler = av.AudioResampler("flt", rate=rate, frame_size=_BLOCK_SAMPLES)
            for frame in chain(frames, [None]):  # None brings out the last of the samples
                try:
                    blocks = resampler.resample(frame)
                except av.FFmpegError:
                    raise self._unreadable() from None
                for block in blocks:
                    samples = np.asarray(block.to_ndarray(), np.float32)
                    yield np.nan_to_num(samples, posinf=0, neginf=0).reshape(block.samples, -1)

    def _frames(self) -> Iterator[av.AudioFrame]:
        is_empty = True
        for packet in self._packets():
            try:
                frames = packet.decode()
            except av.FFmpegError:
                self.is_damaged = True
                continue
            is_empty = is_empty and not frames
            yield from frames
        if is_empty and self.is_damaged:
            raise self._unreadable()

    def _packets(self) -> Iterator["av.Packet[av.AudioStream]"]:
        if self.path.exists() and not self.path.is_file():
            raise InputError(f"cannot read {self.path}: it is a pipe or a device, not a file")
        try:
            with self.path.open("rb") as file:
                for part in parts_of(file):
                    try:
                        yield from self._packets_in(part)
                    except av.FFmpegError:
                        self.is_damaged = True
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {error.strerror or error}") from None

    def _packets_in(self, part: Part | BinaryIO) -> Iterator["av.Packet[av.AudioStream]"]:
        """A phone may put spatial sound first. It has no decoder, and so no codec context."""
        with _opened(part) as media:
            best = media.streams.best("audio")
            for stream in sorted(media.streams.audio, key=lambda stream: stream is not best):
                if stream.codec_context:
                    yield from media.demux(stream)
                    return
            if media.streams.audio:
                raise InputError(
                    f"{self.path} is copy-protected, or has only a kind of sound that cannot be "
                    "decoded, such as spatial audio: export it as M4A, MP3 or WAV"
                )

    def _unreadable(self) -> InputError:
        return InputError(f"{self.path} is damaged or copy-protected, or is not a sound file")


def is_mute(film: Path) -> bool:
    """False if it cannot be read, so that converting it says why."""
    if film.is_file():
        with suppress(OSError, av.FFmpegError), film.open("rb") as file, _opened(file) as media:
            return not media.streams.audio
    return False


def _opened(part: Part | BinaryIO) -> av.container.InputContainer:
    return av.open(part, "r", container_options=_THIS_FILE_ONLY, metadata_errors="ignore")


def _format_of(frame: av.AudioFrame) -> tuple[int, str, str]:
    return frame.sample_rate, frame.format.name, frame.layout.name

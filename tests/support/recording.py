"""What came out of a target's pins, and what to send it."""

import io
import json
import wave
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from hexlife.protocol import seal, unseal

_SILENCE_SAMPLES = 3000


@dataclass
class Recording:
    frames: list  # [milliseconds since power-up, words]
    serial: str
    audio: np.ndarray  # a row of left and right for each sample
    details: dict  # whatever else the rig or the stand-ins noted

    def messages(self, kind):
        lines = (unseal(line.encode("latin1")) for line in self.serial.split("\n"))
        payloads = [line[1] for line in lines if line and line[0] == kind]
        return payloads if kind == "F" else [json.loads(payload) for payload in payloads]

    def lit(self, start, stop=1e9):
        """Whether each frame has any light, between two times in seconds."""
        return [any(words) for ms, words in self.frames if start * 1000 <= ms < stop * 1000]

    def gaps(self, start, stop=1e9):
        """The milliseconds from each frame to the next, between two times in seconds."""
        times = [ms for ms, _ in self.frames if start * 1000 <= ms <= stop * 1000]
        return [later - earlier for earlier, later in pairwise(times)]

    def pace(self, start, stop=1e9):
        """Frames a second, and the longest gap in milliseconds."""
        gaps = self.gaps(start, stop)
        return 1000 * len(gaps) / sum(gaps), max(gaps)

    def tracks(self):
        """This recording with just one stretch of its sound, for each stretch between silences."""
        sounding = np.flatnonzero(self.audio.any(axis=1))
        stretches = np.split(sounding, np.flatnonzero(np.diff(sounding) > _SILENCE_SAMPLES) + 1)
        return [replace(self, audio=self.audio[s[0] : s[-1] + 1]) for s in stretches if len(s)]

    def wrong_samples(self, expected):
        """How many of a track's samples differ on either channel, from the first that sounds.

        Channels are lined up apart, since CircuitPython sends the right one first.
        """
        expected = np.broadcast_to(expected.reshape(len(expected), -1), (len(expected), 2))
        wrong = 0
        for wanted, heard in zip(expected.T, self.audio.T, strict=True):
            wanted, heard = np.trim_zeros(wanted), np.trim_zeros(heard)
            shared = min(len(wanted), len(heard))
            wrong += int((wanted[:shared] != heard[:shared]).sum()) + abs(len(wanted) - len(heard))
        return wrong


def at_volume(samples, volume, runtime):
    """MicroPython's gain is ours, in integers. CircuitPython's mixer works in 32-bit floats."""
    gain = volume * volume * 32768 // 10000
    if runtime == "micropython":
        return samples.astype(np.int32) * gain >> 15
    return (samples * (np.float32(min(gain, 32767)) / np.float32(32767))).astype(np.int32)


def command(seconds, text):
    return [seconds, "send", seal("C", text).decode()]


def press(at, seconds=0.1):
    return [[at, "button", True], [at + seconds, "button", False]]


def watching(start, stop):
    """What a viewer sends."""
    return [command(float(seconds), "watch") for seconds in np.arange(start, stop, 2)]


def samples_of(track):
    """A row for each instant, and the rate."""
    with wave.open(io.BytesIO(track)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return samples.reshape(-1, file.getnchannels()), file.getframerate()


def ramp(seconds, rate=32000, channels=1):
    """Samples that are never silent and seldom repeat, so that any slip shows."""
    count = round(seconds * rate) * channels
    return ((np.arange(count) * 7919 % 65000 - 32500) | 1).astype(np.int16).reshape(-1, channels)

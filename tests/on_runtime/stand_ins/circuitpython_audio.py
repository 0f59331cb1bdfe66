"""CircuitPython's audiocore, audiomixer and audiobusio, after the C in its shared-module."""

import struct
from array import array

from stand_ins import bench, blinka


class WaveFile:
    """It reads its file a little at a time, for as long as it plays."""

    def __init__(self, file, buffer):
        file.seek(0)
        head = file.read(20)
        if not 8 <= len(buffer) <= 1024 or head[:4] + head[8:16] != b"RIFFWAVEfmt ":
            raise ValueError("Invalid format")
        self.format = struct.unpack_from("<HI", file.read(int.from_bytes(head[16:], "little")), 2)
        name, self.unread = struct.unpack("<4sI", file.read(8))
        while name != b"data":
            file.seek(self.unread, 1)
            name, self.unread = struct.unpack("<4sI", file.read(8))
        self._file = file

    def read(self, count):
        """Nothing after an error, which the mixer takes for the end."""
        try:
            data = self._file.read(min(count, self.unread))
        except (OSError, ValueError):
            data = b""
        self.unread = self.unread - len(data) if data else 0
        return array("h", data)


class Voice:
    def __init__(self, mixer):
        self._mixer, self._level, self.track = mixer, 1 << 15, None

    @property
    def level(self):
        return self._level / (1 << 15)

    @level.setter
    def level(self, level):
        if not 0 <= level <= 1:
            raise ValueError("level must be 0-1")
        self._mixer.catch_up()
        self._level = int(level * (1 << 15))

    def play(self, track):
        if track.format != self._mixer.format:
            raise ValueError("The sample's format does not match")
        bench.require(self._mixer.output.paused, "a mixer that is running can drop a new track")
        self._mixer.catch_up()
        self.track = track

    def stop(self):
        self._mixer.catch_up()
        self.track = None

    def take(self, count):
        """An RP2040 scales each sample in 32-bit floats, and cuts off the fraction."""
        samples = self.track.read(count)
        if not self.track.unread:
            self.track = None
        (factor,) = array("f", [self._level / 32767])
        scaled = array("f", [sample * factor for sample in samples])
        return array("h", [max(-32768, min(32767, int(sample))) for sample in scaled])


class Mixer:
    """It fills one half of its buffer at a time, and only while an output is playing it."""

    def __init__(self, *, voice_count, buffer_size, channel_count, sample_rate):
        bench.require(buffer_size % 8 == 0, "each half of the buffer holds whole words")
        bench.require(voice_count == 1, "only one voice is modelled")
        self.voice, self.format = (Voice(self),), (channel_count, sample_rate)
        self.output, self._half, self._filled_at = None, buffer_size // 2, bench.now()
        self._half_us = self._half * 500_000 / (channel_count * sample_rate)

    @property
    def playing(self):
        self.catch_up()
        return self.voice[0].track is not None

    def catch_up(self):
        while bench.now() >= self._filled_at + self._half_us:
            self._filled_at += self._half_us
            if self.output and not self.output.paused and self.voice[0].track:
                self.output.send(self.voice[0].take(self._half))


class I2SOut:
    def __init__(self, bit_clock, word_select, data):
        if abs(bit_clock.id - word_select.id) != 1:
            raise ValueError("Bit clock and word select must be sequential GPIO pins")
        self._pins, self._mixer, self.paused = (bit_clock, word_select, data), None, False
        blinka.claim(*self._pins)

    def play(self, mixer):
        self._mixer, mixer.output = mixer, self
        bench.record["i2s"].append(mixer.format[::-1])

    def pause(self):
        self._mixer.catch_up()
        self.paused = True

    def resume(self):
        self.paused = False

    def send(self, samples):
        if [pin.id for pin in self._pins] == bench.wiring["i2s"] and bench.is_powered():
            bench.audio.extend(samples.tobytes())

    def deinit(self):
        if self._mixer:
            self._mixer.catch_up()
            self._mixer.output = None
        blinka.release(*self._pins)

"""Streaming a track to I2S, a little every frame."""

import select
from time import sleep_ms

import micropython
from machine import I2S

from hexlife.errors import InputError
from hexlife.parts import Parts
from hexlife.runtime import const
from hexlife.sound.tracks import Wav

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from hexlife.runtime import ptr16

_QUEUE = 256, 16384  # the most milliseconds, and the most bytes: 93 ms of CD quality
_LEAST_QUEUE = const(5120)
_CHUNK_MS = const(40)
_LARGEST_CHUNK = const(7680)  # of 48 kHz stereo
_BLOCK = const(512)
_UNCHANGED = const(32768)
_DRIVER_BLOCK = const(128)  # it sends only whole ones, so it takes silence to push out the end
_DOUBLED = (22050, 24000)  # amplifiers lack these rates, so each sample is played twice
_LONGEST_BLOCK_MS = const(10)  # it takes 8 at 8 kHz mono


class I2sSpeaker:
    def __init__(self, open_i2s: "Callable[[int, int, int], I2S]", parts: Parts) -> None:
        self._open_i2s, self._rates = open_i2s, parts.profile["rates"]
        self._most_ms, self._most_bytes = parts.facts.get("sound_queue", _QUEUE)
        self._queue_bytes = 0
        self._i2s: I2S | None = None
        self._format = (0, 0)
        self._file: BinaryIO | None = None
        self._chunk = bytearray()
        self._sent = self._filled = 0  # the chunk's bytes between these are still to be sent
        self._unread = self._next_read = self._part_frame = 0
        self._gain, self._times = _UNCHANGED, 1
        self._is_opening = False
        # Setting up a large wall leaves the heap in small pieces, so keep a whole one until needed.
        self._reserved: bytearray | None = bytearray(self._most_bytes + _LARGEST_CHUNK)

    def prepare(self, wav: Wav) -> None:
        if wav.rate not in self._rates:
            raise InputError(f"{wav.rate} Hz, which the amplifier cannot play")
        # The clocks stay on between tracks: stopping them makes amplifiers pop.
        if self._format == (wav.rate, wav.channels):
            return
        self.close()
        self._reserved = None
        self._times = times = 2 if wav.rate in _DOUBLED else 1
        second = wav.rate * wav.channels * 2  # its bytes
        wanted = second * times * self._most_ms // 1000 & -_BLOCK
        self._queue_bytes = max(_LEAST_QUEUE, min(self._most_bytes, wanted))
        blocks = second * _CHUNK_MS // 1000 // _BLOCK * times
        if len(self._chunk) != blocks * _BLOCK:
            self._chunk = bytearray(blocks * _BLOCK)
        channels = I2S.MONO if wav.channels == 1 else I2S.STEREO
        self._i2s = self._open_i2s(wav.rate * times, channels, self._queue_bytes)
        self._format = (wav.rate, wav.channels)
        # Polling it once puts it in the mode where write() takes what fits and never waits.
        poller = select.poll()
        poller.register(self._i2s, select.POLLOUT)
        poller.poll(0)

    def play(self, file: "BinaryIO", wav: Wav) -> None:
        file.seek(wav.start)
        self._file, self._unread, self._is_opening = file, wav.size, True
        # A track that was cut off may have left part of a sample, which would garble this one.
        self._fill_with_silence(-self._part_frame % (2 * wav.channels))
        # A short first read lines the others up with the card's blocks. Doubling needs whole pairs.
        offset = wav.start % _BLOCK & -self._times * 2
        self._next_read = len(self._chunk) // self._times - offset

    def feed(self) -> bool:
        """Fills the queue, so that the next frame may take as long as that lasts."""
        if self._is_opening:  # this frame has had its slow job, and nothing is sounding yet
            self._is_opening = False
            return True
        if self._sent < self._filled:
            self._send()
        elif self._file is None:
            return False
        room = self._queue_bytes  # or a card slower than the track would keep this for ever
        while self._sent == self._filled and self._file is not None and room > 0:
            self._read(self._file)
            self._send()
            room -= self._filled
        return True

    def set_gain(self, gain: int) -> None:
        self._gain = gain

    def stop(self) -> None:
        """Whatever of a track stayed in the driver would be a click at the start of the next."""
        if self._file is None and self._sent == self._filled:
            return
        self._file = None
        self._fill_with_silence(_DRIVER_BLOCK)
        for _ in range(_LONGEST_BLOCK_MS):
            self._send()
            if self._sent == self._filled:
                return
            sleep_ms(1)  # the queue is full
        self._sent = self._filled

    def close(self) -> None:
        self._file, self._sent = None, self._filled
        if self._i2s:
            self._i2s.deinit()
        self._i2s, self._format, self._part_frame = None, (0, 0), 0

    def _read(self, file: "BinaryIO") -> None:
        count = min(self._next_read, self._unread)
        if not count:
            self._file = None
            self._fill_with_silence(_DRIVER_BLOCK)
            return
        # MicroPython's streams take a length, and an offset, which saves allocating slices.
        if file.readinto(self._chunk, count) != count:  # type: ignore[attr-defined]
            raise OSError("the file ended early")
        if self._gain != _UNCHANGED:
            _scale(self._chunk, count // 2, self._gain)
        self._unread -= count
        if self._times == 2:
            _double(self._chunk, count // 2, self._format[1])
        self._sent, self._filled = 0, count * self._times
        self._next_read = len(self._chunk) // self._times

    def _fill_with_silence(self, count: int) -> None:
        _scale(self._chunk, (count + 1) // 2, 0)
        self._sent, self._filled = 0, count

    def _send(self) -> None:
        unsent = self._filled - self._sent
        count = self._i2s.write(self._chunk, self._sent, unsent)  # type: ignore[union-attr,call-arg]
        self._sent += count
        self._part_frame = (self._part_frame + count) % (2 * self._format[1])


@micropython.viper
def _scale(samples: ptr16, count: int, gain: int) -> object:
    for index in range(count):
        samples[index] = (((samples[index] ^ 0x8000) - 0x8000) * gain) >> 15
    return None  # viper refuses `-> None`


@micropython.viper
def _double(samples: ptr16, count: int, channels: int) -> object:
    while count:
        count -= 1
        place = 2 * count - (count & (channels - 1))
        samples[place + channels] = samples[count]
        samples[place] = samples[count]
    return None

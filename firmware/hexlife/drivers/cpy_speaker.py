"""Playing a track through audiobusio, which streams it in the background."""

import audiobusio
import audiocore
import audiomixer
from microcontroller import Pin

from hexlife.drivers.cpy_system import System, pin_for
from hexlife.errors import InputError
from hexlife.parts import Parts
from hexlife.runtime import const
from hexlife.sound.tracks import Wav

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

# Each half of the buffer must outlast a garbage collection, which takes longer on other shapes.
_HEXAGON_MS = const(32)
_OTHER_MS = const(48)
# Each byte costs the heap three. Where that is short, a click is better than a crash.
_ALWAYS_BYTES = const(6144)
_MOST_BYTES = const(12288)
_HEAP_TO_LEAVE = const(27 * 1024)


class MixerSpeaker:
    """WaveFile's own buffer lasts a few milliseconds. A mixer adds a deep one, and the volume."""

    def __init__(self, pins: list[Pin], rates: list[int], buffer_ms: int) -> None:
        self._pins, self._rates, self._buffer_ms = pins, rates, buffer_ms
        self._i2s: audiobusio.I2SOut | None = None
        self._mixer: audiomixer.Mixer | None = None
        self._format = (0, 0)
        self._buffer = bytearray(1024)
        self._level = 0.0
        self._file: BinaryIO | None = None
        self._end = 0

    def prepare(self, wav: Wav) -> None:
        if wav.rate not in self._rates:
            raise InputError(f"{wav.rate} Hz, which the amplifier cannot play")
        if not wav.plain_layout:
            raise InputError("laid out in a way that CircuitPython cannot read")
        if self._format == (wav.rate, wav.channels):
            return
        self.close()
        self._mixer = audiomixer.Mixer(
            voice_count=1,
            buffer_size=self._buffer_bytes(wav),
            channel_count=wav.channels,
            sample_rate=wav.rate,
        )
        self._mixer.voice[0].level = self._level
        self._i2s = audiobusio.I2SOut(*self._pins)
        self._i2s.play(self._mixer)
        self._format = (wav.rate, wav.channels)

    def play(self, file: "BinaryIO", wav: Wav) -> None:
        assert self._i2s
        # A mixer that is asked for sound while it reads a track's first block drops the track.
        self._i2s.pause()
        try:
            assert self._mixer  # a branch, at which a request that was waiting is served
            self._mixer.voice[0].play(audiocore.WaveFile(file, self._buffer))
        except ValueError:
            raise InputError("in a format that CircuitPython cannot read")
        finally:
            self._i2s.resume()
        self._file, self._end = file, wav.start + wav.size

    def feed(self) -> bool:
        if self._mixer and self._mixer.playing:
            return True
        if self._file and self._file.tell() < self._end:  # the mixer keeps errors to itself
            raise OSError("stopped answering")
        return False

    def set_gain(self, gain: int) -> None:
        self._level = min(gain, 32767) / 32768  # the mixer's unity gain is 32767
        if self._mixer:
            self._mixer.voice[0].level = self._level

    def stop(self) -> None:
        if self._mixer:
            self._mixer.voice[0].stop()

    def close(self) -> None:
        if self._i2s:
            self._i2s.deinit()
        self._i2s, self._mixer, self._format = None, None, (0, 0)

    def _buffer_bytes(self, wav: Wav) -> int:
        wanted = min(_MOST_BYTES, wav.rate * wav.channels * self._buffer_ms // 2000 * 8)
        if wanted <= _ALWAYS_BYTES:
            return wanted
        affordable = (System().free_bytes() - _HEAP_TO_LEAVE) // 3 // 8 * 8
        return max(_ALWAYS_BYTES, min(wanted, affordable))


def open_speaker(parts: Parts) -> MixerSpeaker:
    pins = [pin_for(parts, "i2s_" + role) for role in ("clock", "select", "data")]
    buffer_ms = _HEXAGON_MS if parts.settings.shape == "hex:4" else _OTHER_MS
    return MixerSpeaker(pins, parts.profile["rates"], buffer_ms)

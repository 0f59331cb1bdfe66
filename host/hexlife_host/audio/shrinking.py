"""Making the supplied track smaller, in plain Python, so that `flash` needs no sound library."""

import io
import math
from array import array
from operator import mul

from hexlife.sound.soundtrack import Wav
from hexlife_host.audio.tracks import fade_samples, wav_bytes

_REACH = 10  # of the filter, in new samples on each side
_KEPT = 0.85  # of the new rate's range, which leaves room for the filter's slope


def shrunk(track: bytes, rate: int, seconds: float | None = None) -> bytes:
    """A mono track at a rate that divides its own. With `seconds`, it fades out and ends there."""
    wav = Wav(io.BytesIO(track))
    assert wav.channels == 1 and wav.rate % rate == 0
    old = array("h", track[wav.start : wav.start + wav.size]).tolist()
    samples = _one_in(wav.rate // rate, old[: round(seconds * wav.rate)] if seconds else old)
    if seconds:
        fade = fade_samples(len(samples), rate)
        for to_go in range(fade):
            samples[-1 - to_go] *= (to_go / fade) ** 2
    return wav_bytes(array("h", map(round, samples)).tobytes(), rate, 1)


def _one_in(step: int, samples: list[int]) -> list[float]:
    """Filtered first, since a pitch too high for the new rate would come back as a lower one."""
    if step == 1:
        return list(samples)
    reach = _REACH * step
    weights = [
        _sinc(_KEPT * n / step) * math.cos(math.pi / 2 * n / reach) ** 2
        for n in range(-reach, reach + 1)
    ]
    padded, total = [0] * reach + samples + [0] * reach, sum(weights)
    return [
        sum(map(mul, weights, padded[first : first + len(weights)])) / total
        for first in range(0, len(samples), step)
    ]


def _sinc(x: float) -> float:
    return math.sin(math.pi * x) / (math.pi * x) if x else 1

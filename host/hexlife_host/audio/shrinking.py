"""Making the supplied track smaller, in plain Python, so that `flash` needs no sound library."""

import io
import math
from array import array
from functools import cache
from operator import mul

from hexlife.sound.tracks import Wav
from hexlife_host.audio.tracks import fade_samples, wav_bytes

_REACH = 10  # of the filter, in new samples on each side
_KEPT = 0.85  # of the new rate's range, which leaves room for the filter's slope


def shrunk(track: bytes, rate: int, seconds: float | None = None) -> bytes:
    """A mono track at its own rate or a lower one. With `seconds`, it fades out and ends there."""
    wav = Wav(io.BytesIO(track))
    assert wav.channels == 1 and rate <= wav.rate
    old = array("h", track[wav.start : wav.start + wav.size]).tolist()
    samples = _resampled(old[: round(seconds * wav.rate)] if seconds else old, wav.rate, rate)
    if seconds:
        fade = fade_samples(len(samples), rate)
        for to_go in range(fade):
            samples[-1 - to_go] *= (to_go / fade) ** 2
    return wav_bytes(array("h", map(round, samples)).tobytes(), rate, 1)


def _resampled(samples: list[int], old_rate: int, rate: int) -> list[float]:
    """Filtered, since a pitch too high for the new rate would come back as a lower one."""
    if rate == old_rate:
        return list(samples)
    step = old_rate / rate
    reach = math.ceil(_REACH * step)

    @cache
    def weights(late: int) -> list[float]:
        places = [n - late / rate for n in range(-reach + 1, reach + 1)]
        each = [_sinc(_KEPT * x / step) * math.cos(math.pi / 2 * x / reach) ** 2 for x in places]
        return [weight / sum(each) for weight in each]

    padded = [0] * (reach - 1) + samples + [0] * reach
    starts = (divmod(at, rate) for at in range(0, len(samples) * rate, old_rate))
    return [sum(map(mul, weights(late), padded[n : n + 2 * reach])) for n, late in starts]


def _sinc(x: float) -> float:
    return math.sin(math.pi * x) / (math.pi * x) if x else 1

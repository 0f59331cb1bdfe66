"""Turning a sound file into a track that every target can play."""

import io
import math
import wave
from array import array
from pathlib import Path

from hexlife import InputError
from hexlife.wav import LONGEST_SECONDS

RATE = 32000
_FADE_SECONDS = 1.5


def wav_bytes(samples: bytes, rate: int, channels: int) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(samples)
    return buffer.getvalue()


def tone_wav() -> bytes:
    """Four tenths of a second of 440 Hz, swelling and fading so as not to click."""
    count = RATE * 4 // 10
    samples = (
        14000 * math.sin(math.pi * n / count) * math.sin(math.tau * 440 * n / RATE)
        for n in range(count)
    )
    return wav_bytes(array("h", map(round, samples)).tobytes(), RATE, 1)


def converted(
    path: Path, rate: int = RATE, channels: int = 1, start: float = 0, seconds: float | None = None
) -> bytes:
    """A WAV of 16-bit PCM. With `seconds`, anything longer fades out and ends there."""
    import numpy as np
    import soundfile
    import soxr

    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as source:
            skipped = round(start * source.samplerate)
            present = source.frames - skipped
            if present <= 0:
                raise InputError(f"{path} has no sound" + (f" after {start:g} s" if start else ""))
            wanted = min(present, math.ceil(seconds * source.samplerate)) if seconds else present
            if wanted > LONGEST_SECONDS * source.samplerate:
                raise InputError(f"{path} is longer than the limit of an hour: use --seconds")
            source.seek(skipped)
            samples = source.read(wanted, dtype="float32", always_2d=True)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except soundfile.SoundFileError:
        raise InputError(
            f"{path} is damaged, or is not MP3, FLAC, Ogg, AIFF or WAV: export it as one of those"
        ) from None

    if samples.shape[1] != channels:
        samples = samples.mean(axis=1, keepdims=True).repeat(channels, axis=1)
    samples = np.nan_to_num(samples, posinf=0, neginf=0)
    if source.samplerate != rate:
        samples = soxr.resample(samples, source.samplerate, rate)
    if not len(samples):
        raise InputError(f"{path} has no sound")
    if wanted < present:
        fade = min(round(_FADE_SECONDS * rate), len(samples) // 2 + 1)
        samples[-fade:] *= np.linspace(1, 0, fade, dtype=np.float32)[:, None] ** 2
    samples *= 32768 / max(1.0, float(np.abs(samples).max()))  # resampling can overshoot
    pcm = samples.round().clip(-32768, 32767).astype(np.int16)
    return wav_bytes(pcm.tobytes(), rate, channels)

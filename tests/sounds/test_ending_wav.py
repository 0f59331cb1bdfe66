"""The track that ships: that its script wrote it, and that a small speaker can play it."""

import struct
import subprocess
import sys
from pathlib import Path

import numpy as np

SOUNDS = Path(__file__).parents[2] / "sounds"
DATA = (SOUNDS / "ending.wav").read_bytes()
RATE = 32000
SAMPLES = np.frombuffer(DATA, "<i2", offset=44).astype(float)


def decibels(samples):
    return 20 * np.log10(np.sqrt(np.mean(samples**2)) / 32768)


def share_of_energy(low, high):
    power = np.abs(np.fft.rfft(SAMPLES)) ** 2
    frequencies = np.fft.rfftfreq(len(SAMPLES), 1 / RATE)
    return power[(low <= frequencies) & (frequencies < high)].sum() / power.sum()


def test_the_script_writes_the_committed_file(tmp_path):
    subprocess.run([sys.executable, SOUNDS / "compose.py", tmp_path / "new.wav"], check=True)
    written = (tmp_path / "new.wav").read_bytes()
    assert written[:44] == DATA[:44]
    assert np.abs(np.frombuffer(written, "<i2", offset=44) - SAMPLES).max() <= 1


def test_it_is_ten_seconds_of_32_khz_mono_with_a_plain_header():
    assert len(DATA) == 44 + 640_000
    assert struct.unpack("<4sI8sIHHIIHH4sI", DATA[:44]) == (
        *(b"RIFF", 640_036, b"WAVEfmt ", 16),
        *(1, 1, RATE, 2 * RATE, 2, 16),
        *(b"data", 640_000),
    )


def test_it_is_loud_enough_without_clipping_or_offset():
    assert 0.6 < np.abs(SAMPLES).max() / 32768 < 0.75
    assert -22 < decibels(SAMPLES) < -16
    assert abs(SAMPLES.mean()) < 0.5


def test_it_starts_and_ends_in_silence():
    assert not SAMPLES[: RATE // 100].any()
    assert not SAMPLES[-RATE // 100 :].any()
    assert decibels(SAMPLES[-RATE // 10 :]) < -60


def test_nothing_clicks():
    # The notes have nothing near the top of the spectrum, and a click has.
    windows = np.lib.stride_tricks.sliding_window_view(SAMPLES, 256)[::64] * np.blackman(256)
    above_12_khz = np.abs(np.fft.rfft(windows))[:, 96:]
    assert above_12_khz.max() < 20  # rounding alone reaches about 10


def test_it_suits_a_small_speaker():
    assert share_of_energy(0, 200) < 0.001
    assert share_of_energy(300, 3000) > 0.8


def test_it_swells_and_fades_with_the_light():
    half_seconds = [decibels(part) for part in SAMPLES.reshape(20, -1)]
    assert np.argmax(half_seconds) in (11, 12)
    assert max(half_seconds[:2]) < max(half_seconds) - 8
    assert -36 < half_seconds[18] < max(half_seconds) - 8  # still ringing as the next game begins

"""The tracks that ship: that their script wrote them, and that a small speaker can play them."""

import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

SOUNDS = Path(__file__).parents[2] / "sounds"
NAMES = sorted(path.relative_to(SOUNDS).as_posix() for path in SOUNDS.rglob("*.wav"))
RATE = 32000


@pytest.fixture(params=NAMES)
def data(request):
    return (SOUNDS / request.param).read_bytes()


@pytest.fixture
def samples(data):
    return samples_in(data)


def samples_in(data):
    return np.frombuffer(data, "<i2", offset=44).astype(float)


def decibels(samples):
    return 20 * np.log10(np.sqrt(np.mean(samples**2)) / 32768)


def share_of_energy(samples, low, high):
    power = np.abs(np.fft.rfft(samples)) ** 2
    frequencies = np.fft.rfftfreq(len(samples), 1 / RATE)
    return power[(low <= frequencies) & (frequencies < high)].sum() / power.sum()


@pytest.mark.slow
def test_the_script_writes_the_committed_files(tmp_path):
    subprocess.run([sys.executable, "-B", SOUNDS / "compose.py", tmp_path], check=True)
    assert len(list(tmp_path.rglob("*.wav"))) == len(NAMES)
    for name in NAMES:
        written, committed = ((folder / name).read_bytes() for folder in (tmp_path, SOUNDS))
        assert written[:44] == committed[:44]
        assert np.abs(samples_in(written) - samples_in(committed)).max() <= 1


def test_none_is_much_louder_than_another():
    levels = [decibels(samples_in((SOUNDS / name).read_bytes())) for name in NAMES]
    assert max(levels) - min(levels) < 3


def test_it_is_ten_seconds_of_32_khz_mono_with_a_plain_header(data):
    assert len(data) == 44 + 640_000
    assert struct.unpack("<4sI8sIHHIIHH4sI", data[:44]) == (
        *(b"RIFF", 640_036, b"WAVEfmt ", 16),
        *(1, 1, RATE, 2 * RATE, 2, 16),
        *(b"data", 640_000),
    )


def test_it_is_loud_enough_without_clipping_or_offset(samples):
    assert 0.6 < np.abs(samples).max() / 32768 < 0.75
    assert -22 < decibels(samples) < -16
    assert abs(samples.mean()) < 0.5


def test_it_starts_and_ends_in_silence(samples):
    assert not samples[: RATE // 100].any()
    assert not samples[-RATE // 100 :].any()
    assert decibels(samples[-RATE // 10 :]) < -60


def test_nothing_clicks(samples):
    # The notes have nothing near the top of the spectrum, and a click has.
    windows = np.lib.stride_tricks.sliding_window_view(samples, 256)[::64] * np.blackman(256)
    above_12_khz = np.abs(np.fft.rfft(windows))[:, 96:]
    assert above_12_khz.max() < 20  # rounding alone reaches about 10


def test_it_suits_a_small_speaker(samples):
    assert share_of_energy(samples, 0, 200) < 0.001
    assert share_of_energy(samples, 300, 3000) > 0.8


def test_it_swells_and_fades_with_the_light(samples):
    half_seconds = [decibels(part) for part in samples.reshape(20, -1)]
    assert np.argmax(half_seconds) in (11, 12)
    assert max(half_seconds[:2]) < max(half_seconds) - 8
    assert -36 < half_seconds[18] < max(half_seconds) - 8  # still ringing as the next game begins

"""Making sound files, and listening to tracks."""

import io
import subprocess

import numpy as np

from hexlife.sound.tracks import Wav
from support.runtimes import tool

TONE = ("-f", "lavfi", "-i", "aevalsrc=0.5*sin(2*PI*440*t)|0.5*sin(2*PI*440*t):d=2")


def ffmpeg(*args):
    command = [tool("ffmpeg"), "-v", "error", *args]
    return subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL).stdout


def played(data):
    """The samples that the firmware would find, from -1 to 1."""
    wav = Wav(io.BytesIO(data))
    assert wav.plain_layout and not wav.cut_short
    return np.frombuffer(data, "<i2", offset=wav.start).reshape(-1, wav.channels) / 32768


def pitch(samples, rate=32000):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)

import shutil

import pytest

from hexlife_host.audio.tracks import wav_bytes
from hexlife_host.settings.file import SettingsFile
from support.boards import give_settings
from support.command import flashed
from support.disks import card_with
from support.recording import ramp


@pytest.fixture(scope="session")
def _flashed_once(tmp_path_factory):
    folders = {}

    def folder(mcu, runtime):
        if (mcu, runtime) not in folders:
            place = tmp_path_factory.mktemp("flashed") / "flash"
            folders[mcu, runtime] = flashed(place, runtime, mcu=mcu)
        return folders[mcu, runtime]

    return folder


@pytest.fixture
def flash(_flashed_once, tmp_path):
    """What `hexlife flash` installs, with a short track and any settings."""

    def make(mcu, runtime="micropython", track=None, **values):
        folder = shutil.copytree(_flashed_once(mcu, runtime), tmp_path / "flash")
        file = SettingsFile.parse("volume = 100\noverlap_seconds = 0").changed(values)
        give_settings(folder, file.text)
        (folder / "ending.wav").write_bytes(track or wav_bytes(ramp(1).tobytes(), 32000, 1))
        return folder

    return make


@pytest.fixture(scope="session")
def stereo_card(tmp_path_factory):
    """An image, and the samples of the CD-quality track on it."""
    samples = ramp(1.2, 44100, 2)
    track = wav_bytes(samples.tobytes(), 44100, 2)
    return card_with(tmp_path_factory.mktemp("card"), track, "ENDING.WAV"), samples

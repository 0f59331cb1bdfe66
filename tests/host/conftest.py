import shutil

import pytest

from hexlife_host.common.targets import profile
from support.boards import BOOT_OUT, track
from support.command import flashed


@pytest.fixture(scope="session")
def _flashed_once(tmp_path_factory):
    folders = {}

    def folder(mcu, runtime):
        if (mcu, runtime) not in folders:
            work = tmp_path_factory.mktemp("flashed")
            (work / "short.wav").write_bytes(track(0.1))
            sound = ["--track", "short.wav"] if profile(mcu, runtime).rates else []
            place = flashed(work / "flash", runtime, *sound, mcu=mcu)
            if runtime == "circuitpython":
                (place / "boot_out.txt").write_text(BOOT_OUT[mcu])
            folders[mcu, runtime] = place
        return folders[mcu, runtime]

    return folder


@pytest.fixture
def installed(_flashed_once, tmp_path):
    """Makes the flash of a board that has hexlife, as source, and a short track of the owner's."""

    def make(mcu="pico", runtime="micropython", name="board"):
        return shutil.copytree(_flashed_once(mcu, runtime), tmp_path / name)

    return make

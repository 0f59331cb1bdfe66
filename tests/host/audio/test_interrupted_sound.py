"""`hexlife sound` when another run gets there first, or it is ended halfway."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.boards import contents, said, track
from support.command import HEXLIFE
from support.disks import write_files

SONGS = {"a.wav": track(0.1), "b.wav": track(0.2)}
FLUSHING = "os.fsync"  # a track is whole, and has not got its name yet
CONVERTING = "conversion.fade_samples"


def sound_meeting(event, moment, *args):
    """Runs the command, and the expression `event` when it first calls the function `moment`."""
    program = f"""
import os, signal, subprocess
from hexlife_host.audio import conversion
from hexlife_host.cli import main
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # as without nohup
usual = {moment}
def once(*args):
    {moment} = usual
    {event}
    return usual(*args)
{moment} = once
main()
"""
    return subprocess.run([sys.executable, "-c", program, "sound", *args], capture_output=True)


def another_run(*args):
    return f"subprocess.run({[*HEXLIFE, 'sound', *args]}, check=True)"


@pytest.fixture(autouse=True)
def _album():
    write_files(Path("album"), SONGS)


@pytest.mark.parametrize("other", [{"c.wav": track(0.3)}, SONGS], ids=["others", "the same"])
def test_two_runs_at_once_both_add_their_tracks(other):
    write_files(Path("other"), other)
    run = sound_meeting(another_run("other"), FLUSHING, "album")
    assert run.returncode == 0, run.stderr
    assert contents(Path("music")) == SONGS | other


def test_a_track_that_another_run_has_just_written_is_not_replaced():
    write_files(Path("other"), other := {"a.wav": track(0.3)})
    run = sound_meeting(another_run("other"), FLUSHING, "album")
    assert run.returncode == 2 and b"a different music/a.wav is there already" in run.stderr
    assert contents(Path("music")) == other


def test_nor_is_its_ending():
    run = sound_meeting(another_run("album/b.wav"), FLUSHING, "album/a.wav")
    assert run.returncode == 2 and b"ending.wav is already here" in run.stderr
    assert Path("ending.wav").read_bytes() == SONGS["b.wav"] and len([*Path().iterdir()]) == 2


@pytest.mark.parametrize(
    ("number", "moment", "written"),
    [
        (signal.SIGHUP, FLUSHING, SONGS),
        (signal.SIGTERM, FLUSHING, {}),
        (signal.SIGKILL, CONVERTING, {}),  # as when Windows closes a terminal
    ],
    ids=["closed terminal", "ended", "killed"],
)
def test_a_run_that_is_ended_leaves_only_whole_tracks(number, moment, written, monkeypatch):
    Path("scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(Path("scratch").resolve()))
    assert sound_meeting(f"signal.raise_signal({number:d})", moment, "album").returncode
    assert contents(Path("music")) == written and not contents(Path("scratch"))
    said("sound", "album")
    assert contents(Path("music")) == SONGS

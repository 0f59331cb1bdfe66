"""`hexlife sound`: what it writes, what it leaves alone, and what it says."""

import os
import re
from pathlib import Path

import numpy as np
import pytest

from support.boards import contents, said, track
from support.disks import write_files
from support.sounds import TONE, ffmpeg, pitch, played


def test_an_excerpt_fades_out_and_keeps_left_and_right():
    ffmpeg("-f", "lavfi", "-i", "aevalsrc=gte(t\\,2)*sin(2*PI*300*t)|sin(2*PI*500*t):d=9", "a.mp3")
    said("sound", "a.mp3", "--start", 2, "--seconds", 4, "--stereo", "--rate", 44100)
    left, right = played(Path("ending.wav").read_bytes()).T
    assert (len(left), pitch(left, 44100), pitch(right, 44100)) == (4 * 44100, 300, 500)
    assert left[2000:9000].std() > 0.5 and np.abs(left[-400:]).max() < 0.001


def test_the_verdict_is_the_one_that_flash_gives():
    ffmpeg("-f", "lavfi", "-i", "sine=440:d=25", "song.flac")
    verdicts = said("sound", "song.flac")
    assert re.search("Pico 2 with MicroPython +fits in flash", verdicts)
    most = re.search(r"Pico with MicroPython +needs a card.* --seconds (\S+)", verdicts)[1]
    assert f"room for {most} s" in said("flash", "--to", "out", "--track", "ending.wav", code=2)
    verdicts = said("sound", "song.flac", "--seconds", most, "-o", "cut.wav")
    assert re.search("Pico with MicroPython +fits in flash", verdicts)
    said("flash", "--to", "out", "--track", "cut.wav")
    assert Path("out/ending.wav").read_bytes() == Path("cut.wav").read_bytes()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("other.mp3", "needs a name like other.wav"),
        ("OTHER.M4A", "needs a name like OTHER.wav"),
        ("really mp3.wav", "is not a WAV file"),
        ("hexlife.toml", "is not a WAV file"),
        ("no suffix", "is not a WAV file"),
    ],
)
def test_a_track_replaces_no_other_kind_of_file(name, cause):
    write_files(Path(), files := {"song.wav": track(0.1), name: ffmpeg(*TONE, "-f", "mp3", "-")})
    assert cause in said("sound", "song.wav", "-o", name, code=2)
    assert contents(Path()) == files


@pytest.mark.parametrize("name", ["out", "out.wav"])
def test_a_track_replaces_an_empty_file_or_an_earlier_track(name):
    Path(name).touch()
    for seconds in (0.1, 0.2):
        Path("song.wav").write_bytes(track(seconds))
        said("sound", "song.wav", "-o", name)
        assert Path(name).read_bytes() == track(seconds)


def test_nothing_is_overwritten_unasked(tmp_path):
    Path("ending.wav").write_bytes(track(0.1))
    Path("song.wav").write_bytes(track(0.2))
    os.link("song.wav", "same.wav")
    os.mkfifo("pipe")
    for args, cause in [
        (["song.wav"], "ending.wav is already here"),
        (["ending.wav"], "would overwrite ending.wav itself"),
        (["song.wav", "-o", "same.wav"], "would overwrite song.wav itself"),
        (["song.wav", "-o", "pipe"], "it is a folder or a device"),
        (["song.wav", "-o", "nowhere/out.wav"], "cannot write nowhere/out.wav"),
        (["pipe", "-o", "out.wav"], "cannot read pipe"),
        (["song.wav", "-o", "new.mp3"], "a track is a WAV file"),
        (["gone.mp3", "-o", "ending.wav"], "cannot read gone.mp3"),
        (["song.wav", "-o", "ending.wav", "--rate", "11025"], "--rate must be one of"),
        (["song.wav", "-o", "ending.wav", "--seconds", "nan"], "--seconds from 0 to 3600"),
    ]:
        assert cause in said("sound", *args, code=2)
    assert Path("ending.wav").read_bytes() == track(0.1)
    assert Path("song.wav").read_bytes() == track(0.2)
    said("sound", "song.wav", "-o", "ending.wav")
    assert Path("ending.wav").read_bytes() == track(0.2) and len([*tmp_path.iterdir()]) == 4


@pytest.mark.parametrize(("seconds", "by_flash", "by_card"), [(2, 1, 0), (25, 1, 1), (157, 0, 1)])
def test_the_next_step_is_one_that_works(seconds, by_flash, by_card):
    Path("song.wav").write_bytes(track(seconds))
    step = said("sound", "song.wav").splitlines()[-1]
    assert (step.count("hexlife flash"), step.count("SD card")) == (by_flash, by_card)
    assert step.startswith("Where it fits in flash" if by_flash and by_card else "Next")
    flash = ("flash", "--to", "out", "--mcu", "propmaker", "--track", "ending.wav")
    said(*flash, code=0 if by_flash else 2)


def test_several_files_make_a_folder_that_flash_takes_as_promised():
    Path("album").mkdir()
    for name in ("album/Süd.flac", "album/._Süd.flac", "SUD.ogg"):
        ffmpeg("-f", "lavfi", "-i", "sine=440:d=12", name)
    Path("album/cover.jpg").write_text("?")
    verdicts = said("sound", "album", "SUD.ogg")
    assert sorted(contents(Path("music"))) == ["SUD-2.wav", "Sud.wav"]
    most = re.search(r"Pico with MicroPython +needs a card.* --seconds (\S+)", verdicts)[1]
    for seconds, code in ((float(most) + 0.1, 2), (most, 0)):
        said("sound", "album", "SUD.ogg", "--seconds", seconds, "-o", f"cut{code}")
        said("flash", "--to", "out", "--track", f"cut{code}", code=code)
    assert contents(Path("out/music")) == contents(Path("cut0"))


def test_a_folder_is_added_to_whole_or_not_at_all():
    files = {"a.wav": track(0.1), "b.wav": track(0.2), "c.wav": track(0.3), "bad.mp3": b"?"}
    write_files(Path(), files | {"other/A.wav": track(0.4)})
    assert "bad.mp3 is damaged" in said("sound", "a.wav", "bad.mp3", code=2)
    assert not Path("music").exists()
    said("sound", "a.wav", "b.wav")
    before = contents(Path())
    for args, cause in [
        (["b.wav", "c.wav"], "music/ is already here"),
        (["c.wav", "other", "-o", "music"], "a different music/a.wav"),
        (["music"], "the originals are in music"),
        (["a.wav", "b.wav", "-o", "both.wav"], "several tracks need a folder"),
        (["a.wav", "b.wav", "-o", "bad.mp3"], "cannot make the folder bad.mp3"),
    ]:
        assert cause in said("sound", *args, code=2)
    assert contents(Path()) == before
    said("sound", "c.wav", "-o", "music")
    assert contents(Path("music")) == {name: files[name] for name in ("a.wav", "b.wav", "c.wav")}

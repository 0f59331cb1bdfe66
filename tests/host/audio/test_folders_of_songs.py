"""Folders as phones and music libraries fill them, given to `sound`, `flash` and the simulator."""

import re
import shutil
import unicodedata
from pathlib import Path

import pytest

from hexlife_host.common.messages import console
from hexlife_host.simulator.virtual_target import ComputerStore
from support.boards import contents, said, track
from support.disks import write_files
from support.sounds import TONE, ffmpeg, pitch, played

RECORDINGS = Path(__file__).with_name("recordings")
TITLES = [
    *("Утро", "Вечер", "事", "市", "أغنية", "שיר", "노래", "गीत", "🎵", "🎶", "Süß", "Sü"),
    *(f"Symphony No. 9 in D minor, Op. 125 - {part}" for part in ("I", "II")),
    "...Baby One More Time",
]


def by_sound(folder):
    return said("sound", folder, "-o", "music"), contents(Path("music"))


def by_flash(folder):
    told = said("flash", "--to", "out", "--source", "--mcu", "pico2", "--track", folder)
    return told, contents(Path("out/music"))


def by_simulator(folder):
    """Which is also how `hexlife pi` gets its tracks."""
    with console.capture() as told:
        store = ComputerStore(Path(folder))
    tracks = {}
    for name in store.names("music"):
        with store.open(f"music/{name}") as file:
            tracks[name] = file.read()
    return told.get(), tracks


def songs(*titles, folder="album"):
    """Each has a length of its own, which does not depend on the others."""
    files = {f"{title}.wav": track(0.01 + sum(map(ord, title)) % 997 / 8000) for title in titles}
    write_files(Path(folder), files)
    return folder


@pytest.mark.parametrize("use", [by_sound, by_flash, by_simulator])
def test_a_phones_recordings_convert_and_all_else_is_named(use):
    shutil.copytree(RECORDINGS / "memos", "memos")
    shutil.copy(RECORDINGS / "spatial-first.mov", "memos/IMG_0001.MOV")
    ffmpeg("-f", "lavfi", "-i", "color=s=16x16:d=0.1", "memos/timelapse.mov")
    others = ["cover.jpg", "2024/a.wav", ".far.m4a.icloud", "._old.m4a", ".DS_Store"]
    write_files(Path("memos"), dict.fromkeys(others, b"?"))
    told, tracks = use("memos")
    samples = {name: played(data)[:, 0] for name, data in tracks.items()}
    seconds = {name: len(each) / 32000 for name, each in samples.items()}
    assert seconds == pytest.approx({"IMG_0001.wav": 1, "new.wav": 0.7, "old.wav": 0.5}, abs=0.07)
    assert pitch(samples["IMG_0001.wav"]) == pytest.approx(440, abs=1)
    assert told.count("Left out: .far.m4a.icloud, 2024/, cover.jpg, timelapse.mov. ") == 1


def test_a_folder_with_no_sound_file_says_what_it_has():
    write_files(Path("memos"), {"2024/a.wav": b"", "memo": ffmpeg(*TONE, "-f", "mp3", "-")})
    assert "no sound file in memos, only 2024/, memo." in said("sound", "memos", code=2)
    assert "Wrote ending.wav: 2.0 s" in said("sound", "memos/memo")


def test_a_film_with_only_spatial_sound_is_refused_as_that():
    film = (RECORDINGS / "spatial-first.mov").read_bytes()
    Path("spatial.mov").write_bytes(film.replace(b"mp4a", b"apac").replace(b"esds", b"free"))
    assert "such as spatial audio" in said("sound", "spatial.mov", code=2)


def test_a_title_in_any_script_has_one_name_everywhere():
    names = []
    for title in TITLES:
        ((name, data),) = by_simulator(songs(title, folder=f"alone/{len(names)}"))[1].items()
        assert re.fullmatch(r"[\w ()&',+-][\w ()&',.+-]{0,35}\.wav", name, re.ASCII)
        names.append((name, data))
    assert len(dict(names)) == len(TITLES)
    assert [name for name, _ in names[:2]] == ["Utro-d216.wav", "Vecher-ca88.wav"]
    for use in (by_sound, by_flash, by_simulator):
        assert use(songs(*TITLES))[1] == dict(names)
    assert "Nothing to copy" in by_flash("music")[0]


def test_a_name_is_the_same_on_a_mac():
    titles = [unicodedata.normalize(form, "Майский 노래") for form in ("NFC", "NFD")]
    here, on_a_mac = (by_simulator(songs(title, folder=str(len(title))))[1] for title in titles)
    assert here.keys() == on_a_mac.keys()


@pytest.mark.parametrize("use", [by_sound, by_flash])
@pytest.mark.parametrize(
    ("first", "second"), [("Утро", "Вечер"), ("市", "事"), ("mã", "má"), ("why?", "why*")]
)
def test_a_folder_that_has_gained_a_song_keeps_its_names(use, first, second):
    _, before = use(songs(first))
    _, after = use(songs(second))
    assert before.items() < after.items()
    assert sorted(after.values()) == sorted(contents(Path("album")).values())
    assert use("album")[1] == after


@pytest.mark.parametrize(("use", "folder"), [(by_sound, "music"), (by_flash, "out/music")])
def test_a_respelt_track_that_was_renamed_is_not_added_again(use, folder):
    (name,) = use(songs("Утро"))[1]
    Path(folder, name).rename(Path(folder, "track.wav"))
    assert use(songs("Вечер"))[1].keys() == {"track.wav", "Vecher-ca88.wav"}


def test_the_same_command_adds_what_a_folder_has_gained():
    said("sound", songs("b"))
    Path("music/.DS_Store").touch()
    assert "Already in music: 1 of these" in said("sound", songs("a"))
    assert contents(Path("music")) == contents(Path("album")) | {".DS_Store": b""}


def test_a_song_at_another_length_is_not_added_beside_itself():
    _, before = by_sound(songs("Утро"))
    told = said("sound", "album", "--seconds", 0.005, "-o", "music", code=2)
    assert "rename album/Утро.wav to have both" in told and contents(Path("music")) == before

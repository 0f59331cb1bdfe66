"""A music folder on real MicroPython with its own FAT, and on CircuitPython's stand-ins."""

import numpy as np
import pytest

from hexlife_host.audio.tracks import wav_bytes
from support.disks import card_of, write_files
from support.recording import command, ramp, watching
from support.stand_in_board import boot, card

RUNTIMES = pytest.mark.parametrize("runtime", ["micropython", "circuitpython"])
SAMPLES = 6400


def marked(mark, rate=32000):
    """A track in which every sample is `mark`."""
    return wav_bytes(np.full(SAMPLES, mark, "<i2").tobytes(), rate, 1)


def endings(count):
    """At 2 s, 3.5 s, 5 s and so on."""
    ends = [command(2 + 1.5 * number, "end") for number in range(count)]
    return [*watching(0, 2 + 1.5 * count), command(0.1, "pause"), *ends]


def marks_heard(run):
    """In order. Each track must be whole."""
    heard = run.audio[:, 0]
    tracks = heard[heard != 0].reshape(-1, SAMPLES)
    assert (tracks == tracks[:, :1]).all()
    return tracks[:, 0].tolist()


@RUNTIMES
def test_a_card_as_a_mac_leaves_it(flash, tmp_path, runtime):
    files = {
        "Music/LOUD.WAV": marked(1),
        "Music/Café del Mar, a long name.wav": marked(2, 44100),
        "Music/夜の歌.wav": marked(3, 48000),
        "Music/._LOUD.WAV": bytes(4096),
        "Music/.DS_Store": bytes(100),
        "Music/cover.jpg": bytes(100),
        "Music/Album/inside.wav": marked(9),
        "Music/folder.wav/inside.wav": marked(9),
        "Music/slow.wav": marked(9, 11025),
    }
    image = card_of(tmp_path, files)
    run = boot(flash("pico", runtime), "pico", 10.5, endings(6), card=card(image))
    marks = marks_heard(run)
    assert sorted(marks[:3]) == sorted(marks[3:]) == [1, 2, 3] and marks[2] != marks[3]
    status = run.messages("S")[-1]
    assert (status["track"], status["notes"]) == ("card", [])
    assert "one of 3 tracks" in status["sound"] and len(status["sound_findings"]) == 3
    assert "'slow.wav' is 11025 Hz" in status["sound"]
    assert "'folder.wav' cannot be read" in status["sound"]


@RUNTIMES
def test_a_folder_in_flash_plays_with_ending_wav(flash, runtime):
    folder = flash("pico", runtime, track=marked(1))
    write_files(folder, {"music/a.wav": marked(2), "music/é.wav": marked(3)})
    run = boot(folder, "pico", 6, endings(3))
    assert sorted(marks_heard(run)) == [1, 2, 3]
    assert run.messages("S")[0]["sound"] == "flash: 3 tracks; card: not found"


def test_cards_are_swapped_and_pulled_between_endings(flash, tmp_path):
    plain = card_of(tmp_path / "plain", {"ending.wav": marked(1), "music": b"not a folder"})
    first = card_of(tmp_path / "first", {"music/a.wav": marked(2), "music/b.wav": marked(3)})
    second = card_of(tmp_path / "second", {"music/c.wav": marked(4)})
    swaps = [[3.2, "card", card(first)], [6.2, "card", card(second)], [7.7, "card", None]]
    run = boot(flash("pico", track=marked(5)), "pico", 9.5, endings(5) + swaps, card=card(plain))
    assert marks_heard(run) in ([1, 2, 3, 4, 5], [1, 3, 2, 4, 5])


def test_a_teensy_changes_rate_between_tracks(flash, tmp_path):
    image = card_of(tmp_path, {"music/a.wav": marked(1), "music/b.wav": marked(2, 48000)})
    events = [command(0.1, "pause"), command(3, "end"), command(5, "end")]
    run = boot(flash("teensy40"), "teensy40", 7, events, card=card(image))
    assert sorted(marks_heard(run)) == [1, 2]


def test_a_full_folder_of_bad_tracks_keeps_within_the_longest_pause(flash, tmp_path):
    names = [f"{number} A song with a name as long as most are.wav" for number in range(250)]
    files = {f"music/{prefix}{name}": b"ID3" for name in names for prefix in ("", "._")}
    folder = flash("pico", track=marked(1))
    run = boot(folder, "pico", 4.5, endings(1), card=card(card_of(tmp_path, files)))
    assert marks_heard(run) == [1] and run.pace(0)[1] < 2000
    assert run.messages("S")[-1]["sound_findings"][-1][:2] == ["card", "too_many"]


@pytest.mark.parametrize(("rate", "channels"), [(24000, 1), (22050, 2)])
def test_a_track_at_half_the_amplifiers_rate_has_each_sample_twice(flash, tmp_path, rate, channels):
    samples = ramp(0.4, rate, channels)
    image = card_of(tmp_path, {"ending.wav": wav_bytes(samples.tobytes(), rate, channels)})
    run = boot(flash("pico"), "pico", 3, endings(1), card=card(image))
    assert run.details["i2s"][-1][0] == 2 * rate
    assert run.wrong_samples(samples.repeat(2, axis=0)) == 0


@RUNTIMES
def test_the_gap(flash, runtime):
    settings = {"music_gap_minutes": 0.04, "silent_ending_seconds": 0.3, "speed": 20}
    looping = [command(2 + 1.5 * number, "load 0") for number in range(5)]
    events = [*watching(0, 9), *looping, command(0.1, "randomize 141806")]
    run = boot(flash("pico", runtime, track=marked(1), **settings), "pico", 9.8, events)
    assert marks_heard(run) == [1] * 3 and run.messages("S")[-1]["game"] == 7

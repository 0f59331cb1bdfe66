"""Faults, put into the firmware's real loop on real MicroPython. docs/faults.md lists them."""

import random
from dataclasses import replace

import pytest

from hexlife.wall.stored import encode_settings
from hexlife_host.audio.tracks import wav_bytes
from support.disks import card_with
from support.recording import command, ramp, watching
from support.runtimes import run_script
from support.soak import complaints
from support.stand_in_board import boot, card

LONGEST_PAUSE_MS = 2000
TRACK = wav_bytes(ramp(1).tobytes(), 32000, 1)
TWO_ENDINGS = [*watching(0, 9), command(0.1, "pause"), command(2, "end"), command(6.1, "end")]


def sounds(run):
    return list(dict.fromkeys(status["sound"] for status in run.messages("S")))


def lights_went_on(run, longest_ms=LONGEST_PAUSE_MS):
    assert run.frames[0][0] < 5, "the first frame comes before the card and the codec"
    assert run.pace(0)[1] < longest_ms
    assert not any(status["notes"] for status in run.messages("S"))


def heard_last(run, samples):
    starts = (run.audio == samples[0]).all(axis=1).nonzero()[0]
    tails = (replace(run, audio=run.audio[start:]) for start in starts)
    return any(tail.wrong_samples(samples) == 0 for tail in tails)


@pytest.fixture(scope="module")
def good_card(tmp_path_factory):
    return card_with(tmp_path_factory.mktemp("good"), TRACK)


BAD_CARDS = {
    "not found": lambda folder: None,
    "stopped answering": lambda folder: card(card_with(folder, TRACK), "hung"),
    "does not wake": lambda folder: card(card_with(folder, TRACK), "asleep"),
    "not formatted as FAT32": lambda folder: card("/dev/zero"),
    "no ending.wav": lambda folder: card(card_with(folder, TRACK, "song.wav")),
    "cut short": lambda folder: card(card_with(folder, TRACK[:9000])),
    "not a WAV file": lambda folder: card(card_with(folder, b"ID3" + bytes(900))),
    "not 16-bit": lambda folder: card(card_with(folder, TRACK[:34] + b"\x18" + TRACK[35:])),
    "11025 Hz": lambda folder: card(card_with(folder, wav_bytes(bytes(900), 11025, 1))),
}


@pytest.mark.parametrize("reason", BAD_CARDS)
def test_a_bad_card_is_named_and_sound_returns_with_a_good_one(flash, tmp_path, good_card, reason):
    folder = flash("pico", silent_ending_seconds=1)
    (folder / "ending.wav").unlink()
    events = [*TWO_ENDINGS, [5.5, "card", card(good_card)]]
    run = boot(folder, "pico", 7.6, events, card=BAD_CARDS[reason](tmp_path))
    lights_went_on(run)
    assert sounds(run)[0].startswith("silent; card: ") and reason in sounds(run)[0]
    assert run.messages("S")[-1]["game"] == 3
    assert heard_last(run, ramp(1))


@pytest.mark.parametrize("kind", [None, "hung"])
def test_a_card_that_goes_in_mid_track(flash, good_card, kind):
    events = [
        *TWO_ENDINGS,
        [2.3, "card", kind and card(good_card, kind)],
        [5, "card", card(good_card)],
    ]
    run = boot(flash("pico"), "pico", 7.6, events, card=card(good_card))
    lights_went_on(run, 250)
    assert "stopped in mid-track; card: stopped answering" in sounds(run)
    assert run.messages("S")[-1]["track"] == "card"
    assert heard_last(run, ramp(1))


@pytest.mark.parametrize("stalls_at", [0.04, 0.1, 0.5])
def test_a_slow_frame_does_not_starve_the_speaker(flash, stalls_at):
    events = [command(1, "end"), *([1 + stalls_at + 0.25 * n, "leap", 0.2] for n in range(2))]
    run = boot(flash("pico"), "pico", 2.5, events)
    assert run.pace(1)[1] > 200 and run.wrong_samples(ramp(1)) == 0


def test_a_card_that_is_swapped_between_endings(flash, good_card, stereo_card):
    events = [*TWO_ENDINGS, [5, "card", card(stereo_card[0])]]
    run = boot(flash("pico"), "pico", 7.8, events, card=card(good_card))
    assert sounds(run) == ["card: 1.0 s, 32000 Hz mono", "card: 1.2 s, 44100 Hz stereo"]


def test_a_bad_card_leaves_the_track_in_flash_and_is_not_retried_between_endings(flash, good_card):
    run = boot(flash("pico"), "pico", 9, TWO_ENDINGS, card=card(good_card, "asleep"))
    assert sounds(run) == ["flash: 1.0 s, 32000 Hz mono; card: does not wake"]
    assert run.pace(3.2, 6)[1] < 20
    assert heard_last(run, ramp(1))


@pytest.mark.parametrize("changes", [[[5, True]], [[0, True], [1, False], [5, True]]])
def test_a_codec_that_does_not_answer(flash, changes):
    events = [*TWO_ENDINGS, *([time, "codec", works] for time, works in changes)]
    run = boot(flash("teensy40", silent_ending_seconds=1), "teensy40", 8, events, codec=False)
    lights_went_on(run)
    assert any("codec does not answer" in sound for sound in sounds(run))
    assert run.details["heard"].keys() == {"line", "headphones"}
    assert heard_last(run, ramp(1))


@pytest.mark.parametrize(("fault", "told"), [("memory", "no memory"), ("other", "no free DMA")])
def test_an_audio_driver_that_will_not_start(flash, fault, told):
    events = [*TWO_ENDINGS, [5, "i2s_fault", None]]
    run = boot(flash("pico", silent_ending_seconds=1), "pico", 7.6, events, i2s_fault=fault)
    lights_went_on(run)
    assert told in sounds(run)[0]
    assert heard_last(run, ramp(1))


NOISE = [byte for byte in random.Random(1).randbytes(6000) if byte != 3]


@pytest.mark.parametrize(
    "events",
    [
        [[0.5, "reading", False], [3, "reading", True]],
        [[0.5, "reading", False], [0.6, "send", "help\r" * 150], [3, "reading", True]],
        [[0.5, "send", "set 30\r" * 200]],
        [[0.5, "send", NOISE]],
        [[0.5, "send", "x" * 9000]],
    ],
    ids=["unread", "unread answers", "flood", "noise", "endless line"],
)
def test_a_computer_that_misbehaves_does_not_upset_the_frames(flash, events):
    afterwards = [[5, "send", "\r"], command(5.1, "watch"), command(5.2, "mute on")]
    run = boot(flash("pico", speed=20), "pico", 5.6, [*events, *afterwards])
    rate, gap = run.pace(0.3)
    assert rate > 99 and gap < 20
    assert run.messages("R")[-1] == "muted"


@pytest.mark.parametrize("damage", ["missing", "cut", "flipped", "empty"])
def test_damaged_settings_give_defaults_at_a_safe_current(flash, damage):
    file = flash("pico", brightness=5) / "settings.dat"
    data = file.read_bytes()
    flipped = data.replace(b'"brightness":5', b'"brightness":7')
    file.write_bytes({"cut": data[:-20], "flipped": flipped}.get(damage, b""))
    if damage == "missing":
        file.unlink()
    run = boot(file.parent, "pico", 2.5, [*watching(0, 2), command(1, "brightness 100")])
    status = run.messages("S")[0]
    assert status["brightness"] == 70 and "settings.dat is" in status["notes"][0]
    most = max(sum(b"".join(word.to_bytes(3) for word in frame)) for _, frame in run.frames)
    assert 300 < 61 + most * 20 / 255 <= 400


@pytest.mark.parametrize(
    "values", [{"pin_leds": 2}, {"pin_button": 34}, {"shape": "ball:3"}, {"rule": "B9"}], ids=str
)
def test_settings_that_the_target_refuses_give_defaults(flash, values):
    folder = flash("teensy40")
    (folder / "settings.dat").write_bytes(encode_settings(values))
    run = boot(folder, "teensy40", 3, watching(1.5, 3))
    assert "defaults at 400 mA" in run.messages("S")[0]["notes"][0]
    assert run.pace(2)[0] > 99


@pytest.mark.parametrize(("fault", "told"), [("oops", "ZeroDivisionError"), ("memory", "Memory")])
def test_a_crash_restarts_the_show_and_is_remembered(flash, fault, told):
    run = boot(flash("pico"), "pico", 3, [*watching(0, 3), [1, "fault", fault]])
    assert run.pace(0)[1] < 500 and run.frames[-1][0] > 2900
    assert f"restarted after a crash: {told}" in run.messages("S")[-1]["notes"][0]


@pytest.mark.parametrize(
    ("mcu", "state", "hung"),
    [
        ("pico", {"reset_cause": 3, "scratch4": 0x6AB73121}, True),
        ("pico2", {"reset_cause": 3, "scratch4": 0x6AB73121}, True),
        ("pico", {"reset_cause": 3}, False),
        ("teensy40", {"reset_cause": 3}, True),
        ("teensy40", {}, False),
    ],
)
def test_a_watchdog_reset_is_reported_and_an_ordinary_one_is_not(flash, mcu, state, hung):
    notes = boot(flash(mcu), mcu, 1, watching(0, 1), **state).messages("S")[0]["notes"]
    assert notes == ["restarted by the watchdog after a hang"] * hung


@pytest.mark.parametrize(
    ("mcu", "state", "seconds", "story"),
    [
        ("pico", {}, 1, ["armed", "stopped"]),
        ("pico2", {}, 1, ["armed", "stopped"]),
        ("teensy40", {}, 1, ["armed", "reset"]),
        ("teensy40", {"reset_cause": 5}, 20, []),
        ("teensy40", {"reset_cause": 2}, 20, []),
        ("teensy40", {"reset_cause": 5}, 61, ["armed", "reset"]),
    ],
)
def test_ctrl_c_leaves_no_watchdog_running(flash, mcu, state, seconds, story):
    leap = [[0.6, "leap", seconds - 1]]
    details = boot(flash(mcu), mcu, seconds, leap, **state).details
    assert [step for step, _ in details["watchdog"]] == story
    assert not details["clocks_left_on"]


@pytest.mark.parametrize(("runtime", "frames"), [("micropython", 60_000), ("wasm", 20_000)])
def test_a_short_soak(runtime, frames):
    figures = run_script(runtime, "soak.py", frames, 1)
    assert complaints(figures, frames) == []

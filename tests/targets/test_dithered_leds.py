"""The dithering driver and its viper code on real MicroPython, with stand-ins for PIO and DMA."""

from itertools import groupby

import numpy as np
import pytest

from hexlife.wall.stored import SETTINGS_FILE, encode_settings
from support.dithering import (
    FADE_SECONDS,
    STEP_SECONDS,
    levels_of,
    milliamps,
    one_fade,
    sums_of_four,
)
from support.recording import command, ramp, watching
from support.stand_in_board import boot
from support.ws2812 import refreshes_from_pio

KIT = {"dither": True, "led_skip": 1}


def strip_of(leds):
    return {"shape": "hex:1", "led_layout": "list", "led_map": [*range(6), leds - 1]}


@pytest.mark.parametrize("order", ["GRB", "GRBW"])
def test_a_fade_has_quarter_steps_and_the_other_cells_hold_still(flash, order):
    folder = flash("pico", dither=True, brightness=20, colour_order=order, palette="candle")
    run = boot(folder, "pico", 1.9, one_fade(0.1), channels=len(order))
    levels = levels_of(run, 0.05 + STEP_SECONDS, channels=len(order))
    is_born = (levels[0] != levels[-1]).any(axis=1)
    assert is_born.sum() == 2 and levels[0, ~is_born].any()
    assert (levels[:, ~is_born] == levels[0, ~is_born]).all()
    seen = sums_of_four(levels[:, is_born][:, 0])
    for channel in np.flatnonzero(seen[-1]):
        assert set(range(seen[-1, channel] - 2)) <= set(seen[:, channel])
    assert np.abs(np.diff(seen, axis=0)).max() <= 2
    still = levels_of(run, 0.15 + STEP_SECONDS + FADE_SECONDS, channels=len(order))
    assert (still == still[0]).all()


def test_cells_take_turns_so_that_the_wall_does_not_flicker_as_one(flash):
    folder = flash("pico", **KIT, brightness=20, silent_ending_seconds=60)
    (folder / "ending.wav").unlink()
    levels = levels_of(boot(folder, "pico", 3, [command(0.1, "end")]), 1)
    flicker = 4 * levels[:-3] - sums_of_four(levels)
    assert np.abs(flicker.sum(axis=1)).mean() < np.abs(flicker).sum(axis=1).mean() / 3


@pytest.mark.parametrize("order", ["GRB", "GRBW"])
def test_the_pio_program_makes_the_pulses_and_the_latch(flash, order):
    folder = flash("pico", dither=True, shape="hex:1", colour_order=order, palette="candle")
    run = boot(folder, "pico", 0.1, [command(0, "load 7f")], channels=len(order))
    sent, latch_us = refreshes_from_pio(run.details["pio"], 8 * len(order))
    assert any(sent[0]) and sent == 2 * [next(lit for _, lit in run.frames[::-1] if any(lit))]
    assert 300 <= latch_us <= 320


@pytest.mark.parametrize(("mcu", "taken"), [("pico", []), ("picow", [4]), ("pico2w", [4, 8])])
def test_refreshes_go_on_through_a_track_within_the_current_limit(flash, mcu, taken):
    folder = flash(mcu, **KIT, brightness=100, current_limit_ma=250)
    events = [*watching(0, 1), command(0.5, "end"), command(1, "status")]
    run = boot(folder, mcu, 1.8, events, machines_taken=taken)
    status = run.messages("S")[-1]
    assert (status["dither"], status["notes"]) == (True, [])
    assert "dithered, 113 LEDs" in run.serial
    assert run.pace(0.2)[0] > 250 and run.wrong_samples(ramp(1)) == 0
    assert 230 < milliamps(levels_of(run, 0)).max() <= 250
    assert run.details["dma_channels"] == 0, "Ctrl-C stops the refreshes"


@pytest.mark.parametrize(("order", "most"), [("GRB", 128), ("GRBW", 96)])
@pytest.mark.parametrize("extra", [0, 1])
def test_only_a_strip_that_can_repeat_the_pattern_60_times_a_second(flash, order, most, extra):
    folder = flash("pico", dither=True, colour_order=order, **strip_of(most + extra))
    run = boot(folder, "pico", 0.5, watching(0, 1), channels=len(order))
    assert run.messages("S")[-1]["dither"] == (not extra)
    assert (run.pace(0.2)[0] >= 4 * 60) == (not extra)
    assert any("dither" in name for name in run.details["drivers"]) == (not extra)


@pytest.mark.parametrize("target", [("teensy40", "micropython"), ("pico", "circuitpython")])
def test_other_targets_run_undithered(flash, target):
    run = boot(flash(*target, dither=True), target[0], 1, watching(0, 1))
    status = run.messages("S")[-1]
    assert (status["dither"], status["notes"]) == (False, [])


def test_a_single_led_interrupts_the_refreshes(flash):
    events = [command(0.3, "led 200"), command(0.5, "led 3"), command(0.7, "led off")]
    run = boot(flash("pico", **KIT), "pico", 1.2, events)
    assert [length for length, _ in groupby(len(words) for _, words in run.frames)] == [
        113,
        201,
        113,
    ]
    lit = [np.flatnonzero(words).tolist() for _, words in run.frames if len(words) == 201]
    assert [leds for leds, _ in groupby(lit)] == [[200], [3], []]
    assert run.pace(0.8)[0] > 250


@pytest.mark.parametrize(("crashes", "dithers"), [([0.3], True), ([0.3, 0.8, 1.6], False)])
def test_a_crash_keeps_dither_until_the_defaults_take_over(flash, crashes, dithers):
    events = [*([at, "fault", "oops"] for at in crashes), command(2.9, "watch")]
    run = boot(flash("pico", **KIT), "pico", 3.2, events)
    status = run.messages("S")[-1]
    assert "crashed" in status["note_codes"] and status["dither"] == dithers
    assert (run.pace(2.9)[0] > 250, len(run.frames[-1][1])) == (dithers, 113 if dithers else 61)


def test_a_start_that_fails_gives_both_channels_back(flash):
    folder = flash("pico")
    (folder / SETTINGS_FILE).write_bytes(encode_settings(KIT | {"pin_sd_clock": 13}))
    run = boot(folder, "pico", 0.5, watching(0, 1))
    status = run.messages("S")[-1]
    assert (status["note_codes"], status["dither"]) == (["settings_refused"], False)
    assert (run.details["machines"], run.details["dma_channels"]) == ([4], 1)

"""Strips, pins and parts that differ from the usual, through each runtime's drivers."""

import pytest

from hexlife.wall.stored import SETTINGS_FILE, WIRING_FILE, encode_settings
from support.recording import command, ramp, watching
from support.simulated import unlike_the_simulator
from support.stand_in_board import boot
from support.ws2812 import words_from_pio, words_from_uart

PICO, TEENSY = ("pico", "micropython"), ("teensy40", "micropython")
CIRCUITPYTHON = ("pico", "circuitpython")
ENDING = [*watching(0, 1), command(0.6, "end")]
LED_DRIVERS = {
    "pio": (PICO, {}),
    "uart": (TEENSY, {}),
    "bitstream": (TEENSY, {"led_driver": "bitstream"}),
    "neopixel": (CIRCUITPYTHON, {}),
}
BLUE = {"palette": "ocean"}  # whatever the seed
STRIPS = {  # the settings, and how many LEDs they make
    "rgbw": ({"colour_order": "GRBW", "palette": "candle"}, 61),
    "three a cell": ({"leds_per_cell": 3, "led_skip": 1, "shape": "hex:2", **BLUE}, 71),
    "1024 cells": ({"shape": "grid:32x32", "current_limit_ma": 8000, **BLUE}, 1024),
}

on_each_runtime = pytest.mark.parametrize("target", [PICO, TEENSY, CIRCUITPYTHON], ids="-".join)


@pytest.mark.parametrize("strip", STRIPS)
@pytest.mark.parametrize("driver", LED_DRIVERS)
def test_each_driver_sends_the_simulators_frames(flash, driver, strip):
    (target, choice), (settings, length) = LED_DRIVERS[driver], STRIPS[strip]
    channels = len(settings.get("colour_order", "GRB"))
    folder = flash(*target, **choice, **settings)
    run = boot(folder, target[0], 1.5, watching(0, 1), channels=channels)
    status, frames = run.messages("S")[0], run.frames[::6]
    if driver == "uart":
        uart, bits = run.details["uart"], 8 * channels
        frames = [(time, words_from_uart(sent, uart, bits)) for time, sent in frames]
    last = frames[-1][1]
    assert "(type help)" not in run.serial[:200], "the viewer was waiting from the start"
    assert status["notes"] == [] and len(last) == length
    assert any(word & 0xFF for word in frames[0][1]), "the last channel is lit"
    assert unlike_the_simulator(frames, status["seed"], **settings) == []


@pytest.mark.parametrize("order", ["GRB", "GRBW"])
def test_the_pio_program_makes_the_pulses_that_leds_expect(flash, order):
    folder = flash("pico", shape="hex:2", colour_order=order, palette="candle", brightness=100)
    run = boot(folder, "pico", 0.5, channels=len(order))
    frame = run.frames[-1][1]
    assert any(frame) and words_from_pio(run.details["pio"], 8 * len(order)) == frame


@on_each_runtime
def test_a_power_pin_is_high_before_the_first_frame_and_stays_high(flash, target):
    run = boot(flash(*target, pin_power=22), target[0], 2, ENDING, wiring={"power": 22})
    assert run.messages("S")[-1]["notes"] == [] and run.wrong_samples(ramp(1)) == 0


@on_each_runtime
@pytest.mark.parametrize(
    ("key", "pico_pins", "teensy_pins", "drivers"),
    [
        ("pin_button", {15}, {2}, []),
        ("pin_sd_select", {4, 5, 6, 7}, {10}, ["card", "sdcard"]),
        ("pin_i2s_data", {16, 17, 18}, {7, 20, 21, 23}, ["speaker", "codec", "card", "sdcard"]),
    ],
    ids=["button", "card", "speaker"],
)
def test_an_absent_part_has_no_pins_and_no_driver(
    flash, target, key, pico_pins, teensy_pins, drivers
):
    freed = teensy_pins if target == TEENSY else pico_pins
    folder = flash(*target, **{key: False}, pin_leds=min(freed), led_driver="bitstream")
    run = boot(folder, target[0], 2, ENDING)
    assert run.messages("S")[-1]["notes"] == [] and run.details["led_pin"] == min(freed)
    assert freed & set(run.details["pins"]) == {min(freed)}
    assert [name for name in run.details["drivers"] if name.split(".")[-1] in drivers] == []
    assert run.audio.any() == (key != "pin_i2s_data")


@on_each_runtime
def test_damaged_settings_leave_the_wiring(flash, target):
    folder = flash(*target, pin_leds=14, pin_power=22, colour_order="GRBW", brightness=5)
    (folder / SETTINGS_FILE).write_bytes((folder / SETTINGS_FILE).read_bytes()[:50])
    run = boot(folder, target[0], 1, watching(0, 1), wiring={"power": 22}, channels=4)
    status, frame = run.messages("S")[0], run.frames[-1][1]
    if target == TEENSY:
        frame = words_from_uart(frame, run.details["uart"], 32)
    assert "settings.dat is damaged" in status["notes"][0] and status["brightness"] == 70
    assert run.details["led_pin"] == 14 and len(frame) == 61 and any(frame)


@pytest.mark.parametrize("target", [PICO, CIRCUITPYTHON], ids="-".join)
@pytest.mark.parametrize("is_wiring_bad", [False, True])
def test_a_start_that_fails_at_its_last_part_gives_the_others_back(flash, target, is_wiring_bad):
    good = {"pin_leds": 9, "pin_power": 22}
    bad = good | {"pin_sd_clock": 13}  # no SPI has its clock there
    folder = flash(*target)
    (folder / SETTINGS_FILE).write_bytes(encode_settings(bad))
    (folder / WIRING_FILE).write_bytes(encode_settings(bad if is_wiring_bad else good))
    run = boot(folder, "pico", 1.2, ENDING, wiring={"power": 22})
    assert "refuses the settings (ValueError" in run.messages("S")[0]["notes"][0]
    assert run.details["led_pin"] == 9 and any(run.frames[-1][1])
    assert run.audio.any() != is_wiring_bad
    if target == PICO:
        assert (run.details["machines"], run.details["dma_channels"]) == ([4], 1)

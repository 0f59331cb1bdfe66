"""What the LEDs draw when nothing has been said, and on safe settings, through real drivers."""

import numpy as np
import pytest

from hexlife.wall.stored import SETTINGS_FILE, WIRING_FILE
from support.dithering import levels_of, milliamps
from support.recording import command, watching
from support.stand_in_board import boot

BLAZING = {"chance": 1, "speed": 0.01, "brightness": 100, "palette": "candle"}
KIT = BLAZING | {"led_skip": 1}
on_each_runtime = pytest.mark.parametrize("runtime", ["micropython", "circuitpython"])


def drawn(run, start=0, stop=1e9):
    return milliamps(levels_of(run, start, stop)).max()


def shown_on(strip_length, frames):
    """An LED keeps its colour until a frame reaches it."""
    strip = np.zeros(strip_length, np.int64)
    for _, words in frames:
        strip[: len(words)] = words[:strip_length]
    return strip


@on_each_runtime
@pytest.mark.parametrize(
    ("mcu", "values", "on_a_computer", "on_a_charger"),
    [
        ("pico", {}, 400, 400),
        ("pico", {"current_limit_ma": 1500}, 1500, 1500),
        ("propmaker", {}, 400, 900),
        ("propmaker", {"current_limit_ma": 600}, 400, 600),
        ("propmaker", {"current_limit_ma": 300}, 300, 300),
        ("propmaker", {"current_limit_ma": 2000}, 400, 900),
        ("propmaker", {"led_power": "strong_usb"}, 900, 900),
        ("propmaker", {"led_power": "separate", "current_limit_ma": 1500}, 1500, 1500),
    ],
)
def test_a_wall_takes_what_its_supply_gives_and_its_board_carries(
    flash, runtime, mcu, values, on_a_computer, on_a_charger
):
    folder = flash(mcu, runtime, **BLAZING, **values)
    run = boot(folder, mcu, 4, watching(0, 1))
    assert 0.9 * on_a_computer < drawn(run) <= on_a_computer
    assert run.messages("S")[-1]["current_limit_ma"] == on_a_computer
    run = boot(folder, mcu, 5, usb="charger")
    assert drawn(run, 0, 2.5) <= on_a_computer, "a computer may yet speak"
    assert 0.9 * on_a_charger < drawn(run) <= on_a_charger


def test_a_computer_that_wakes_late_gets_its_limit_back_for_good(flash):
    events = [[5, "usb", "open"], command(5.1, "status"), [5.3, "usb", "charger"]]
    run = boot(flash("propmaker", **BLAZING), "propmaker", 9, events, usb="charger")
    assert drawn(run, 4.8, 5) > 850 and drawn(run, 5.03) <= 400
    assert "400 mA from a computer's port, and 900 from a charger" in run.serial


@on_each_runtime
@pytest.mark.parametrize("dither", [False, True])
def test_off_on_safe_settings_darkens_the_whole_strip(flash, runtime, dither):
    events = [*([at, "fault", "oops"] for at in (0.3, 0.8, 1.6)), command(3, "off")]
    run = boot(flash("pico", runtime, **KIT, dither=dither), "pico", 4.5, events)
    assert shown_on(113, [frame for frame in run.frames if frame[0] < 1600])[61:].any()
    assert len(run.frames[-1][1]) == 61 and not shown_on(113, run.frames).any()


@pytest.mark.parametrize("lost", [[SETTINGS_FILE], [SETTINGS_FILE, WIRING_FILE]])
def test_safe_settings_at_power_up_darken_any_strip(flash, lost):
    folder = flash("pico", **KIT)
    for name in lost:
        (folder / name).unlink()
    run = boot(folder, "pico", 0.5)
    assert [0] * 1024 in [words for _, words in run.frames] and any(run.frames[-1][1])


@pytest.mark.parametrize("is_by_crashes", [False, True])
@pytest.mark.parametrize(("mcu", "limit"), [("pico", 250), ("pico", 2000), ("propmaker", 900)])
def test_safe_settings_never_raise_the_limit(flash, mcu, limit, is_by_crashes):
    folder = flash(mcu, **KIT, current_limit_ma=limit)
    events = [[at, "fault", "oops"] for at in (0.3, 0.8, 1.6) if is_by_crashes]
    if not is_by_crashes:
        (folder / SETTINGS_FILE).unlink()
    run = boot(folder, mcu, 7.5, events, usb="charger")
    assert len(run.frames[-1][1]) == 61
    assert 200 < drawn(run, 3) + 52 <= min(limit, 452), "52 more LEDs draw 1 mA each, unlit"


@on_each_runtime
def test_ctrl_c_leaves_no_led_lit_for_settings_that_may_drive_fewer(flash, runtime):
    run = boot(flash("pico", runtime, **KIT), "pico", 0.5)
    assert shown_on(113, run.frames).any()
    assert not shown_on(113, run.frames + run.details["parting_frames"]).any()

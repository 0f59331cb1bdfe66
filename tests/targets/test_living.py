"""Off, the record, the power pin and the light sensor, through each runtime's drivers."""

import pytest

from support.recording import command, press, ramp, watching
from support.runtimes import run_script
from support.stand_in_board import boot

PICO, TEENSY = ("pico", "micropython"), ("teensy40", "micropython")
CIRCUITPYTHON = ("pico", "circuitpython")
PLAIN_FRAMES = {"shape": "hex:2", "led_driver": "bitstream"}

on_each_runtime = pytest.mark.parametrize("target", [PICO, TEENSY, CIRCUITPYTHON], ids="-".join)


@on_each_runtime
def test_off_and_mute_outlast_the_power_and_the_first_frame_is_dark(flash, target):
    folder = flash(*target, **PLAIN_FRAMES)
    before = boot(folder, target[0], 5.2, [*press(0.6, 1), command(1.8, "off")])
    (written_ms,) = before.details["flash_writes"]
    assert written_ms > 1800 and any(before.lit(0, 1.8)) and not any(before.lit(3.3))

    run = boot(folder, target[0], 3, [*watching(0, 3), *press(1), command(1.6, "end")])
    assert run.lit(0, 1) and not any(run.lit(0, 1)) and any(run.lit(1, 1.5))
    assert run.messages("S")[-1]["mute"] and not run.audio.any()


@on_each_runtime
def test_a_track_is_exact_after_a_write(flash, target):
    folder = flash(*target, **PLAIN_FRAMES, mute=True)
    run = boot(folder, target[0], 6.6, [*press(0.6, 1), command(5, "end")])
    (written_ms,) = run.details["flash_writes"]
    assert written_ms < 5000 and run.wrong_samples(ramp(1)) == 0


def test_circuitpythons_log_starts_again_when_it_is_full(flash):
    folder = flash(*CIRCUITPYTHON, **PLAIN_FRAMES)
    sector = folder.parent / "nvm"
    boot(folder, "pico", 3.5, [command(0.1, "off")])
    off, blank = sector.read_bytes()[:8], b"\xff"
    sector.write_bytes((off * 128).ljust(4096, blank))
    boot(folder, "pico", 3.5, press(0.1))
    assert len(sector.read_bytes().rstrip(blank)) <= 8
    assert any(boot(folder, "pico", 0.5).lit(0))


def test_circuitpython_on_a_teensy_says_that_it_forgets(flash):
    folder = flash("teensy40", "circuitpython", shape="hex:2")
    run = boot(folder, "teensy40", 3.5, [*watching(0, 1), command(0.1, "off")])
    assert not run.messages("S")[-1]["remembers"] and not any(run.lit(1.6))
    assert any(boot(folder, "teensy40", 0.5).lit(0))


@pytest.mark.parametrize(
    ("target", "settings"),
    [(PICO, {}), (PICO, {"dither": True}), (TEENSY, {}), (CIRCUITPYTHON, {})],
    ids=["pio", "dithered", "uart", "neopixel"],
)
def test_off_cuts_the_power_and_sends_no_data_without_it(flash, target, settings):
    """`boot` fails on a frame that reaches LEDs with no power."""
    folder, wiring = flash(*target, shape="hex:2", pin_power=22, **settings), {"power": 22}
    run = boot(folder, target[0], 3.6, [command(0.2, "off")], wiring=wiring)
    (_, rises), (cut_ms, falls) = run.details["power"]
    assert (rises, falls) == (True, False) and run.frames[-1][0] < cut_ms < 1700

    run = boot(folder, target[0], 1, press(0.5), wiring=wiring)
    ((woken_ms, is_on),) = run.details["power"]
    assert is_on and 500 < woken_ms < run.frames[0][0]


@on_each_runtime
def test_the_light_sensor_is_read_at_its_pin(flash, target):
    folder = flash(*target, **PLAIN_FRAMES, pin_light_sensor=26)
    events = [[0.5, "light", 700], *watching(0, 3)]
    run = boot(folder, target[0], 2.5, events, light=100, wiring={"light_sensor": 26})
    first, *_, last = (status["room"] for status in run.messages("S"))
    assert (first["light"], last["light"], first["percent"]) == (100, 700, 40)


def test_a_week_in_a_home():
    """With the timer and the sensor. The script fails at the first frame that breaks a rule."""
    seen = run_script("micropython", "week.py", 6, 1, 1)
    assert seen.keys() >= {
        *("woken", "timer slept", "timer woke", "slept in the dark", "woke with the light"),
        *("ending heard", "ending muted", "ending untouched", "music let back"),
        *("old record kept", "new record kept"),
    }
    assert seen["power cuts"] > 30 and seen["erase"] <= seen["writes"] / 2


@pytest.mark.parametrize("has_hung", [False, True])
def test_the_timer_sleeps_on_after_a_hang_but_not_after_a_power_cut(flash, has_hung):
    folder = flash(*PICO, **PLAIN_FRAMES, awake_hours=0.0003)
    assert not any(boot(folder, "pico", 4.5).lit(2.5))
    cause = {"reset_cause": 3, "scratch4": 0x6AB73121} if has_hung else {}
    assert any(boot(folder, "pico", 0.5, **cause).lit(0)) != has_hung

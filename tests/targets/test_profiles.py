"""Every profile starts on each of its runtimes, on a board that is wired as its guide says."""

import pytest

from hexlife_host.common.targets import RUNTIMES, mcu_names, profile
from on_runtime.stand_ins.boards import BOARDS
from support.recording import command, press, watching
from support.stand_in_board import boot, card


@pytest.mark.parametrize("runtime", RUNTIMES)
@pytest.mark.parametrize("mcu", mcu_names())
def test_lights_button_card_and_sound_work(flash, stereo_card, mcu, runtime):
    chip, _, wiring = BOARDS[mcu]
    events = [*watching(0, 1), *press(0.6, 0.2), command(1, "end")]
    wireless = {"picow": [4], "pico2w": [8]}.get(mcu, [])
    state = {"card": card(stereo_card[0]), "machines_taken": wireless}
    run = boot(flash(mcu, runtime), mcu, 1.5, events, **state)
    status = run.messages("S")[-1]
    assert (status["target"], status["notes"]) == (f"{mcu} {runtime}", [])
    assert profile(mcu, runtime).chip == chip
    assert run.details["led_pin"] == wiring["leds"] and any(run.frames[-1][1])
    assert status["brightness"] == 46
    is_silent = (chip, runtime) == ("imxrt1062", "circuitpython")
    source = None if is_silent else "card" if "spi" in wiring else "flash"
    assert (status["track"], run.audio.any()) == (source, not is_silent)

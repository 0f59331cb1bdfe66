"""A computer that sleeps or is unplugged while it has the port open."""

from itertools import pairwise

import pytest

from support.recording import command
from support.stand_in_board import boot

LEAVING = [command(0, "watch"), [0.5, "usb", "suspended"]]
WAKING = [[2.5, "usb", "open"]]
PLUGGING_IN = [[2.2, "usb", "closed"], [2.5, "usb", "open"]]
ASKING = [command(2.8, "watch"), command(2.9, "mute on")]
STORIES = {
    "sleep": WAKING,
    "unplug": PLUGGING_IN,
    "sleep with commands waiting": [[0.499, "send", "set 30\r" * 60], *WAKING],
    "sleep while not reading": [[0.1, "reading", False], *WAKING, [2.7, "reading", True]],
}


def pauses(run):
    gaps = (later - earlier for (earlier, _), (later, _) in pairwise(run.frames))
    return [round(gap, -2) for gap in gaps if gap > 50]


@pytest.mark.parametrize(
    ("mcu", "story"), [*(("pico", story) for story in STORIES), ("teensy40", "unplug")]
)
def test_micropython_pauses_once_and_answers_when_the_computer_is_back(flash, mcu, story):
    run = boot(flash(mcu, speed=20), mcu, 3.3, [*LEAVING, *STORIES[story], *ASKING])
    assert [pause for pause in pauses(run) if pause != 400 or mcu == "pico"] == [500]
    assert run.messages("R")[-1] == "muted" and run.messages("S")[-1]["notes"] == []


@pytest.mark.parametrize("returning", [WAKING, PLUGGING_IN], ids=["sleep", "unplug"])
def test_output_resumes_for_a_computer_that_only_listens(flash, returning):
    def scenes(events):
        return len(boot(folder, "pico", 3.3, [*LEAVING, *events]).messages("F"))

    folder = flash("pico", speed=20, game_minutes=5)
    assert scenes(returning) > scenes([]) + 12


def test_an_rp2040_sends_long_lines_in_a_few_writes_and_waits_for_no_reader(flash):
    events = [command(0, "watch"), [1, "reading", False], [2, "reading", True], *ASKING]
    run = boot(flash("pico", speed=20), "pico", 3.3, events)
    assert pauses(run) == [] and run.messages("R")[-1] == "muted"
    assert len(run.messages("F")) > 40 and run.details["usb_writes"] < len(run.serial) / 10


@pytest.mark.parametrize("story", ["sleep", "unplug"])
def test_circuitpython_does_not_pause(flash, story):
    folder = flash("pico", "circuitpython", speed=20)
    run = boot(folder, "pico", 3.3, [*LEAVING, *STORIES[story], *ASKING])
    assert pauses(run) == [] and run.messages("R")[-1] == "muted"

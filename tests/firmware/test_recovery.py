"""What the sculpture does after a crash."""

from itertools import pairwise

import pytest

from hexlife import start
from hexlife.loop import Loop
from hexlife.settings import Settings
from hexlife.show.show import Show
from hexlife.state import State
from support.virtual import Virtual

PINS = {"pin_leds": 9, "colour_order": "GRBW"}


class Wall(Virtual):
    """Runs under keep_running, with `events` as pairs of seconds and a line or an exception."""

    def __init__(self, monkeypatch, seconds, events=(), **values):
        super().__init__()
        self.starts = []
        due = [*events, (seconds, KeyboardInterrupt)]
        sleep, make = self.clock.sleep, start.assemble

        def sleep_until_an_event(milliseconds):
            sleep(milliseconds)
            if self.clock.now >= due[0][0] * 1000:
                event = due.pop(0)[1]
                if not isinstance(event, str):
                    raise event
                self.cable.to_firmware.extend(event.encode() + b"\r")

        def note_start(*args, **options):
            self.starts.append(self.clock.now / 1000)
            self.loop = make(*args, **options)
            return self.loop

        monkeypatch.setattr(start, "assemble", note_start)
        self.clock.sleep = sleep_until_an_event
        with pytest.raises(KeyboardInterrupt):
            start.keep_running(self.devices, State(Settings(values)), 19444)
        self.clock.sleep = sleep


def run_out_of_memory(*_):
    raise MemoryError


def test_every_live_value_outlasts_a_crash(monkeypatch):
    lines = "brightness 0,palette ember,rule b2/s34,speed 3,volume 50,mute on,randomize 1 0.2,pause"
    events = [(0.1 * n, line) for n, line in enumerate(lines.split(","))]
    wall = Wall(monkeypatch, 3, [*events, (2, ZeroDivisionError)])
    expected = {"brightness": 0, "palette": "ember", "rule": "B2/S34", "speed": 3, "volume": 50}
    expected |= {"mute": True, "chance": 0.2, "paused": True, "note_codes": ["crashed"]}
    assert len(wall.starts) == 2
    assert expected.items() <= wall.status().items()
    assert not any(wall.words()) and wall.speaker.gain == 0


def test_crashes_in_looking_ahead_back_off_then_fall_back_and_then_do_without(monkeypatch):
    monkeypatch.setattr(Show, "look_ahead", run_out_of_memory)
    wall = Wall(monkeypatch, 60, shape="cube:3", brightness=9, mute=True, **PINS)
    assert [later - earlier for earlier, later in pairwise(wall.starts)] == [0.25, 0.5, 1, 2, 4]
    status = wall.status()
    assert status["note_codes"] == ["settings_refused", "crashed"]
    assert (status["shape"], status["current_limit_ma"]) == ("hex:4", 400)
    assert (status["brightness"], status["mute"], status["colour_order"]) == (9, True, "GRBW")
    assert status["game"] > 1 or status["generation"] > 40


def test_the_pause_stops_growing(monkeypatch):
    monkeypatch.setattr(Loop, "run", run_out_of_memory)
    starts = Wall(monkeypatch, 30).starts
    assert [later - earlier for earlier, later in pairwise(starts)][4:] == [4] * 6


def test_rare_crashes_do_not_add_up(monkeypatch):
    crashes = [(70 * n, ZeroDivisionError) for n in range(1, 5)]
    wall = Wall(monkeypatch, 285, crashes, shape="hex:1", speed=0.01)
    assert len(wall.starts) == 5
    assert (wall.status()["shape"], wall.status()["note_codes"]) == ("hex:1", ["crashed"])

"""The frames a second that a wall reports, and what `doctor` makes of too few."""

import pytest

from hexlife_host.diagnose.pace import is_slow, why_slow
from support.virtual import Virtual

FEATHER, ITSYBITSY = (f"Adafruit {name} RP2040 with RP2040" for name in ("Feather", "ItsyBitsy"))


def slowed(wall, frame_ms, seconds):
    for _ in range(1000 * seconds // frame_ms):
        wall.loop.frame()
        wall.clock.sleep(frame_ms)
    return wall.status()


def test_the_status_gives_the_frames_of_the_last_few_seconds():
    wall = Virtual()
    wall.run(0.5)
    assert wall.status()["frames_per_second"] == 100 and not is_slow(wall.status())
    status = slowed(wall, 25, 5)
    assert status["frames_per_second"] == 40 and is_slow(status)
    wall.run(4.1)
    assert "100 frames a second" in wall.type("text\rstatus")


def test_a_long_strip_is_not_slow_for_taking_its_time():
    wall = Virtual(shape="grid:32x32", frame_ms=32)
    wall.run(1)
    assert wall.status()["frames_per_second"] == 31 and not is_slow(wall.status())


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"target": "propmaker micropython", "image": FEATHER}, "ADAFRUIT_ITSYBITSY_RP2040"),
        ({"target": "propmaker micropython", "image": ITSYBITSY}, "boot.py"),
        ({"target": "rp2040 micropython", "image": FEATHER}, "may read flash slowly"),
        ({"target": "pico circuitpython", "shape": "cube:8"}, "512 cells"),
        ({"target": "pi python", "speed": 500}, "500 generations"),
    ],
)
def test_the_cause_is_named(facts, cause):
    assert cause in why_slow(Virtual().status() | facts)

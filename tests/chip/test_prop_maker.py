"""The recommended board: each of the images that it borrows, and what it takes from USB."""

import pytest

from hexlife_host.common.files import ENDING_WAV
from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from support.chip_images import image_for
from support.chip_target import CHIP_TEST, PROP_MAKERS, on
from support.command import hexlife
from support.dithering import levels_of, milliamps
from support.recording import at_volume, command, samples_of, watching

pytestmark = CHIP_TEST
SLOW_READY_SECONDS = 4.1


def need(variable):
    image = image_for("propmaker", "micropython", is_slow=variable == "FEATHER_UF2")
    if image.variable != variable or not image.path:
        pytest.skip(f"needs {variable}: see docs/testing.md")


@on(PROP_MAKERS[0])
@pytest.mark.parametrize(
    ("variable", "miss_cycles", "least_frames"),
    [("ITSYBITSY_UF2", 56, 97), ("FEATHER_UF2", 384, 50)],
)
def test_the_kits_ending_is_exact_with_a_viewer(target, variable, miss_cycles, least_frames):
    need(variable)
    is_slow = variable == "FEATHER_UF2"
    samples, rate = samples_of(ENDING_WAV.read_bytes())
    ready = SLOW_READY_SECONDS if is_slow else target.ready + 0.4
    done = ready + 1.2 + len(samples) / rate
    target.install(template=True, led_skip=1)
    events = [*watching(ready, done), command(ready + 0.5, "end")]
    run = target.power_up(done, events, is_slow=is_slow)
    statuses = run.messages("S")
    assert run.details["miss_cycles"] == miss_cycles
    assert run.wrong_samples(at_volume(samples, statuses[-1]["volume"], target.runtime)) == 0
    assert least_frames <= statuses[-1]["frames_per_second"] <= 101


@on(PROP_MAKERS[0])
def test_doctor_says_that_the_feathers_image_is_why_it_is_slow(target):
    need("FEATHER_UF2")
    target.install(template=True, led_skip=1)
    with target.plugged_in(is_slow=True) as port:
        with Client(lambda: SerialConnection(port)) as client:
            client.wait_until_ready(900)
        doctor = hexlife("doctor", port, timeout=1800)
    assert doctor.returncode == 0, doctor.stderr
    assert "where it should draw 100" in doctor.stderr and "ITSYBITSY" in doctor.stderr


@on(*PROP_MAKERS)
@pytest.mark.parametrize(("has_computer", "most_ma"), [(True, 400), (False, 900)])
def test_it_takes_more_than_a_port_gives_only_from_a_charger(target, has_computer, most_ma):
    target.install(brightness=100, chance=1, rule="B/S0123456", speed=0.01, palette="candle")
    run = target.power_up(target.ready + 5.5, [] if has_computer else [[0, "cable", False]])
    drawn = milliamps(levels_of(run, 0))
    assert drawn[: len(run.lit(0, run.frames[0][0] / 1000 + 3))].max() <= 400
    assert most_ma - 50 < drawn[-1] <= drawn.max() <= most_ma

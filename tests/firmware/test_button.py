from itertools import pairwise

import pytest

from hexlife.scene import ENDING
from support.virtual import Records, Virtual

SHORT, LONG, DOUBLE = (0.1,), (1,), (0.1, 0.2, 0.1)


def state(wall):
    status = wall.status()
    return status["on"] and wall.scene.brightness, status["mute"]


def after(wall, gesture):
    wall.press(*gesture, then=1.5)
    return state(wall)


def test_short_presses_dim_then_switch_off_then_wake_at_the_set_brightness():
    wall = Virtual(brightness=90)
    assert [after(wall, SHORT)[0] for _ in range(6)] == [60, 40, 26, False, 90, 60]


def test_the_last_press_fades_from_the_dimmest_step():
    wall = Virtual()
    wall.type("brightness 10")
    wall.press(0.1, then=0)
    for _ in range(120):
        wall.tick()
        assert wall.scene.brightness <= 10
    assert wall.total_light() == 0 and not wall.status()["on"]


def test_glitches_and_bounces():
    wall = Virtual(brightness=90)
    assert after(wall, (0.01,)) == (90, False)
    assert after(wall, (0.1, 0.01, 0.1)) == (60, False)
    assert after(wall, (0.1, 0.2, 0.01)) == (40, False), "a glitch makes no double press"
    assert after(wall, (0.01, 0.2, 0.1)) == (26, False)


def test_a_long_press_mutes_and_unmutes_once_however_long():
    wall = Virtual(volume=100)
    assert (after(wall, (5,)), wall.speaker.gain) == ((70, True), 0)
    assert (after(wall, LONG), wall.speaker.gain) == ((70, False), 32768)
    assert after(wall, (*SHORT, 0.2, *LONG)) == (46, True)


@pytest.mark.parametrize("darkening", ["off", "brightness 0"])
@pytest.mark.parametrize("gesture", [SHORT, LONG, DOUBLE])
def test_any_press_wakes_it_and_does_nothing_else(gesture, darkening):
    wall = Virtual()
    wall.type(darkening)
    wall.run(2)
    assert after(wall, gesture) == (70, False)
    assert wall.scene.generation < 10


def test_waking_keeps_the_dimming_if_a_script_switched_it_off():
    wall = Virtual()
    after(wall, SHORT)
    wall.type("off")
    assert after(wall, SHORT) == (46, False)


@pytest.mark.parametrize("dimmings", [0, 3])
def test_a_double_press_skips_to_the_real_ending_and_leaves_the_brightness(dimmings):
    wall = Virtual(music_gap_minutes=60)
    wall.type("end")
    wall.run(5)
    before = [state(wall), *(after(wall, SHORT) for _ in range(dimmings))][-1]
    wall.type("pause")
    ends = wall.status()["ends"]
    assert ends > 100 and after(wall, DOUBLE) == before
    wall.until(lambda: wall.scene.phase == ENDING, 6)
    assert (wall.scene.generation, wall.status()["ended_by"]) == (ends, "loop")
    assert wall.is_heard(), "a guest gets music, whatever the gap"
    assert after(wall, DOUBLE) == before


def test_a_double_press_ends_a_game_that_has_no_ending_in_sight():
    wall = Virtual(rule="B135/S0246", shape="grid:7x9", seed=5)
    wall.show.forecast.looking = False
    wall.press(*DOUBLE, then=0.7)
    assert wall.scene.phase == ENDING


@pytest.mark.parametrize("dimmings", range(4))
@pytest.mark.parametrize("gaps", [[0.1], [0.2], [0.3], [0.5], [0.9], [0.3, 0.5], [0.2, 0.2, 0.55]])
def test_impatient_pressing_switches_it_off_for_good_and_starts_no_music(gaps, dimmings):
    wall = Virtual()
    wall.show.forecast.looking = False  # so that a double press would end the game at once
    for _ in range(dimmings):
        after(wall, SHORT)
    for presses in range(1, 13):
        wall.press(0.1, then=gaps[(presses - 1) % len(gaps)])
        assert presses < 4 or not wall.state.on
    wall.press(*LONG, then=10)
    assert (wall.total_light(), wall.speaker.plays, state(wall)) == (0, 0, (False, False))
    assert after(wall, SHORT) == (70, False)


@pytest.mark.parametrize("was_on", [True, False])
def test_a_button_that_is_down_at_power_up_is_ignored_until_it_has_been_up(was_on):
    records = Records()
    wall = Virtual(records=records)
    wall.type("on" if was_on else "off")
    wall.run(5)
    written = list(records.written)
    wall = Virtual(records=records, button_down=True)
    wall.run(10)
    wall.button_down = False
    wall.run(5)
    assert (state(wall), records.written) == ((was_on and 70, False), written)
    assert after(wall, SHORT) == (46 if was_on else 70, False)


@pytest.mark.parametrize(
    "values",
    [
        {"current_limit_ma": 400, "brightness": 100},
        {"current_limit_ma": 400, "brightness": 100, "led_skip": 1, "chance": 1},
        {"shape": "grid:32x32"},
    ],
    ids=["usb", "the kit, full", "32x32"],
)
def test_every_press_visibly_dims_a_wall_that_is_at_its_current_limit(values):
    wall = Virtual(speed=0.01, **values)
    wall.type("pause")
    lights = [wall.total_light()]
    for _ in range(4):
        after(wall, SHORT)
        lights.append(wall.total_light())
    assert all(later < 0.7 * earlier for earlier, later in pairwise(lights))
    assert lights[3] and not lights[4]


def dips(wall, *spells):
    """When the light first changed, in seconds from the first press, and how often it went out."""
    start, before, levels = wall.clock.now, wall.scene.brightness, []
    for number, seconds in enumerate((*spells, 1.5)):
        wall.button_down = number % 2 == 0
        for _ in range(round(100 * seconds)):
            wall.tick()
            levels.append((wall.clock.now - start, wall.scene.brightness))
    changed = next(ms for ms, level in levels if level != before)
    is_out = "".join("x" if level < 5 else " " for _, level in levels)
    return changed / 1000, len(is_out.split())


def test_each_action_answers_at_once_in_light():
    wall = Virtual()
    assert dips(wall, *SHORT) == (pytest.approx(0.13, abs=0.03), 0)
    assert dips(wall, *LONG) == (pytest.approx(0.8, abs=0.03), 1)
    assert dips(wall, *LONG) == (pytest.approx(0.8, abs=0.03), 2)
    assert dips(wall, *DOUBLE) == (pytest.approx(0.13, abs=0.03), 1)
    wall.type("off")
    wall.run(2)
    assert dips(wall, *LONG)[0] < 0.06

"""The timer and the light sensor. Frames are a second or more apart, so that days pass quickly."""

import random
from itertools import groupby, pairwise

import pytest

from hexlife.wall.stored import safe_values
from support.virtual import Records, Virtual

MINUTE, HOUR = 60, 3600
SENSOR = {"pin_light_sensor": 26}


class Slow(Virtual):
    """`glow` is what the wall's own light adds to the reading, at its usual brightness."""

    glow = 0

    def __init__(self, **settings):
        super().__init__(**{"speed": 0.01, "shape": "hex:2", "rule": "B/S0123456"} | settings)

    def sensed(self):
        share = self.scene.brightness / 70 if self.glow else 0
        return self.light + self.glow * share**2.2

    def live(self, seconds, step=1, light=None):
        """The brightness after each step. `light` gives the room's at each second."""
        seen = []
        for second in range(0, round(seconds), step):
            self.light = light(second) if light else self.light
            self.clock.sleep(1000 * step)
            self.loop.frame()
            self.cable.to_viewer.clear()
            seen.append(self.scene.brightness)
        return seen

    def sounds(self):
        plays = self.speaker.plays
        self.type("randomize")
        self.type("end")
        return self.speaker.plays > plays and self.is_heard()


def stretches(seen, step):
    """Whether it was lit, and for how many hours."""
    return [(lit, round(len(list(run)) * step / HOUR, 1)) for lit, run in groupby(seen, bool)]


def test_the_timer_keeps_a_24_hour_day_from_when_it_was_switched_on_across_a_tick_wrap():
    wall = Slow(awake_hours=5.5)
    wall.live(2 * HOUR, MINUTE)
    wall.type("on")
    seen = wall.live(7 * 24 * HOUR - 2 * MINUTE, 2 * MINUTE)
    assert stretches(seen, 2 * MINUTE) == 7 * [(True, 5.5), (False, 18.5)]
    status = wall.status()
    assert (status["on"], status["off_by"]) == (False, "timer")
    assert status["timer_seconds"] == pytest.approx(2 * MINUTE, abs=2)
    assert "asleep, since its awake_hours are over; the timer wakes it" in wall.type("text\rstatus")


def days(wall, count=2):
    return stretches(wall.live(count * 24 * HOUR - 2 * MINUTE, 2 * MINUTE), 2 * MINUTE)


@pytest.mark.parametrize("hours_off", [0, 3])
def test_going_round_through_off_leaves_the_hours(hours_off):
    wall = Slow(awake_hours=6)
    wall.type("on")
    wall.live((5 - hours_off) * HOUR, MINUTE)
    for _ in range(4):
        wall.press(0.1, then=1.5)
    assert wall.status()["off_by"] == "switch" and not any(wall.live(hours_off * HOUR, MINUTE))
    wall.press(0.1)
    assert days(wall) == [(True, 1), (False, 18), (True, 6), (False, 18), (True, 5)]


@pytest.mark.parametrize("is_switched_off", [False, True])
def test_a_press_outside_the_hours_buys_one_and_leaves_them(is_switched_off):
    wall = Slow(awake_hours=2)
    wall.type("on")
    wall.type("off" if is_switched_off else "on")
    assert any(wall.live(30 * HOUR, 10 * MINUTE)) != is_switched_off
    wall.press(0.1)
    assert wall.status()["timer_seconds"] == pytest.approx(HOUR, abs=2) and wall.sounds()
    assert days(wall, 1) == [(True, 1), (False, 17), (True, 2), (False, 4)]


def test_a_wall_that_was_off_at_power_up_counts_from_its_first_press():
    records = Records()
    wall = Slow(records=records, awake_hours=2)
    wall.type("off")
    wall.live(MINUTE)
    wall = Slow(records=records, awake_hours=2)
    assert not any(wall.live(5 * HOUR, 10 * MINUTE))
    wall.press(0.1)
    assert days(wall, 1) == [(True, 2), (False, 22)]


def test_on_a_socket_that_is_switched_it_lights_every_day_and_is_silent_until_touched():
    records = Records()
    for _ in range(4):
        wall = Slow(records=records, awake_hours=8)
        assert wall.total_light() and wall.status()["hushed_by"] == "untouched"
        assert not wall.sounds() and wall.speaker.plays == 0
        assert stretches(wall.live(12 * HOUR, MINUTE), MINUTE) == [(True, 8), (False, 4)]


def test_a_hang_in_the_night_does_not_light_it():
    records = Records()
    Slow(records=records, awake_hours=4).live(10 * HOUR, MINUTE)
    wall = Slow(records=records, awake_hours=4, has_hung=True)
    assert not wall.total_light() and days(wall, 1) == [(False, 20), (True, 4)]


@pytest.mark.parametrize("seconds", [0.1, 1])
@pytest.mark.parametrize("hushing", [{"awake_hours": 4}, SENSOR | {"light": 0}])
def test_a_press_that_lets_the_music_back_does_nothing_else(hushing, seconds):
    wall = Slow(**hushing)
    assert not wall.sounds()
    wall.press(seconds, then=1.5)
    assert (wall.status()["brightness"], wall.status()["mute"]) == (70, False) and wall.sounds()
    wall.press(0.1)
    assert wall.status()["brightness"] == 46


@pytest.mark.parametrize("hours", [0, 24])
def test_without_a_timer_a_power_cut_hushes_nothing(hours):
    wall = Slow(awake_hours=hours)
    assert wall.sounds() and wall.status()["timer_seconds"] is None


def test_a_crash_keeps_the_timer_even_onto_safe_settings():
    wall = Slow(awake_hours=3)
    wall.type("on")
    wall.live(HOUR, MINUTE)
    for safely in (False, True):
        wall.clock.sleep(1000 * HOUR // 2)  # far longer than the pause after any crash
        if safely:
            wall.state.fall_back(safe_values(wall.state, wall.devices.led_count))
        wall.start(2)
    assert wall.sounds()
    assert stretches(wall.live(2 * HOUR, MINUTE), MINUTE) == [(True, 1), (False, 1)]


def test_brightness_follows_the_room_gently():
    wall = Slow(**SENSOR)
    settled = []
    for light in (1000, 500, 265, 100, 40, 265, 700):
        seen = wall.live(MINUTE, light=lambda _, light=light: light)
        assert max(abs(a - b) for a, b in pairwise(seen)) <= 8
        settled.append(seen[-1])
    assert settled == [70, 70, 46, 28, 22, 46, 70]
    assert wall.status()["room"] == {
        "light": 700,
        "dark_level": 30,
        "bright_level": 500,
        "percent": 100,
    }


@pytest.mark.parametrize("glow", [0, 100, 300])
def test_it_falls_silent_and_sleeps_in_the_dark_despite_its_own_light_and_wakes_by_day(glow):
    wall = Slow(**SENSOR)
    wall.glow = glow
    wall.live(MINUTE)
    assert wall.sounds()
    wall.light = 2
    seen = wall.live(HOUR)
    assert seen == sorted(seen, reverse=True) and 3 * MINUTE <= seen.index(0) < 6 * MINUTE
    assert wall.status()["off_by"] == "dark_room"
    wall.light = 200
    seen = wall.live(10 * MINUTE)
    assert seen == sorted(seen) and seen.count(0) <= 31
    assert wall.sounds()


def test_music_stops_before_the_light_does():
    wall = Slow(**SENSOR)
    wall.light = 0
    assert wall.live(25)[-1] and not wall.sounds()
    assert wall.status()["hushed_by"] == "dark_room"


@pytest.mark.parametrize(("usual", "passing"), [(400, 0), (0, 900)], ids=["shadow", "headlights"])
def test_what_passes_changes_nothing(usual, passing):
    wall = Slow(light=usual, **SENSOR)
    wall.live(5 * MINUTE)
    seen = wall.live(HOUR, light=lambda second: passing if second % 300 < 15 else usual)
    assert len(set(seen)) == 1 and bool(seen[0]) == bool(usual)


@pytest.mark.parametrize("longest_shot", [5, 30, 300])
def test_a_television_does_not_make_it_hunt(longest_shot):
    chance, shots = random.Random(longest_shot), []
    while len(shots) < 3 * HOUR:
        shots += [chance.choice([3, 10, 25, 50, 90])] * chance.randint(1, longest_shot)
    wall = Slow(light=50, **SENSOR)
    seen = wall.live(3 * HOUR, light=shots.__getitem__)
    assert len(stretches(seen, 1)) <= 5
    assert max(seen) - min(level for level in seen if level) <= 7
    assert wall.live(HOUR, 5, light=lambda _: 3)[-1] == 0, "and it sleeps once that is off"


def test_a_press_in_the_dark_buys_half_an_hour_with_sound():
    wall = Slow(light=0, **SENSOR)
    assert wall.live(5 * MINUTE)[-1] == 0
    wall.press(0.1)
    assert wall.sounds()
    assert stretches(wall.live(HOUR, 5), 5) == [(True, 0.5), (False, 0.5)]


@pytest.mark.parametrize("stuck_at", [0, 45])
def test_a_broken_sensor_does_not_leave_it_dark_for_good(stuck_at):
    wall = Slow(light=0, **SENSOR)
    wall.live(5 * MINUTE)
    wall.light = stuck_at
    seen = wall.live(72 * HOUR, 2 * MINUTE)
    assert stretches(seen, 2 * MINUTE) == [(False, 19.9), (True, 52.1)] and seen[-1] == 70
    assert wall.status()["note_codes"] == ["sensor_dark"] and not wall.sounds()
    wall.light = 300
    assert wall.live(MINUTE)[-1] < 70 and wall.status()["notes"] == []
    assert wall.sounds(), "music returns with the light"


@pytest.mark.parametrize(("light", "is_lit"), [(0, False), (300, True)])
def test_a_power_cut_in_the_dark_does_not_light_it_unless_day_has_come(light, is_lit):
    records = Records()
    Slow(records=records, light=0, **SENSOR).live(5 * MINUTE)
    wall = Slow(records=records, light=light, **SENSOR)
    assert wall.total_light() == 0
    assert any(wall.live(5)) == is_lit

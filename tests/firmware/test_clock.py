"""The clock, and the hours that go by it."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from hexlife import InputError
from hexlife.daytime import DAY, FIRST_YEAR, LAST_YEAR, Zone, date_of, days_until
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.zones import changes_of, zone_named
from hexlife_host.viewers.recording.studio import Studio
from support.virtual import Records, Speaker, Virtual

HOURS = (
    'time_zone = "Europe/Berlin"\non_at = "07:00"\noff_at = "22:30"\nquiet_hours = "20:00-09:00"'
)


def wall_at(time, text=HOURS, records=None):
    """Berlin is an hour ahead in winter."""
    values = SettingsFile.parse(text).values
    wall = Virtual(records=records or Records(), speed=0.01, **values)
    wall.show.look_ahead = lambda: False
    if time:
        wall.type(f"sync {time}:00Z")
    return wall


def leap(wall, minutes):
    for _ in range(minutes):
        wall.clock.now += 60_000
        wall.tick()
    wall.tick()


def after_a_power_cut(wall, time, text=HOURS):
    wall.run(4)
    return wall_at(time, text, wall.devices.memory)


def test_the_calendar_is_pythons():
    for days in range(days_until(FIRST_YEAR, 1, 1), days_until(LAST_YEAR + 1, 1, 1)):
        true = (date(1970, 1, 1) + timedelta(days)).timetuple()[:3]
        assert date_of(days) == true and days_until(*true) == days


@pytest.mark.slow
def test_every_zone_agrees_with_zoneinfo_for_the_next_twenty_years():
    first = days_until(date.today().year, 1, 1) * DAY
    for name in sorted(available_timezones() - {"localtime", "Factory"}):
        changes, true = changes_of(zone_named(name)), ZoneInfo(name)
        zone, edges = (
            Zone(changes),
            [int(changes[at : at + 7], 16) for at in range(10, len(changes), 10)],
        )
        around = [edge + step for edge in edges for step in (0, -1)]
        for minute in [*range(first, first + 21 * 366 * DAY, 2 * DAY + 7), *around]:
            ahead = datetime.fromtimestamp(60 * minute, UTC).astimezone(true).utcoffset()
            assert timedelta(minutes=zone.local(minute) - minute) == ahead, (name, minute)


def test_a_day_across_the_start_of_summer_time():
    wall, seen = wall_at("2027-03-27T11:00"), []
    for _ in range(24 * 60):
        now = wall.state.off_by(), wall.state.hushed_by()
        if not seen or seen[-1][1:] != now:
            seen.append((wall.wall.status()["time"], *now))
        leap(wall, 1)
    assert seen == [
        ("12:00", None, None),
        ("20:00", None, "quiet_hours"),
        ("22:30", "hours", "quiet_hours"),
        ("07:00", None, "quiet_hours"),
        ("09:00", None, None),
    ]
    assert wall.status()["time"] in ("13:00", "13:01")


def test_a_time_that_summer_skips_still_comes_and_one_that_autumn_repeats_comes_once():
    text = 'time_zone = "Europe/Berlin"\non_at = "07:00"\noff_at = "02:30"'
    spring = wall_at("2027-03-28T00:59", text)
    assert spring.status()["on"]
    leap(spring, 1)
    assert (spring.status()["time"], spring.status()["off_by"]) == ("03:00", "hours")
    autumn = wall_at("2027-10-31T00:45", text)
    leap(autumn, 20)
    assert (autumn.status()["time"], autumn.status()["on"]) == ("02:05", False)
    autumn.type("on")
    leap(autumn, 60)
    assert autumn.status()["on"]


def test_switching_by_hand_holds_until_the_next_of_the_hours():
    wall = wall_at("2027-01-10T22:00")
    wall.run(2)
    assert not wall.total_light()
    wall.press(0.1)
    leap(wall, 7 * 60)
    assert wall.total_light()
    wall.type("off")
    leap(wall, 58)
    assert wall.status()["off_by"] == "switch"
    leap(wall, 3)
    assert wall.status()["on"]


@pytest.mark.parametrize(
    ("hand", "back_at", "off_by"),
    [
        ("off", "2027-01-10T16:00", "switch"),
        ("off", "2027-01-11T16:00", None),
        ("brightness 0", "2027-01-11T16:00", None),
        ("on", "2027-01-10T23:00", "hours"),
    ],
)
def test_it_is_as_it_was_until_it_has_the_time_and_then_catches_up(hand, back_at, off_by):
    wall = wall_at("2027-01-10T15:00")
    wall.type("volume 9")
    wall.type(hand)
    wall = after_a_power_cut(wall, None)
    status = wall.status()
    assert (status["on"], status["time"], status["hushed_by"]) == (hand == "on", None, "no_time")
    wall.type(f"sync {back_at}:00Z")
    assert (wall.status()["off_by"], wall.status()["volume"]) == (off_by, 9)


def test_a_sleeping_wall_stays_dark_and_a_press_while_the_time_is_unknown_holds():
    wall = after_a_power_cut(wall_at("2027-01-10T23:00"), None)
    assert wall.status()["off_by"] == "hours" and not wall.total_light()
    wall.press(0.1, then=2)
    wall.type("end")
    wall.run(1)
    assert wall.total_light() and not wall.is_heard()
    wall.type("sync 2027-01-11T23:00:00Z")
    assert wall.status()["on"]


def test_a_press_in_quiet_hours_dims_and_brings_no_music():
    wall = wall_at("2027-01-10T20:00")
    wall.press(0.1, then=2)
    wall.type("end")
    wall.run(1)
    assert wall.status()["brightness"] == 46 and not wall.is_heard()


def test_hours_that_are_commanded_last_until_they_are_released():
    wall = wall_at("2027-01-10T20:00")
    wall.type("off_at 8:45")
    wall.type("quiet_hours none")
    wall = after_a_power_cut(wall, "2027-01-10T20:05")
    assert wall.status()["saved"] == {"off_at": "08:45", "quiet_hours": "none"}
    assert (wall.status()["off_by"], wall.status()["hushed_by"]) == ("hours", None)
    wall.type("off_at auto")
    assert wall.status()["on"] and wall.status()["clock"]["off_at"] == "22:30"


def test_a_time_set_by_hand_beats_a_computers_until_auto():
    wall = wall_at(None)
    assert "not known" in wall.type("time")
    assert "01:59 in Europe/Berlin" in wall.type("time 2027-03-28T00:59:00Z")
    for bad in ("2027-02-30T00:00:00Z", "2106-01-01T00:00:00Z", "2027-03-28T00:59:00", "12:00"):
        assert "error" in wall.type("time " + bad)
    wall.type("sync 2027-01-01T00:00:00Z")
    assert "01:59" in wall.type("time auto")
    for time in ("2027-01-01T00:00:00.5Z", "1970-01-01T00:00:00Z"):
        wall.type("sync " + time)
    assert wall.status()["time"] == "01:00"
    assert "set time_zone" in Virtual().type("on_at 07:00") and Virtual().status()["time"] is None


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ('on_at = "7:00"', "on_at", "07:00"),
        ("on_at = 07:00:00", "on_at", "07:00"),
        ('off_at = " 22.30 "', "off_at", "22:30"),
        ('off_at = "24:00"', "off_at", "00:00"),
        ('quiet_hours = "20:00 \u2013 9:00"', "quiet_hours", "20:00-09:00"),
        ("", "time_zone", "America/New_York"),
    ],
)
def test_hours_as_people_type_them(line, key, value):
    assert SettingsFile.parse('time_zone = "america/new york"\n' + line).values[key] == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('on_at = "07:00"', "needs a time zone"),
        ('time_zone = "Berlin"', "did you mean Europe/Berlin"),
        ('time_zone = "../../etc/passwd"', "no zone called"),
        ('time_zone = "UTC"\noff_at = "10:30 pm"', "24-hour clock"),
        ('time_zone = "UTC"\noff_at = 22', "in quotes"),
        ('time_zone = "UTC"\nquiet_hours = "20:00"', "20:00-09:00"),
        ('time_zone = "UTC"\non_at = "7:00"\noff_at = "07:00"', "the same time"),
        ('time_zone = "UTC"\non_at = "07:00"\nawake_hours = 6', "remove awake_hours"),
    ],
)
def test_a_mistake_is_named(text, words):
    with pytest.raises(InputError, match=words):
        SettingsFile.parse(text)


def test_a_film_has_its_music_whatever_the_hours():
    studio = Studio(SettingsFile.parse(HOURS).settings, 1, None, None, speaker := Speaker())
    studio.show.end("command")
    assert list(studio.play(100)) and speaker.playing and speaker.gain

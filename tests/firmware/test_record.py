"""What a power cut keeps."""

import pytest

from hexlife.settings import Settings
from hexlife.wall.stored import recalled
from support.virtual import Records, Virtual


def kept(wall):
    status = wall.status()
    return status["on"], status["brightness"], status["mute"]


def test_the_switch_the_levels_and_mute_come_back_and_the_rest_does_not():
    records = Records()
    wall = Virtual(records=records)
    wall.press(0.1)
    wall.press(1)
    for line in ("brightness 5", "mute off", "volume 3", "pause", "off"):
        wall.type(line)
    wall.run(5)
    assert len(records.written) == 1, "one write for the lot"

    wall = Virtual(records=records)
    assert wall.total_light() == 0, "dark from its first frame"
    assert kept(wall) == (False, 5, False), "the last choice, whoever made it"
    assert (wall.status()["volume"], wall.status()["paused"]) == (3, False)
    wall.type("on")
    wall.run(5)
    assert kept(Virtual(records=records)) == (True, 5, False)


def test_the_button_can_unmute_a_wall_whose_settings_mute_it():
    records = Records()
    Virtual(records=records, mute=True).press(1, then=5)
    assert kept(Virtual(records=records, mute=True)) == (True, 70, False)


def test_nothing_is_written_unless_the_choices_differ():
    records = Records()
    wall = Virtual(records=records, speed=100, game_minutes=0.1)
    for line in ("on", "off", "on", "palette ember", "brightness 9", "brightness auto"):
        wall.type(line)
    wall.run(30)
    assert records.written == [] and wall.scene.game > 2


def test_it_is_written_within_5_s_even_if_other_things_keep_changing():
    records = Records()
    wall = Virtual(records=records)
    wall.type("off")
    for _ in range(9):
        wall.type("watch")
        wall.type("volume 5")
        wall.run(0.45)
    assert len(records.written) == 1


@pytest.mark.parametrize("settings", [{}, {"chance": 0, "speed": 1000}], ids=["once", "endless"])
def test_it_is_never_written_while_a_track_plays(settings):
    records = Records()
    wall = Virtual(records=records, track_seconds=20, **settings)
    wall.speaker.keep_time_by(wall.clock)
    wall.type("end")
    wall.press(1)
    while not records.written:
        assert wall.clock.now < 22_000
        wall.tick()
    assert wall.clock.now > 20_000 and not wall.speaker.playing


def test_new_settings_start_afresh_and_the_old_ones_do_not_bring_the_record_back():
    records = Records()
    wall = Virtual(records=records)
    wall.type("off")
    wall.run(5)
    wall = Virtual(records=records, brightness=30)
    assert kept(wall) == (True, 30, False)
    wall.run(5)
    assert kept(Virtual(records=records)) == (True, 70, False)


def test_safe_settings_leave_a_wall_off():
    records = Records()
    wall = Virtual(records=records, brightness=30)
    wall.type("off")
    wall.run(5)
    assert recalled(Settings(), records).off_by() == "switch"


def test_any_damage_means_the_owners_settings_muted():
    records = Records()
    wall = Virtual(records=records)
    wall.press(0.1)
    wall.type("off")
    wall.run(5)
    [good] = records.written
    flipped = [(int.from_bytes(good) ^ 1 << bit).to_bytes(8) for bit in range(64)]
    for bad in [*flipped, *(good[:length] for length in range(8)), good + b"\0", bytes(8)]:
        state = recalled(wall.state.installed, Records(bad))
        assert (state.on, state.brightness, state.mute) == (True, 70, True)

    records = Records(flipped[0])
    wall = Virtual(records=records)
    assert wall.status()["note_codes"] == ["record_damaged"]
    wall.run(5)
    wall = Virtual(records=records)
    assert (kept(wall), wall.status()["notes"]) == ((True, 70, True), [])


def test_a_full_store_is_reported_and_tried_again_at_the_next_change():
    class Full(Records):
        is_full, tries = True, 0

        def write(self, name, data):
            self.tries += 1
            if self.is_full:
                raise OSError(28)
            super().write(name, data)

    records = Full()
    wall = Virtual(records=records)
    wall.type("off")
    wall.run(20)
    assert (records.tries, wall.status()["note_codes"]) == (1, ["record_unwritten"])
    records.is_full = False
    wall.type("on")
    wall.run(5)
    assert (len(records.written), wall.status()["notes"]) == (1, [])


def test_a_script_that_sets_the_brightness_all_day_wears_little_and_cannot_hold_up_off():
    records = Records()
    wall = Virtual(records=records, frame_ms=1000, shape="hex:1", rule="B/S0123456", speed=0.01)
    for second in range(0, 24 * 3600, 20):
        wall.type(f"brightness {1 + second % 97}")
        wall.clock.sleep(18_000)
    assert 96 <= len(records.written) <= 32 + 96 + 10
    wall.type("off")
    wall.run(5)
    assert recalled(wall.state.installed, records).off_by() == "switch"


def test_the_status_says_whether_a_target_remembers():
    assert [Virtual(records=r).status()["remembers"] for r in (None, Records())] == [False, True]

"""A folder of tracks, and the gap between music."""

from itertools import pairwise

import pytest

from hexlife.scene import ENDING, LIVING
from hexlife.sound.playlist import MOST_FILES, MOST_TRACKS
from hexlife_host.simulator.clocks import VirtualTime
from support.virtual import Store, Virtual, silence


def tracks(count):
    """Each is told from the others by its length: 10 ms, 20 ms and so on."""
    return {f"{number}.wav": silence(number / 100) for number in range(1, count + 1)}


def wall_with(music, track=None):
    wall = Virtual()
    wall.devices.stores[0] = Store(track, music)
    return wall


def played(wall, endings):
    wall.speaker.lengths.clear()
    for _ in range(endings):
        wall.wall.sound.start()
    return [milliseconds // 10 for milliseconds in wall.speaker.lengths]


def findings(wall):
    return [(code, text) for _, code, text in wall.status()["sound_findings"]]


def slow_down(wall, milliseconds):
    """Opening a file then takes that long."""
    store = wall.devices.stores[0]
    quickly = store.open
    store.open = lambda name: (wall.clock.sleep(milliseconds), quickly(name))[1]


@pytest.mark.parametrize("count", [2, 3, 7])
def test_every_track_plays_once_a_round_and_never_twice_running(count):
    order = played(wall_with(tracks(count)), 60 * count)
    rounds = {tuple(order[start : start + count]) for start in range(0, len(order), count)}
    assert all(sorted(each) == [*range(1, count + 1)] for each in rounds)
    assert all(earlier != later for earlier, later in pairwise(order))
    assert len(rounds) > 1 or count == 2


def test_ending_wav_is_one_of_the_tracks():
    wall = wall_with(tracks(2), silence(0.09))
    assert sorted(played(wall, 3)) == [1, 2, 9]
    assert wall.status()["track"] == "flash" and "one of 3 tracks" in wall.status()["sound"]


def test_other_files_are_ignored_and_one_track_repeats():
    others = dict.fromkeys(["._A.WAV", ".DS_Store", "cover.jpg", "a.mp3", "b.wav.new"], b"?")
    wall = wall_with(others | {"A.WAV": silence(0.5)})
    assert played(wall, 3) == [50] * 3
    assert wall.status()["sound"] == "flash: 'A.WAV', 0.5 s, 8000 Hz mono"


def test_a_folder_with_no_wav_leaves_ending_wav_as_it_was_or_is_mentioned():
    wall = wall_with({"a.mp3": b"ID3"}, silence(3))
    assert "sound: flash: 3.0 s, 8000 Hz mono" in wall.type("check")
    wall.devices.stores[0].track = None
    assert "silent; flash: no ending.wav, and no WAV file in music/" in wall.type("check")
    assert wall.status()["track"] is None


def test_a_bad_track_is_named_until_it_is_put_right():
    music = tracks(3) | {"bad.wav": silence(0.04)[:-9]}
    wall = wall_with(music)
    wall.type("check")
    fault = ("bad_file", "'bad.wav' is cut short (`hexlife sound` converts it)")
    assert findings(wall) == [("playable", "3 tracks"), fault]
    assert sorted(played(wall, 6)) == [1, 1, 2, 2, 3, 3] and fault in findings(wall)
    music["bad.wav"] = silence(0.04)
    assert played(wall, 1) == [4] and fault not in findings(wall)


def test_with_only_bad_tracks_the_next_store_plays():
    wall = Virtual()
    card = Store(None, {f"{number}.wav": b"ID3" for number in range(9)})
    card.name = "card"
    wall.devices.stores.insert(0, card)
    assert played(wall, 1) == [300] and wall.status()["track"] == "flash"
    assert [code for code, _ in findings(wall)] == ["playable"] + ["bad_file"] * 4
    assert findings(wall)[-1][1] == "6 more in music/ cannot be played"


def test_many_bad_tracks_on_a_slow_card_neither_hold_up_the_light_nor_hide_a_good_one():
    wall = wall_with({f"bad{number}.wav": b"ID3" for number in range(80)} | tracks(1))
    slow_down(wall, 50)
    for _ in range(12):
        started = wall.clock.now
        played(wall, 1)
        assert wall.clock.now - started <= 450
    assert played(wall, 20) == [1] * 20


def test_each_check_gets_further_and_uses_up_no_turn():
    wall = wall_with(tracks(12))
    slow_down(wall, 50)
    assert "12 tracks (5 not yet checked)" in wall.type("check")
    first = played(wall, 6)
    wall.tick()
    assert "sound: flash: 12 tracks\r" in wall.type("check")
    assert sorted(first + played(wall, 6)) == [*range(1, 13)]


def test_tracks_that_are_added_or_removed_are_noticed_in_mid_round():
    music = tracks(4)
    wall = wall_with(music)
    first = played(wall, 2)
    gone, stays = {1, 2, 3, 4} - set(first)
    music["new.wav"] = silence(0.09)
    del music[f"{gone}.wav"]
    assert sorted(played(wall, 2)) == [stays, 9]


@pytest.mark.parametrize(("count", "others"), [(MOST_TRACKS, 0), (1, MOST_FILES - 1)])
def test_the_limits_are_told_only_when_they_are_passed(count, others):
    music = tracks(count) | {f"{number}.mp3": b"" for number in range(others)}
    wall = wall_with(music)
    assert "too full" not in wall.type("check")
    music["one more.wav"] = silence(2)
    assert set(played(wall, count + 1)) == set(range(1, count + 1))
    assert findings(wall)[-1][0] == "too_many"


def ending(wall):
    """Whether it had music, and how long its light lasted."""
    before = wall.speaker.plays
    wall.show.end("loop")
    span = wall.scene.span
    wall.until(lambda: wall.scene.phase == LIVING)
    return wall.speaker.plays > before, round(span / 1000)


@pytest.mark.parametrize("settings", [{"chance": 0}, {"speed": 1000, "rule": "B/S"}], ids=str)
def test_games_that_end_at_once_have_music_only_after_each_gap(settings):
    back_to_back = Virtual(frame_ms=50, **settings)
    back_to_back.run(30)
    assert back_to_back.speaker.plays >= 10

    wall, starts = Virtual(frame_ms=50, music_gap_minutes=0.5, **settings), []
    for count in range(1, 4):
        wall.until(lambda count=count: wall.speaker.plays == count)
        starts.append(wall.clock.now / 1000)
    assert all(3 + 30 <= later - earlier <= 3 + 30 + 11.1 for earlier, later in pairwise(starts))


def test_an_ending_in_the_gap_is_whole_and_lets_the_last_track_ring_on():
    wall = Virtual(music_gap_minutes=1, silent_ending_seconds=7)
    wall.type("pause")
    assert ending(wall) == (True, 2)
    wall.show.end("loop")
    assert wall.scene.phase == ENDING and wall.speaker.playing
    assert wall.until(lambda: wall.scene.phase == LIVING) == pytest.approx(7, abs=0.2)
    assert ending(wall) == (False, 7)
    assert wall.status()["track"] == "flash"
    assert [code for code, _ in findings(wall)] == ["playable", "gap"]
    assert wall.status()["sound"].count("music_gap_minutes") == 1
    wall.clock.sleep(48_000)  # the silent endings did not start the gap again
    assert ending(wall) == (True, 2) and "gap" not in wall.status()["sound"]


@pytest.mark.parametrize("line", ["end", "skip"])
def test_an_ending_that_is_asked_for_has_its_music_within_the_gap(line):
    wall = Virtual(music_gap_minutes=5)
    assert ending(wall)[0]
    wall.run(2)
    wall.type(line)
    wall.until(lambda: wall.scene.phase == ENDING, 30)
    assert wall.speaker.plays == 2 and wall.is_heard()


@pytest.mark.parametrize(("quiet", "loud"), [("mute on", "mute off"), ("volume 0", "volume 50")])
def test_only_music_that_was_heard_starts_the_gap(quiet, loud):
    wall = Virtual(music_gap_minutes=5, overlap_seconds=0)
    for line in ("pause", "check", "tone", quiet):
        wall.type(line)
    assert ending(wall)[0]
    wall.run(0.5)
    wall.show.end("loop")
    assert wall.speaker.plays == 3
    wall.type(loud)  # in mid-track
    wall.until(lambda: wall.scene.phase == LIVING)
    assert not ending(wall)[0]


class WrappingTime(VirtualTime):
    def ticks(self):
        return self.now % (1 << 29)


def test_the_gap_holds_across_the_clocks_wrap_and_does_not_come_round_again():
    wall = Virtual(clock=WrappingTime((1 << 29) - 5000), music_gap_minutes=1)
    wall.type("pause")
    assert ending(wall)[0]
    wall.run(5)
    assert not ending(wall)[0]
    for _ in range(64):
        wall.clock.sleep(1 << 23)
        wall.tick()
    assert ending(wall)[0]

"""The ending is heard once: in one tab, or on the sculpture."""

import pytest
from playwright.sync_api import expect

from hexlife import Shape
from hexlife.scene import ENDING, LIVING, Scene
from hexlife_host.viewers.browser.track_clock import TrackClock
from support.boards import track
from support.browser import LISTEN, heard, stage_reaches
from support.waiting import until

# Playwright counts as a user from the start, so the autoplay rule is put back by hand.
AUTOPLAY_RULE = """
window.AudioContext = class extends AudioContext {
  constructor() { super(); this.suspend(); }
};
"""


def test_the_track_follows_volume_and_mute_and_an_edit_stops_it(simulate, long_track):
    viewer = simulate("--track", long_track, "--speed", 0.01, script=LISTEN)
    viewer.press("e")
    until(lambda: heard(viewer)["loudest"] > 0.15)
    [playing] = heard(viewer)["tracks"]
    assert playing["seconds"] == pytest.approx(120, abs=0.1)
    viewer.press("m")
    until(lambda: heard(viewer)["gain"] < 0.001)
    viewer.press("m", "v", "v")
    until(lambda: heard(viewer)["gain"] == pytest.approx(0.25, abs=0.001))
    viewer.press("c")
    until(lambda: heard(viewer)["tracks"][0]["stopped"])
    assert len(heard(viewer)["tracks"]) == 1


def test_one_tab_plays_and_a_late_one_joins_in_mid_track(start, visit, long_track):
    running = start("sim", "--web", "--track", long_track, "--speed", 0.01)
    first = visit(running, LISTEN, (320, 300)).wait_for_board()
    first.press("e")
    until(lambda: heard(first)["tracks"])
    second = visit(running, LISTEN + AUTOPLAY_RULE, (320, 300))
    expect(second["allow-sound"]).to_be_visible()
    assert not heard(second)["tracks"]
    second["allow-sound"].click()
    [late] = until(lambda: heard(second)["tracks"])
    until(lambda: heard(first)["tracks"][0]["stopped"])
    [early] = heard(first)["tracks"]
    assert late["offset"] > early["offset"]
    assert late["at"] - late["offset"] == pytest.approx(early["at"] - early["offset"], abs=2)
    expect(second["allow-sound"]).to_be_hidden()


def test_each_track_of_a_folder_is_heard_and_off_is_silent(simulate, tmp_path):
    (tmp_path / "music").mkdir()
    for seconds in (100, 110):
        (tmp_path / "music" / f"{seconds}.wav").write_bytes(track(seconds))
    viewer = simulate("--track", "music", "--speed", 0.01, script=LISTEN)
    for count in (1, 2):
        viewer.press("r")
        expect(viewer["end"]).to_be_enabled()
        viewer.press("e")
        until(lambda count=count: viewer.page.evaluate("sound.tracks.length") == count)
    assert sorted(round(each["seconds"]) for each in heard(viewer)["tracks"]) == [100, 110]
    viewer.press("0")
    until(lambda: heard(viewer)["tracks"][1]["stopped"])


def test_an_ending_within_the_gap_has_music_only_if_it_was_asked_for(staged):
    stage, started = staged("music_gap_minutes = 60"), []
    for _ in range(2):
        stage.obey(["randomize"])
        stage.obey(["end"])
        started.append(stage.state()["trackStarted"])
    assert started[0] < started[1]
    for line in ("randomize", "clear", "speed 100", "play"):
        stage.obey(line.split())
    assert stage_reaches(stage, lambda now: now["ending"])["trackStarted"] is None


@pytest.mark.parametrize(
    ("game", "now", "started"),
    [(2, 109.0, 100.0), (2, 104.0, None), (1, 109.0, None)],
    ids=["the next game", "a new random game", "an edit"],
)
def test_only_an_ending_that_ran_its_course_rings_on(game, now, started):
    clock, scene = TrackClock(), Scene(Shape())
    scene.game, scene.phase, scene.age, scene.span = 1, ENDING, 2000, 9000
    clock.see(scene, 102.0)
    clock.see(scene, 102.5)
    assert clock.started == 100.0
    scene.game, scene.phase = game, LIVING
    clock.see(scene, now)
    assert clock.started == started

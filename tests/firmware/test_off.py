"""Off and on, a viewer's pause, and the ending of a dimmed wall."""

import pytest

from hexlife.scene import ENDING, LIVING
from support.virtual import SHORT_GAME, Virtual


def test_off_shows_in_the_status_at_once_and_fades_to_dark_and_silence():
    wall = Virtual(track_seconds=10)
    wall.type("end")
    wall.run(5)
    assert wall.is_heard() and wall.total_light()
    started = wall.clock.now
    wall.type("off")
    assert (wall.status()["on"], wall.status()["off_by"]) == (False, "switch")
    levels, gains = [], []
    while wall.clock.now - started < 1100:
        wall.tick()
        levels.append(wall.scene.brightness)
        gains.append(wall.speaker.gain)
    assert levels == sorted(levels, reverse=True) and len(set(levels)) > 30
    assert gains == sorted(gains, reverse=True) and len(set(gains)) > 10
    assert (wall.total_light(), wall.speaker.playing) == (0, False)


@pytest.mark.parametrize(
    "line",
    [
        *("end", "step", "skip", "hold", "randomize"),
        *("brightness 100", "mute off", "volume 100", "tone", "led 3"),
    ],
)
def test_nothing_but_on_brings_light_or_sound(line):
    wall = Virtual()
    wall.type("led 5")
    wall.type("off")
    wall.run(1.1)
    answer = wall.type(line)
    assert ("the wall is off" in answer) == (
        line in ("end", "step", "skip", "hold", "tone", "led 3")
    )
    for _ in range(150):
        wall.run(0.1)
        assert (wall.total_light(), wall.speaker.plays) == (0, 0)


def test_the_game_waits_and_on_brings_everything_back():
    wall = Virtual(SHORT_GAME, brightness=55)
    wall.run(3.5)
    wall.type("off")
    generation = wall.scene.generation
    wall.run(60)
    assert (wall.scene.generation, wall.scene.phase) == (generation, LIVING)
    wall.type("on")
    assert wall.status()["on"]
    assert wall.until(lambda: wall.scene.brightness == 55) <= 1
    wall.until(lambda: wall.scene.phase == ENDING, 30)
    assert wall.is_heard()


@pytest.mark.parametrize(("line", "brightness"), [("on", 70), ("brightness 30", 30)])
def test_brightness_zero_is_off(line, brightness):
    wall = Virtual(track_seconds=10)
    wall.type("end")
    wall.type("brightness 0")
    wall.run(1.1)
    assert (wall.total_light(), wall.speaker.playing) == (0, False)
    wall.run(600)
    assert (wall.speaker.plays, wall.scene.game, wall.scene.generation) == (1, 2, 0)
    assert (wall.status()["on"], wall.status()["off_by"]) == (False, "brightness")
    assert "dark, since its brightness is 0" in wall.type("text\rstatus")
    wall.type(line)
    wall.run(2.1)
    assert (wall.scene.brightness, wall.scene.generation) == (brightness, 2)


def test_a_viewer_is_sent_the_fade():
    wall = Virtual(speed=0.01)
    wall.type("watch")
    wall.type("off")
    wall.run(1.2)
    levels = [scene.brightness for scene in wall.scenes()]
    assert len(levels) > 20 and levels[-1] == 0


@pytest.mark.parametrize("goes", ["text", None])
@pytest.mark.parametrize("edit", ["clear", "set 30"])
def test_a_viewers_pause_ends_when_it_has_gone(edit, goes):
    wall = Virtual()
    for line in ("watch", "hold", edit):
        wall.type(line)
    for _ in range(10):
        wall.run(3)
        assert wall.status()["paused"] and wall.status()["held"]
    if goes:
        wall.type(goes)
    assert wall.until(lambda: not wall.state.paused) <= (0 if goes else 10)
    wall.until(lambda: wall.scene.game > 1 or wall.scene.generation > 3, 30)


@pytest.mark.parametrize(
    "lines", [["pause"], ["clear"], ["pause", "hold"], ["hold", "pause"], ["hold", "step"]]
)
def test_a_pause_that_was_asked_for_holds(lines):
    wall = Virtual()
    for line in ("watch", *lines, "text"):
        wall.type(line)
    wall.run(30)
    assert (wall.status()["paused"], wall.status()["held"]) == (True, False)


def game_and_ending(wall):
    """The game's usual light, the ending's brightest, and the ending's gain."""
    living, ending = [], []
    for _ in range(200):
        wall.run(0.1)
        living.append(wall.total_light())
    wall.type("end")
    gain = wall.speaker.gain
    wall.run(1)  # the last generation finishes its fade
    while wall.scene.phase == ENDING:
        wall.tick()
        ending.append(wall.total_light())
    return sum(living) / len(living), max(ending), gain


@pytest.mark.parametrize("palette", ["spectrum", "ember"])
@pytest.mark.parametrize("presses", [1, 3])
def test_a_dimmed_wall_has_a_gentle_ending(presses, palette):
    walls = [Virtual(track_seconds=10, palette=palette) for _ in range(2)]
    for _ in range(presses):
        walls[1].press(0.1)
    (game, ending, gain), (dim_game, dim_ending, dim_gain) = map(game_and_ending, walls)
    assert ending > 2 * game
    assert 0.8 * dim_game < dim_ending < 0.6 * dim_game * ending / game
    assert gain / 4 < dim_gain < 0.75 * gain
    assert [wall.status()["dimmed"] for wall in walls] == [False, True]


def test_one_brightness_gives_one_light_and_loudness_whoever_chose_it():
    by_button, by_link, by_both = (Virtual(track_seconds=10) for _ in range(3))
    by_button.press(0.1)
    by_both.press(0.1, 1.5, 0.1)
    for wall in by_link, by_both:
        wall.type("brightness 46")
    for wall in by_button, by_link, by_both:
        wall.type("randomize 7")
    results = [game_and_ending(wall) for wall in (by_button, by_link, by_both)]
    assert [result[1:] for result in results] == 3 * [pytest.approx(results[0][1:], rel=0.01)]


def test_a_viewer_that_leaves_never_leaves_the_wall_dark():
    wall = Virtual()
    for line in ("watch", "pause", "hold", "clear", "text"):
        wall.type(line)
    wall.until(lambda: any(wall.scene.board), 30)


def test_a_pause_puts_an_ending_off_and_does_not_run_on_into_a_game_with_no_seed():
    wall = Virtual()
    for line in ("watch", "end", "pause", "text"):
        wall.type(line)
    wall.run(30)
    assert (wall.scene.game, wall.scene.phase, wall.speaker.playing) == (1, LIVING, False)
    assert wall.total_light()
    wall.type("play")
    assert wall.scene.phase == ENDING and wall.is_heard()

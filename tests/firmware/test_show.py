import pytest

from hexlife import format_board, population, random_board
from hexlife.scene import ENDING, LIVING
from hexlife_host.simulator.clocks import VirtualTime
from support.virtual import SHORT_GAME, SHORT_SEED, Virtual

LONG_SEED = 141806


class WrappingTime(VirtualTime):
    def __init__(self, period):
        super().__init__(period - 4000)
        self.period = period

    def ticks(self):
        return self.now % self.period


def test_a_game_lives_ends_once_and_the_next_begins_before_the_track_is_over():
    wall = Virtual(SHORT_GAME, track_seconds=7, overlap_seconds=2)
    assert wall.until(lambda: wall.scene.phase == ENDING) == pytest.approx(26, abs=0.03)
    assert (wall.scene.generation, wall.status()["period"]) == (26, 1)
    hue = wall.scene.hue
    assert wall.until(lambda: wall.scene.game == 2) == pytest.approx(5, abs=0.08)
    assert (wall.scene.phase, wall.scene.generation) == (LIVING, 0)
    assert (wall.speaker.plays, wall.speaker.playing) == (1, True)
    assert 90 < (wall.scene.hue - hue) % 360 < 270
    assert wall.scene.board == random_board(wall.scene.shape, wall.status()["seed"])


@pytest.mark.parametrize(
    ("values", "seconds"),
    [
        ({"track_seconds": None}, 10),
        ({"track_seconds": None, "silent_ending_seconds": 4}, 4),
        ({"speed": 100}, 2),
        ({"mute": True}, 2),
        ({"overlap_seconds": 60}, 0.5),
    ],
)
def test_how_long_an_ending_lasts(values, seconds):
    wall = Virtual("0", **values)
    wall.until(lambda: wall.scene.phase == ENDING)
    assert wall.until(lambda: wall.scene.game == 2) == pytest.approx(seconds, abs=0.03)


@pytest.mark.parametrize("frame_ms", [3, 16, 70, 250])
@pytest.mark.parametrize("speed", [0.3, 1, 37])
def test_generations_keep_time_at_any_frame_rate(frame_ms, speed):
    wall = Virtual(seed=LONG_SEED, frame_ms=frame_ms, speed=speed)
    wall.run(21)
    wall.loop.frame()
    assert wall.scene.generation == int(wall.clock.now * round(speed * 1000) / 1e6)


@pytest.mark.parametrize("period", [2**29, 2**30])
def test_ticks_may_wrap(period):
    wall = Virtual(SHORT_GAME, clock=WrappingTime(period), speed=5)
    assert wall.until(lambda: wall.scene.phase == ENDING) == pytest.approx(5.2, abs=0.03)


@pytest.mark.parametrize(("lit_ms", "seconds"), [(0, 1), (200, 0.6), (600, 0), (9000, 0)])
def test_the_time_that_power_up_showed_the_first_board_counts(lit_ms, seconds):
    wall = Virtual(seed=LONG_SEED)
    wall.devices.lit_at = wall.clock.now - lit_ms
    wall.loop.wake()
    assert wall.until(lambda: wall.scene.generation) == pytest.approx(seconds, abs=0.021)
    assert wall.until(lambda: wall.scene.generation == 2) == pytest.approx(1, abs=0.021)


def test_a_long_stall_is_not_made_up_in_a_rush():
    wall = Virtual(seed=LONG_SEED)
    wall.clock.now += 3_600_000
    wall.run(0.5)
    assert wall.scene.generation == 1


@pytest.mark.parametrize(
    ("line", "pauses"),
    [("clear", True), ("set 0", True), ("load ff", False), ("rule b2/s34", False)],
)
def test_a_change_starts_again_and_cancels_the_ending(line, pauses):
    wall = Virtual(SHORT_GAME, speed=100)
    wall.until(lambda: wall.scene.phase == ENDING)
    wall.type("speed 1")
    assert "ok" in wall.type(line)
    assert (wall.scene.phase, wall.scene.generation, wall.speaker.playing) == (LIVING, 0, False)
    wall.run(1.1)
    assert wall.scene.generation == (0 if pauses else 1)
    assert wall.status()["seed"] is None


def test_drawing_pausing_and_stepping():
    wall = Virtual()
    for line in ("clear", "set 30 on", "set 31", "set 0 1", "set 0 off"):
        wall.type(line)
    wall.run(30)
    assert format_board(wall.scene.board, wall.scene.shape) == "00000000c0000000"
    wall.type("step")
    wall.run(3)
    assert (wall.scene.generation, population(wall.scene.board)) == (1, 2)
    wall.type("play")
    wall.until(lambda: wall.scene.phase == ENDING, 2)
    assert wall.status()["period"] == 2


def test_a_seed_replays():
    wall = Virtual()
    assert "seed 19444" in wall.type(f"randomize {SHORT_SEED} 0.5")
    wall.until(lambda: wall.scene.phase == ENDING)
    assert (wall.scene.game, wall.scene.generation) == (2, 21)


def test_end_now_plays_the_track_once():
    wall = Virtual(seed=LONG_SEED)
    wall.type("end")
    assert "already ending" in wall.type("end")
    status = wall.status()
    assert (wall.speaker.plays, status["ended_by"], status["period"]) == (1, "command", None)


def test_the_longest_game_is_a_timeout_and_not_a_loop():
    wall = Virtual(seed=LONG_SEED, longest_game_minutes=0.5)
    wall.run(1)
    assert "times out in 0:00:28" in wall.type("status")
    wall.until(lambda: wall.scene.phase == ENDING, 30)
    status = wall.status()
    assert (wall.scene.generation, status["ended_by"], status["period"]) == (30, "timeout", None)

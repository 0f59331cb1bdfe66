import pytest

from hexlife import Game, random_board
from hexlife.scene import ENDING, LIVING
from hexlife.show import looking_ahead
from hexlife_host.simulator.clocks import VirtualTime
from support.lockstep import Lockstep
from support.spare_time import PICO_LOOKS, games_played
from support.virtual import SHORT_GAME, Virtual


class BusyTime(VirtualTime):
    """Looking ahead costs time, as on a slow chip: about 400 generations a second."""

    def ticks(self):
        self.now += 1
        return self.now


def natural_ending(wall):
    status, shape = wall.status(), wall.scene.shape
    game = Game(shape, wall.show.game.rule, random_board(shape, status["seed"], status["chance"]))
    while not game.advance():
        pass
    return game.generation, game.period


def play_out(wall):
    """Seconds from the next game's start to its ending, which must be the one that its seed has."""
    number = wall.scene.game
    wall.until(lambda: wall.scene.game > number)
    seconds = wall.until(lambda: wall.scene.phase == ENDING, 4000)
    assert (wall.scene.generation, wall.show.game.period) == natural_ending(wall)
    Lockstep().check(wall.scene, wall.status())
    return seconds


@pytest.mark.parametrize(("minutes", "speed"), [(0.5, 1), (3, 1), (1, 20), (2, 0.5)])
def test_games_end_on_schedule_where_their_seeds_say(minutes, speed):
    wall = Virtual(SHORT_GAME, frame_ms=50, game_minutes=minutes, speed=speed)
    assert wall.until(lambda: wall.scene.phase == ENDING) == pytest.approx(26 / speed, abs=0.11)
    for _ in range(4):
        assert play_out(wall) == pytest.approx(60 * minutes, rel=0.01)
        assert wall.status()["notes"] == []


def test_the_stopgap_is_sown_in_spare_time_and_is_the_same_game(monkeypatch):
    show = Virtual(game_minutes=600, symmetry="mirror").show
    search = show.schedule.search()
    on_the_spot, seed = search.stopgap(show.latest_seed)
    for _ in range(100):
        search.work()
    monkeypatch.setattr("hexlife.show.looking_ahead.first_board", None)
    sown, same_seed = search.stopgap(show.latest_seed)
    assert (sown.board, same_seed) == (on_the_spot.board, seed) and any(sown.board)


def test_a_game_that_starts_before_the_search_is_done_still_ends_on_time():
    wall = Virtual(
        "0", 5, clock=BusyTime(), track_seconds=0.1, speed=10, game_minutes=2, frame_ms=20
    )
    wall.until(lambda: wall.scene.game == 2)
    assert "no game was ready" in wall.show.schedule_note
    assert wall.until(lambda: wall.scene.phase == ENDING) == pytest.approx(120, rel=0.05)
    assert (wall.scene.generation, wall.show.game.period) == natural_ending(wall)
    assert wall.scene.generation > 1300


def test_when_no_game_is_long_enough_the_longest_is_taken_and_it_says_so():
    wall = Virtual("0", frame_ms=100, rule="B3/S23", game_minutes=600)
    wall.until(lambda: wall.scene.game == 2)
    assert wall.scene.generation == 0
    assert "no game found was long enough" in wall.type("status")
    longest = wall.status()["ends"]
    assert longest == natural_ending(wall)[0]
    others = [Virtual(seed=seed, rule="B3/S23") for seed in range(10)]
    assert longest >= sorted(natural_ending(other)[0] for other in others)[-2]


def test_a_change_of_speed_is_planned_for():
    wall = Virtual(SHORT_GAME, frame_ms=50, game_minutes=1)
    wall.run(1)
    wall.type("speed 4")
    assert play_out(wall) == pytest.approx(60, rel=0.01)


def test_status_foretells_the_ending_and_skip_goes_to_just_before_it():
    wall = Virtual(seed=2347)
    wall.run(0.5)
    ends, period = natural_ending(wall)
    wall.type("text")
    assert f"at generation {ends}" in wall.type("status")
    assert wall.status()["seconds_left"] == ends
    wall.type("skip")
    assert (wall.scene.generation, wall.scene.phase) == (ends - 5, LIVING)
    assert wall.until(lambda: wall.scene.phase == ENDING) == pytest.approx(5, abs=0.05)
    assert (wall.scene.generation, wall.status()["period"]) == (ends, period)


def test_an_edit_cancels_a_skip_that_is_under_way():
    wall = Virtual(seed=2347, clock=BusyTime())
    wall.type("skip")
    wall.type("set 0")
    wall.run(120)
    assert wall.scene.generation == 0


def test_a_game_with_no_ending_in_sight():
    wall = Virtual(rule="B24/S0135")
    wall.run(0.1)
    assert "no ending in sight" in wall.type("status")
    assert "use `end`" in wall.type("skip")


@pytest.mark.parametrize("game_minutes", [0, 1])
def test_a_slow_look_ahead_keeps_out_of_fades_and_endings(game_minutes):
    wall = Virtual(game_minutes=game_minutes)
    moments = []

    def look_slowly():
        moments.append((wall.scene.phase, wall.scene.age < wall.scene.span))
        wall.clock.sleep(60)
        return True

    wall.show.look_ahead = look_slowly
    wall.run(5)
    wall.type("end")
    wall.run(5)
    assert set(moments[1:]) == {("living", False), ("living", bool(game_minutes))}


def test_a_schedule_that_cannot_be_kept_says_so(monkeypatch):
    monkeypatch.setattr(looking_ahead, "HORIZON", 20)
    monkeypatch.setattr(looking_ahead, "MOST_CANDIDATES", 1)
    wall = Virtual(game_minutes=0.1)
    wall.type("end")
    wall.until(lambda: wall.scene.game == 2 and not wall.show.forecast.looking)
    assert "no ending is in sight" in wall.status()["notes"][0]


@pytest.mark.parametrize(
    "values",
    [{}, {"symmetry": "mirror"}, {"symmetry": "mirror", "show_loop": True}, {"shape": "cube:8"}],
    ids=str,
)
def test_a_dozen_games_keep_their_schedule_with_a_picos_spare_time(values):
    for game in games_played(12, PICO_LOOKS, game_minutes=15, **values):
        assert (game.seconds, game.note) == (pytest.approx(900, rel=0.05), "")


def test_a_search_outlasts_short_games_and_says_that_it_goes_on():
    rare = {"shape": "grid:16x16", "wrap": True, "game_minutes": 10}
    played = games_played(4, 60, seed=5, **rare)
    notes = [game.note for game in played if game.seconds < 570]
    assert notes and all("search for a long enough game goes on" in note for note in notes)
    assert any(game.seconds == pytest.approx(600, abs=1) for game in played)


def test_a_change_of_palette_does_not_throw_the_next_game_away():
    wall = Virtual(game_minutes=1)
    wall.run(1)
    search = wall.show.schedule.search()
    wall.type("palette ember")
    wall.show.plan_next()
    assert wall.show.schedule.search() is search

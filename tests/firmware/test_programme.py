"""A programme, from the owner's file to the games on the wall."""

from collections import Counter

import pytest

from hexlife import Shape, format_board, parse_board, random_board
from hexlife.scene import ENDING
from hexlife_host.patterns import library, parse_pattern
from hexlife_host.settings.file import SettingsFile
from support.spare_time import PICO_LOOKS, games_played
from support.virtual import Virtual

THREE = """
speed = 2
palette = "ocean"
[[games]]
symmetry = "mirror"
rule = "B2/S34"
speed = 5
[[games]]
pattern = "crawler"
palette = "ember"
[[games]]
seed = 7
chance = 0.3
"""
TERMS = ("playing", "symmetry", "rule", "speed", "palette", "chance")


def wall_with(text, **more):
    return Virtual(track_seconds=1, **SettingsFile.parse(text).values, **more)


def next_game(wall):
    number = wall.scene.game
    wall.type("end")
    wall.until(lambda: wall.scene.game > number)
    return wall.status()


def terms(status):
    return tuple(status[key] for key in TERMS)


def test_games_take_turns_each_on_its_own_terms_and_otherwise_the_settings():
    wall = wall_with(THREE)
    statuses = [wall.status(), *(next_game(wall) for _ in range(6))]
    assert [terms(status) for status in statuses[:6]] == 2 * [
        (1, "mirror", "B2/S34", 5, "ocean", 0.5),
        (2, "none", "B245/S3", 2, "ember", 0.5),
        (3, "none", "B23/S23", 2, "ocean", 0.3),
    ]
    shape = wall.scene.shape
    first, crawler, seeded = (parse_board(status["first"], shape) for status in statuses[:3])
    assert first == random_board(shape, statuses[0]["seed"], 0.5, "mirror")
    assert (crawler, statuses[1]["seed"]) == (
        parse_pattern(library()["crawler"].text, "hex:4").board,
        None,
    )
    assert (seeded, statuses[2]["seed"]) == (random_board(shape, 7, 0.3), 7)
    assert len({status["seed"] for status in statuses[::3]}) == 3, "a fixed seed fixes no other"


def test_the_wall_really_plays_a_games_rule_at_its_speed():
    wall = wall_with(THREE)
    next_game(wall)
    start = wall.show.game.copy()
    wall.run(2)
    assert wall.scene.generation - start.generation == 4
    assert (str(wall.show.game.rule), wall.scene.palette) == ("B245/S3", "ember")


def test_weights_choose_in_proportion_and_a_game_without_one_counts_once():
    wall = wall_with("[[games]]\nweight = 6\n[[games]]\n[[games]]\nweight = 3")
    places = Counter()
    for _ in range(1000):
        wall.show.randomize(None, None)
        places[wall.show.playing] += 1
    assert [places[place] for place in (1, 2, 3)] == pytest.approx([600, 100, 300], abs=45)


def test_what_is_chosen_over_the_link_beats_the_programme_even_after_a_crash():
    wall = wall_with(THREE)
    for line in ("speed 3", "palette forest", "rule b24/s24", "symmetry turn2"):
        wall.type(line)
    assert terms(next_game(wall)) == (2, "none", "B24/S24", 3, "forest", 0.5)
    assert terms(next_game(wall)) == (3, "turn2", "B24/S24", 3, "forest", 0.3)
    wall.start(9)
    after_crash = wall.show
    assert (after_crash.symmetry, str(after_crash.game.rule)) == ("turn2", "B24/S24")


def test_a_seed_is_played_outside_the_programme_which_then_goes_on():
    wall = wall_with(THREE)
    assert "seed 19444" in wall.type("randomize 19444")
    status = wall.status()
    assert terms(status) == (None, "none", "B23/S23", 2, "ocean", 0.5)
    assert status["first"] == format_board(random_board(Shape(), 19444), Shape())
    wall.type("text")
    assert "no seed" in wall.type("randomize")
    assert wall.status()["playing"] == 2


def test_a_drawing_is_shown_from_its_start_whatever_the_usual_length():
    wall = wall_with('game_minutes = 1\n[[games]]\n[[games]]\npattern = "spark"')
    wall.run(1)
    assert next_game(wall)["generation"] == 0


def test_a_first_game_with_a_length_keeps_to_it():
    wall = wall_with("[[games]]\ngame_minutes = 0.5", seed=2, frame_ms=50)
    assert wall.until(lambda: wall.scene.phase == ENDING) == pytest.approx(30, abs=1.1)
    assert wall.scene.generation == 7777


def test_the_text_for_a_terminal_is_enough_to_replay_a_game():
    wall = wall_with(THREE)
    wall.tick()
    assert "seed 1, chance 0.5, mirror, rule B2/S34, generation 0" in wall.output().decode()


def test_a_new_owners_wall_ends_a_game_within_30_seconds_of_power_up():
    wall = Virtual(frame_ms=50, **SettingsFile.template().values)
    assert wall.show.symmetry == "snowflake"
    wall.until(lambda: wall.scene.phase == ENDING, 30)


def test_a_pico_keeps_to_the_templates_programme_and_a_guest_usually_sees_an_ending():
    values = SettingsFile.template().values
    played = games_played(24, PICO_LOOKS, **values)
    for game in played:
        minutes = values["games"][game.place - 1].get("game_minutes", 1 / 3)
        assert (game.seconds, game.note) == (pytest.approx(60 * minutes, abs=9), "")
    too_early = sum(max(0, game.seconds - 15 * 60) for game in played)
    assert too_early < 0.05 * sum(game.seconds for game in played)

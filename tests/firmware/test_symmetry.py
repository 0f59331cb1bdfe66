"""Symmetric first boards, checked against plain geometry."""

import cmath
import json
import math

import pytest

from hexlife import Game, InputError, Rule, Shape, random_board
from hexlife.life.board import is_alive
from hexlife.life.seeding import SYMMETRIES, symmetries_of
from support.runtimes import RUNTIMES, TESTS, run_script
from support.virtual import Virtual

TURNS = ["none", "turn2", "turn3", "turn6"]
SQUARE = ["none", "mirror", "turn2", "turn4"]
ALLOWED = {
    ("hex:4", False): [*TURNS, "mirror", "snowflake"],
    ("hex:1", False): [*TURNS, "mirror", "snowflake"],
    ("hex:3", True): TURNS,
    ("grid:6x6", False): SQUARE,
    ("grid:7x7", True): SQUARE,
    ("grid:5x8", True): SQUARE[:3],
    ("grid:9x1", False): SQUARE[:3],
    ("cube:4", False): SQUARE,
    ("cube:5", True): SQUARE,
}
CASES = [(text, wrap, name) for (text, wrap), names in ALLOWED.items() for name in names]


def as_it_hangs(shape):
    """Each cell's place on the wall as a complex number from the centre, and its layer."""
    for x, y, z in shape.positions():
        x, y = x - (shape.width - 1) / 2, y - (shape.height - 1) / 2
        yield (complex(x - y / 2, y * math.sqrt(3) / 2) if shape.radius else complex(x, y)), z


def orbits(shape, name):
    repeats, is_mirrored = SYMMETRIES[name]

    def near(place, layer):
        return round(place.real, 6), round(place.imag, 6), layer

    cell_at = {near(*place): cell for cell, place in enumerate(as_it_hangs(shape))}
    for place, layer in as_it_hangs(shape):
        turned = [place * cmath.rect(1, math.tau * turn / repeats) for turn in range(repeats)]
        images = turned + [-image.conjugate() for image in turned if is_mirrored]
        yield {cell_at[near(image, layer)] for image in images}


@pytest.mark.parametrize(("text", "wrap", "name"), CASES)
def test_each_cell_copies_the_first_of_its_orbit_and_the_game_stays_symmetric(text, wrap, name):
    shape = Shape(text, wrap)
    alike = list(orbits(shape, name))
    for seed in range(5):
        plain, board = random_board(shape, seed, 0.4), random_board(shape, seed, 0.4, name)
        assert [is_alive(board, cell) for cell in range(shape.cells)] == [
            is_alive(plain, min(orbit)) for orbit in alike
        ]
        game = Game(shape, Rule("B135/S024", shape), board)
        for _ in range(6):
            game.advance()
        assert all(len({is_alive(game.board, cell) for cell in orbit}) == 1 for orbit in alike)


@pytest.mark.parametrize(("text", "wrap"), ALLOWED)
def test_a_symmetry_that_the_shape_lacks_is_refused_by_name(text, wrap):
    shape = Shape(text, wrap)
    assert set(symmetries_of(shape)) == set(ALLOWED[text, wrap])
    for name in {*SYMMETRIES, "spiral"} - set(ALLOWED[text, wrap]):
        with pytest.raises(InputError, match=f"'{name}' is not a symmetry of {text}.*: use none"):
            random_board(shape, 1, 0.5, name)


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_every_runtime_gives_the_boards_that_owners_have_kept(runtime):
    kept = json.loads((TESTS / "vectors" / "symmetric-boards.json").read_text())
    assert run_script(runtime, "symmetric_boards.py") == kept


def first_board(wall):
    status = wall.status()
    return random_board(wall.scene.shape, status["seed"], status["chance"], status["symmetry"])


def test_randomize_takes_a_symmetry_for_one_game_or_else_the_settings():
    wall = Virtual(symmetry="turn3")
    for line, symmetry in [
        ("randomize 5 0.3 mirror", "mirror"),
        ("randomize 5", "turn3"),
        ("randomize 6 Snowflake", "snowflake"),
        ("randomize any 0.5 none", "none"),
        ("randomize", "turn3"),
    ]:
        wall.type(line)
        assert wall.status()["symmetry"] == symmetry
        assert wall.show.game.first == first_board(wall)


def test_the_command_holds_for_later_games_and_the_text_says_how_to_replay_them():
    wall = Virtual(track_seconds=1)
    wall.type("symmetry turn2")
    assert wall.status()["symmetry"] == "none"
    wall.type("end")
    wall.until(lambda: wall.scene.game == 2)
    assert (wall.show.symmetry, wall.show.game.first) == ("turn2", first_board(wall))
    assert f"(seed {wall.show.seed}, chance 0.5, turn2)" in wall.type("status")
    wall.type("text")
    wall.run(1)
    assert f"seed {wall.show.seed}, turn2, generation" in wall.output().decode()


@pytest.mark.parametrize("line", ["symmetry turn4", "randomize 1 0.2 turn4", "randomize 1 turn4"])
def test_a_refused_symmetry_changes_nothing(line):
    wall = Virtual()
    assert "'turn4' is not a symmetry of hex:4" in wall.type(line)
    status = wall.status()
    assert (status["game"], status["chance"], status["chosen"]) == (1, 0.5, {})

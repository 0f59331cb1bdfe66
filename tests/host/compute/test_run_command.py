"""`hexlife run`, as a user types it."""

import json
import os

import pytest

from hexlife import InputError, Shape, format_board, random_board
from hexlife_host.patterns import library, open_pattern
from support.command import hexlife, refusal
from support.ctrl_c import interrupted


def answer(*args, **options):
    result = hexlife("run", *args, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_the_fate_of_a_board_and_the_cap():
    short = ("--board", "1f42264bf8f7830d")
    game = {"shape": "hex:4", "wrap": False, "rule": "B23/S23"}
    assert answer(*short) == {"tail": 25, "period": 1, "ends": 26} | game
    capped = answer(*short, "--max-generations", 25)
    assert capped == {"tail": None, "period": None, "ends": None} | game


def test_a_random_game_names_its_seed_and_can_be_replayed():
    first = answer("--generations", 0, "--chance", 0.3)
    assert first["board"] == format_board(random_board(Shape(), first["seed"], 0.3), Shape())
    assert answer("--generations", 0, "--chance", 0.3, "--seed", first["seed"]) == first


def test_the_board_is_given_up_to_4096_cells():
    assert len(answer("--rule", "B3/S23:T64,64", "--generations", 1)["board"]) == 1024
    assert "board" not in answer("--shape", "grid:17x241", "--generations", 1)


def test_a_pattern_on_an_endless_plane_gets_room_for_its_generations():
    result = answer("r-pentomino", "--generations", 1103)
    assert (result["generation"], result["population"]) == (1103, 116)


@pytest.mark.parametrize(
    ("text", "flags", "shape", "population", "notice"),
    [
        ("x = 9, y = 1, rule = B2/S34H\n9o!", "", "hex:4", 6, "edge of hex:4 at generation 0"),
        ("x = 9, y = 1, rule = B2/S34H\n9o!", "--shape hex:4", "hex:4", 6, None),
        ("x = 13, y = 2, rule = B2/S34H\nbo9bo$o11bo!", "", "hex:106", 4, "does not fit hex:4"),
        ("#CXRLE Pos=-130,57\nx = 3, y = 1\n3o!", "--shape grid:16x16", "grid:16x16", 3, "centred"),
        ("bo$2bo$3o!", "--settings wall.toml", "grid:8x8", 4, "edge of grid:8x8 at generation 5"),
        ("bo$2bo$3o!", "--settings wall.toml --wrap", "grid:8x8", 5, "wrapping edge of grid:8x8"),
    ],
)
def test_notices_of_edges_and_places(tmp_path, text, flags, shape, population, notice):
    (tmp_path / "a.rle").write_text(text)
    (tmp_path / "wall.toml").write_text('shape = "grid:8x8"')
    result = hexlife("run", "a.rle", "--generations", 100, "--json", *flags.split(), cwd=tmp_path)
    found = json.loads(result.stdout)
    assert (found["shape"], found["population"]) == (shape, population)
    assert notice in result.stderr if notice else not result.stderr
    assert ("reached_edge" in found) == ("cells reached the" in result.stderr)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [("", "--generations N"), ("--wrap", "--shape"), ("--settings wall.toml", "--shape")],
)
@pytest.mark.parametrize("name", ["r-pentomino", "acorn"])
def test_a_fate_that_an_edge_decided_is_not_given_as_the_patterns_own(
    tmp_path, name, flags, advice
):
    (tmp_path / "wall.toml").write_text('shape = "grid:16x16"')
    result = hexlife("run", name, *flags.split())
    assert "Confined to this board, the game" in result.stdout
    assert f"in endless space. {advice} gives it" in result.stderr


def test_only_the_command_line_speaks_of_its_flags(tmp_path):
    (tmp_path / "a.rle").write_text("x = 1, y = 1, rule = B3/S23:K8*,8\no!")
    assert "choose one with --shape" in refusal("run", tmp_path / "a.rle")
    with pytest.raises(InputError, match=r"Klein bottle[^-]*$"):
        open_pattern(str(tmp_path / "a.rle"))


@pytest.mark.parametrize(
    ("shape", "file"), [("hex:5", "a.rle"), ("cube:6", "A.CELLS"), ("grid:700x500", "a.rle")]
)
def test_a_saved_game_carries_on_where_it_stopped(tmp_path, shape, file):
    game = ("--shape", shape, "--wrap", "--seed", 4)
    answer(*game, "--generations", 30, "-o", tmp_path / "whole.rle")
    answer(*game, "--generations", 10, "--output", tmp_path / file)
    assert answer(tmp_path / file, "--generations", 20, "-o", tmp_path / "resumed.rle")[
        "population"
    ]
    assert (tmp_path / "resumed.rle").read_text() == (tmp_path / "whole.rle").read_text()


def test_settings_give_defaults_and_flags_beat_them(tmp_path):
    (tmp_path / "hexlife.toml").write_text(
        'shape = "grid:4x4"\nrule = "B/S8"\nchance = 1\nwrap = true\n'
    )
    assert answer("--generations", 1, cwd=tmp_path)["board"] == "ffff"
    named = ("--settings", tmp_path / "hexlife.toml", "--generations", 1)
    assert answer(*named, "--no-wrap")["board"] == "0660"
    assert answer(*named, "--shape", "hex:1", "--no-wrap")["board"] == "77"


def test_a_file_beats_the_library(tmp_path):
    (tmp_path / "glider").write_text("O\n")
    assert answer("glider", "--generations", 0, cwd=tmp_path)["population"] == 1


def test_ctrl_c_while_the_engine_compiles_leaves_quietly_and_keeps_the_old_file(tmp_path):
    def compiling(_process):
        return any(tmp_path.rglob("*.nbc"))  # the first kernel is done, and the rest are not

    (tmp_path / "old.rle").write_text("o!")
    args = ["run", "--shape", "cube:200", "--generations", "100000000", "-o", "old.rle"]
    assert interrupted(args, compiling, {"NUMBA_CACHE_DIR": str(tmp_path)}) == (130, b"", b"")
    assert (tmp_path / "old.rle").read_text() == "o!"


def test_a_folder_is_refused_as_the_output(tmp_path):
    (tmp_path / "board.rle").mkdir()
    assert "it is a folder" in refusal("run", "-o", tmp_path / "board.rle")


def test_the_library_is_listed():
    listed = hexlife("run", "--list").stdout.splitlines()
    assert [line.split()[0] for line in listed] == list(library()) == list(answer("--list"))


@pytest.mark.parametrize(
    ("args", "parts"),
    [
        (
            "short-story",
            ["hex:4, dead edges, B23/S23", "\n   # . # . . #\n", "freezes at generation 25"],
        ),
        ("diehard", ["dies out at generation 130"]),
        (
            "glider --generations 4",
            ["\n. # .\n. . #\n# # #\n", "x 25 to 27, y 25 to 27", "5 of 2,601"],
        ),
        ("trefoil --shape cube:2 --generations 0", ["\n# .    . .\n. #    # .\n"]),
        ("odyssey --max-generations 99", ["Generation 99", "Raise --max-generations"]),
    ],
)
def test_the_report_for_people(args, parts):
    report = hexlife("run", *args.split()).stdout
    for part in parts:
        assert part in report


@pytest.mark.parametrize(
    ("args", "uses_numba"),
    [
        ("odyssey", False),
        ("--shape cube:8 --generations 100", False),
        ("--shape cube:80 --generations 1", True),
    ],
)
def test_only_large_boards_import_numba(args, uses_numba):
    result = hexlife("run", *args.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    assert ("numba" in result.stderr) == uses_numba


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("glidder", "did you mean glider?"),
        ("missing.rle", "no file or library pattern"),
        ("gosper-gun --shape grid:20x20", "grid:36x20 would hold them"),
        ("glider --seed 1", "PATTERN and --seed"),
        ("glider --board 1", "PATTERN and --board"),
        ("--board 1 --chance 0.2", "--board and --chance"),
        ("--generations 1 --max-generations 2", "cannot be used together"),
        ("--board xyz", "not a board"),
        ("--rule B9/S", "at most 6 neighbours"),
        ("--chance nan", "from 0 to 1"),
        ("--generations -1", "--generations"),
        ("--shape grid:100000x100000 --board 1", "larger than the limit"),
        ("-o board.png", ".rle or .cells"),
        ("-o nowhere/board.rle", "no folder"),
    ],
)
def test_bad_input(tmp_path, args, message):
    assert message in refusal("run", *args.split(), cwd=tmp_path)
    assert not list(tmp_path.iterdir())

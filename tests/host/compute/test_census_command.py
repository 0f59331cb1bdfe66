"""`hexlife census` as an owner runs it."""

import json
import os
import subprocess
import sys

import psutil
import pytest
from PIL import Image

from hexlife import Game, Rule, Shape, parse_board, random_board
from hexlife.link import draw_board
from support.command import hexlife, refusal
from support.ctrl_c import interrupted


def census(*args, **options):
    result = hexlife("census", *args, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_report_shows_what_the_json_holds_and_its_records_replay(tmp_path):
    flags = "--games", 300, "--seed", 5, "--chance", 0.3, "--speed", 2
    summary = json.loads(census(*flags, "--json", "--picture", tmp_path / "a.PNG"))
    report = census(*flags)
    assert summary["games"] == sum(summary["periods"].values()) == 300
    assert f"{summary['median_length']:,}" in report
    assert "randomize SEED 0.3" in report
    shape = Shape()
    for row in draw_board(parse_board(summary["patterns"][0]["board"], shape), shape).split("\n"):
        assert row in report
    for record in summary["records"].values():
        game = Game(shape, Rule(None, shape), random_board(shape, record["seed"], 0.3))
        while not game.advance():
            pass
        assert (game.generation, game.period) == (record["ends"], record["period"])
        assert f" {record['seed']} " in report
    with Image.open(tmp_path / "a.PNG") as image:
        assert (image.format, image.width) == ("PNG", 1400)
        assert len(image.getcolors(1 << 24)) > 500


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--shape hex:7 --max-generations 50", "Capped: 20 games (100.0%)"),
        ("--shape cube:8 --wrap --chance 0.1", "mirrored and shifted"),
        ("--shape grid:32x32 --wrap --rule B/S", "100.0% die out"),
        ("--shape grid:512x1 --speed 1000", "100.0% die out"),
        ("--shape grid:1x1 --rule B/S0 --chance 1 --speed 0.01", "100.0% freeze"),
    ],
)
def test_unusual_games_are_reported_and_drawn_on_a_plain_terminal(flags, words, tmp_path):
    plain = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert words in census(
        "--games", 20, *flags.split(), "--picture", tmp_path / "a.png", env=plain
    )
    with Image.open(tmp_path / "a.png") as image:
        image.verify()


def test_flags_beat_the_settings_file(tmp_path):
    settings = 'shape = "hex:2"\nwrap = true\nrule = "B2/S34"\nchance = 0.25\nspeed = 5\n'
    (tmp_path / "hexlife.toml").write_text(settings)
    keys = "shape", "wrap", "rule", "chance", "speed"
    found = json.loads(census("--games", 9, "--json", cwd=tmp_path))
    assert [found[key] for key in keys] == ["hex:2", True, "B2/S34", 0.25, 5]
    flags = "--no-wrap", "--chance", 0, "--settings", tmp_path / "hexlife.toml"
    named = json.loads(census("--games", 9, "--json", *flags))
    assert [named[key] for key in keys] == ["hex:2", False, "B2/S34", 0, 5]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--games 0", "--games must be from 1"),
        ("--shape grid:33x32", "at most 1024"),
        ("--rule B7/S", "at most 6 neighbours"),
        ("--seed 1073741824", "a seed is"),
        ("--chance nan", "a chance is"),
        ("--speed 0", "--speed must be"),
        ("--threads 0", "--threads must be"),
        ("--max-generations 10000001", "--max-generations must be"),
        ("--picture a.jpg", "must end in .png"),
        ("--picture nowhere/a.png", "no folder nowhere"),
        ("--settings none.toml", "cannot read none.toml"),
    ],
)
def test_bad_input_is_refused_before_any_game(flags, words, tmp_path):
    assert words in refusal("census", "--games", 10**9, *flags.split(), cwd=tmp_path)


@pytest.mark.parametrize("compiling", [False, True])
def test_ctrl_c_stops_games_that_would_take_hours(compiling, tmp_path):
    def under_way(process):
        if compiling:
            return any(tmp_path.rglob("*.nbc"))  # the first kernel is done, and the rest are not
        return sum(thread.user_time > 0.2 for thread in psutil.Process(process.pid).threads()) > 2

    flags = "--shape cube:8 --rule B1,3,5,7/S2,4,6,8-12 --max-generations 10000000 --threads 2"
    cache = {"NUMBA_CACHE_DIR": str(tmp_path)} if compiling else {}
    assert interrupted(["census", *flags.split()], under_way, cache) == (130, b"", b"")


def test_other_commands_do_not_pay_for_its_imports():
    script = "import sys, hexlife_host.cli.census; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "numpy", "PIL"} & set(modules)

"""Symmetry, the programme and the owner's palettes, in the terminal viewer."""

import tomllib
from pathlib import Path

import pytest

from hexlife import format_board, random_board
from hexlife_host.patterns import open_pattern
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.terminal import ViewerApp
from support.boards import connected, give_settings, said
from support.live_board import LiveBoard
from support.lockstep import Lockstep
from support.piloting import piloted, screen_text, simulated, type_command, until

SETTINGS = """\
speed = 0.01

[palettes.moss]
colours = ["#00ff00"]
birth = "#00ff00"

[[games]]
symmetry = "mirror"
chance = 0.3

[[games]]
symmetry = "turn3"
rule = "B2/S34"
"""
GREENS = {(0, True, 0), (0, False, 0)}


def hexadecimal(name):
    shape, _, board = open_pattern(name)[:3]
    return format_board(board, shape)


def saved_games():
    return tomllib.loads(Path("hexlife.toml").read_text())["games"]


async def completed(pilot, typed):
    await pilot.press("colon", *typed)
    await pilot.app.workers.wait_for_complete()
    await pilot.press("tab")
    line = pilot.app.focused.value
    await pilot.press("escape")
    return line


@piloted
async def test_the_screen_has_all_that_replays_a_game_and_its_place():
    async with simulated(text=SETTINGS) as (pilot, client):
        await until(pilot, "programme 1 of 2")
        for words in ("seed 19444", "chance 0.3", "symmetry mirror", "rule B23/S23", "Hz mono"):
            await until(pilot, words)
        await pilot.press("r")
        await until(pilot, "programme 2 of 2")
        await pilot.resize_terminal(80, 16)
        await until(pilot, f"seed {client.status['seed']}, chance 0.5, turn3, B2/S34")
        await until(pilot, "game 2 (2 of 2)")


@pytest.mark.parametrize(
    ("values", "names"),
    [
        ({}, ["mirror", "turn2", "turn3", "turn6", "snowflake", "none"]),
        ({"wrap": True}, ["turn2", "turn3", "turn6", "none"]),
        ({"shape": "grid:6x5"}, ["mirror", "turn2", "none"]),
    ],
)
@piloted
async def test_a_key_goes_round_the_symmetries_of_the_shape(values, names):
    async with simulated(values) as (pilot, client):
        for name in names:
            await pilot.press("y")
            await until(pilot, f"symmetry {name}")
            assert client.scene.board == random_board(
                client.scene.shape, client.status["seed"], 0.5, name
            )
        await pilot.press("Y", "r")
        await until(pilot, f"game {len(names) + 3}")
        assert client.status["symmetry"] == names[-2]


@piloted
async def test_the_owners_palette_is_reached_shown_and_completed():
    async with simulated(text=SETTINGS) as (pilot, _):
        await pilot.press("P")
        await until(pilot, "palette moss ■")
        lines = screen_text(pilot.app).splitlines()
        y = next(y for y, line in enumerate(lines) if "■" in line)
        assert pilot.app.screen.get_style_at(lines[y].index("■"), y).color.triplet == (0, 255, 0)
        await until(pilot, lambda: {(r, g > 0, b) for r, g, b in pilot.app.board.colours} == GREENS)
        assert await completed(pilot, "palette m") == "palette moss"
        assert await completed(pilot, "symmetry s") == "symmetry snowflake"


@piloted
async def test_load_takes_a_pattern_by_name_with_its_rule():
    async with simulated(text=SETTINGS) as (pilot, client):
        assert await completed(pilot, "load ka") == "load kaleidoscope"
        await type_command(pilot, "load Kaleidoscope")
        await until(pilot, lambda: client.status["first"] == hexadecimal("kaleidoscope"))
        await until(pilot, "playing")
        assert client.status["chosen"] == {}  # so the programme's games keep their own rules
        await pilot.press("space")
        await type_command(pilot, "load spinner")
        await until(pilot, lambda: client.status["first"] == hexadecimal("spinner"))
        assert client.status["rule"] == str(open_pattern("spinner").rule) != "B23/S23"
        for name, words in [("kaleidoscop", "mean kaleidoscope?"), ("gosper-gun", "outside hex:4")]:
            await type_command(pilot, f"load {name}")
            await until(pilot, words)
        assert client.status["first"] == hexadecimal("spinner") and client.status["paused"]
        Path("Café.cells").write_text("OO")
        await type_command(pilot, "load Café.cells")
        await until(pilot, "population 2 of 61")
        Path("cut.rle").write_text("x = 3, y = 3\n3o$")
        await type_command(pilot, "load cut.rle")
        await until(pilot, "cut short")


@piloted
async def test_a_files_rule_is_not_lent_to_the_next_file():
    Path("coral.rle").write_text("x = 2, y = 2, rule = B3/S45678\n2o$2o!")
    Path("bare.rle").write_text("b2o$2o$bo!")
    async with simulated({"shape": "grid:8x8"}) as (pilot, client):

        async def leads_to(command, rule):
            await type_command(pilot, command)
            await until(pilot, lambda: client.status["rule"] == rule)

        await leads_to("load coral.rle", "B3/S45678")
        await leads_to("load bare.rle", "B3/S23")
        await leads_to("rule B36/S23", "B36/S23")
        await leads_to("load coral.rle", "B3/S45678")
        await leads_to("load bare.rle", "B36/S23")


@piloted
async def test_only_patterns_that_fit_are_completed():
    async with simulated({"shape": "grid:8x8"}) as (pilot, _):
        assert await completed(pilot, "load gl") == "load glider"
        assert await completed(pilot, "load go") == "load go"


@piloted
async def test_a_seeded_game_a_pattern_and_a_drawing_are_added():
    Path("hexlife.toml").write_text(SETTINGS)
    async with simulated(text=SETTINGS) as (pilot, _):
        await pilot.press("full_stop", "a")
        await until(pilot, "It is game 3 of the programme")
        await type_command(pilot, "load iris")
        await type_command(pilot, "add")
        await until(pilot, "It is game 4 of the programme")
        await pilot.press("c", "a")
        await until(pilot, "the board is empty")
        await pilot.click(pilot.app.board, pilot.app.board.offset_of(4))
        await pilot.press("full_stop", "a")  # it is the drawing that is added, not what it became
        await until(pilot, "It is game 5 of the programme")
        await pilot.press("y", "s")
        await until(pilot, "keep their own symmetry")
    assert saved_games()[2:] == [
        {"seed": 19444, "chance": 0.3, "symmetry": "mirror", "rule": "B23/S23"},
        {"pattern": "iris", "rule": "B23/S23"},
        {"pattern": "0x0000000000000010", "rule": "B23/S23"},
    ]


@piloted
async def test_an_added_pattern_survives_a_power_cut(installed):
    folder = installed()
    give_settings(folder, 'speed = 0.01\nsymmetry = "mirror"\n')
    with LiveBoard(folder) as board, connected(board) as client:
        app = ViewerApp(client, Saver())
        async with app.run_test(size=(120, 30)) as pilot:
            await until(pilot, "symmetry mirror")
            await type_command(pilot, "load spinner")
            await pilot.press("a")
            await until(pilot, "It is game 2 of the programme")
    with LiveBoard(folder) as board, connected(board) as client:
        Lockstep().check(client.scene, client.status)
        assert (client.status["symmetry"], client.status["rule"]) == ("mirror", "B23/S23")
        assert client.ask("randomize", 60).ok
        client.wait_until_ready(60)
        wanted = {"first": hexadecimal("spinner"), "rule": str(open_pattern("spinner").rule)}
        assert client.status.items() >= (wanted | {"playing": 2}).items()
    with LiveBoard(folder) as board:
        said("flash", board.port)
    assert saved_games()[1]["pattern"] == "spinner"

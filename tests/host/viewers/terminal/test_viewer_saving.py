"""Saving from the terminal viewer says what it did, and loses nothing."""

import errno
import os
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.shared import command_queue
from hexlife_host.viewers.terminal import ViewerApp
from support.boards import connected, contents, give_settings
from support.live_board import LiveBoard
from support.piloting import piloted, screen_text, simulated, type_command, until


@asynccontextmanager
async def changed_on_micropython(folder):
    """With a board loaded, and the brightness down."""
    give_settings(folder, "speed = 0.01\n")
    with LiveBoard(folder) as board, connected(board) as client:
        app = ViewerApp(client, Saver())
        async with app.run_test(size=(120, 30)) as pilot:
            await pilot.press("b")
            await type_command(pilot, "load 1f")
            await until(pilot, "population 5 of 61")
            yield pilot, client


def has_the_changes(client):
    status = client.status
    return not client.problem and (status["brightness"], int(status["first"], 16)) == (60, 0x1F)


@piloted
async def test_it_says_that_a_loaded_board_is_not_kept():
    async with simulated() as (pilot, _):
        await pilot.press("s")
        await until(pilot, "Saved in hexlife.toml")
        assert "not this board" not in screen_text(pilot.app)
        await type_command(pilot, "load 1f")
        await pilot.press("s")
        await until(pilot, "keeps the rule, speed, light and sound, but not this board")


@piloted
async def test_a_silent_sculpture_is_not_said_to_be_saved(monkeypatch):
    async with simulated(save=pytest.fail) as (pilot, client):
        monkeypatch.setattr(command_queue, "_PATIENCE_SECONDS", 0)
        monkeypatch.setattr(client, "poll", list)
        await pilot.press("s")
        await until(pilot, "Not saved: the simulator does not answer")


@piloted
async def test_a_read_only_folder_does_not_restart_the_sculpture(installed, monkeypatch):
    def refuse(**_):  # as permissions would, for anyone but root
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    folder = installed()
    async with changed_on_micropython(folder) as (pilot, client):
        before = contents(folder)
        monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
        monkeypatch.setattr(client, "close", pytest.fail)
        await pilot.press("s")
        await until(pilot, "Read-only file system. Nothing was saved, and the sculpture plays on")
        monkeypatch.undo()
        assert has_the_changes(client) and contents(folder) == before


@piloted
async def test_a_save_that_fails_after_the_restart_puts_everything_back(installed):
    folder = installed()
    async with changed_on_micropython(folder) as (pilot, client):
        (folder / "hexlife.toml").write_text("speed = fast")
        await pilot.press("s")
        await until(pilot, "cannot read `speed = fast`")
        await until(pilot, lambda: has_the_changes(client))
    assert not Path("hexlife.toml").exists()


@piloted
async def test_adding_a_game_keeps_the_changes_that_it_does_not_save(installed):
    async with changed_on_micropython(installed()) as (pilot, client):
        await pilot.press("a")
        await until(pilot, lambda: client.status["games"] and client.status["brightness"] == 60)

"""Saving from the terminal viewer says what it did, and loses nothing."""

import errno
import os
from pathlib import Path

from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.shared import remote
from hexlife_host.viewers.terminal import ViewerApp
from support.boards import connected, give_settings
from support.live_board import LiveBoard
from support.piloting import piloted, simulated, until


@piloted
async def test_a_silent_sculpture_is_not_said_to_be_saved(monkeypatch):
    async with simulated() as (pilot, client):
        monkeypatch.setattr(remote, "_PATIENCE_SECONDS", 0)
        monkeypatch.setattr(client, "send", lambda line: None)
        await pilot.press("s")
        await until(pilot, "the simulator does not answer")
    assert not Path("hexlife.toml").exists()


@piloted
async def test_micropython_keeps_it_even_if_this_folder_is_read_only(installed, monkeypatch):
    def refuse(*_):  # as permissions would, for anyone but root
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    folder = installed()
    give_settings(folder, "speed = 0.01\n")
    Path("hexlife.toml").write_text("speed = 0.01\n")
    with LiveBoard(folder) as board, connected(board) as client, monkeypatch.context() as patch:
        first = client.status["first"]
        patch.setattr(os, "replace", refuse)
        async with ViewerApp(client, Saver()).run_test(size=(160, 30)) as pilot:
            await pilot.press("p", "s")
            await until(pilot, "saved on the wall, but not in hexlife.toml")
        assert client.status["first"] == first
    with LiveBoard(folder) as board, connected(board) as client:
        assert client.status["palette"] == "ember"

"""Off, asleep, and what the terminal viewer leaves behind."""

import json

from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.terminal import ViewerApp
from support.command import HEXLIFE, hexlife
from support.piloting import piloted, screen_text, simulated, type_command, until
from support.waiting import serving

DARK = {(0, 0, 0)}


@piloted
async def test_a_key_switches_the_wall_off_and_on():
    async with simulated() as (pilot, client):
        await pilot.press("0")
        await until(pilot, "The wall is switched off. Press 0 to switch it on")
        await until(pilot, lambda: set(pilot.app.board.colours) == DARK)
        assert "playing" not in screen_text(pilot.app)
        await pilot.press("0")
        await until(pilot, lambda: client.status["on"] and set(pilot.app.board.colours) != DARK)
        await until(pilot, "playing")


@piloted
async def test_a_sleeping_wall_says_why(monkeypatch):
    async with simulated() as (pilot, client):
        monkeypatch.setattr(client, "poll", list)
        client.status |= {"on": False, "off_by": "timer", "timer_seconds": 90}
        await until(pilot, "asleep, since its awake_hours are over; the timer wakes it in 0:01:30")


@piloted
async def test_a_cleared_wall_plays_on_after_quitting():
    with serving([*HEXLIFE, "sim", "--pty", "--speed", "0.01"]) as (_, port):
        with Client(lambda: SerialConnection(port)) as client:
            async with ViewerApp(client, Saver()).run_test() as pilot:
                await until(pilot, "playing")
                await pilot.press("c")
                await until(pilot, "paused")
        status = json.loads(hexlife("send", "--port", port, "--json", "status").stdout)
    assert not status["paused"]


@piloted
async def test_cells_that_have_no_led_are_not_counted():
    wiring = {"shape": "grid:3x2", "led_layout": "list", "led_map": [-1, 0, 1, 2, 3, -1]}
    async with simulated(wiring, size=(120, 30)) as (pilot, _):
        await type_command(pilot, "load 07")
        await until(pilot, "2 of 4")

"""Driving the viewer with Textual's pilot."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from hexlife.settings import Settings
from hexlife.start import assemble
from hexlife.state import State
from hexlife_host.link.client import Client
from hexlife_host.settings.adapting import on_simulated_supply
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.saving import Saver
from hexlife_host.simulator.cable import Cable, CableConnection
from hexlife_host.simulator.clocks import VirtualTime
from hexlife_host.simulator.speaker import SilentSpeaker
from hexlife_host.simulator.virtual_target import virtual_devices
from hexlife_host.viewers.terminal import ViewerApp
from support.waiting import PATIENCE_SECONDS

_VIEWER_FRAME_MS = 30


def piloted(test):
    """Lets pytest run an `async def` test."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def until(pilot, wanted, seconds=PATIENCE_SECONDS):
    """Wait for words on the screen, however they are spaced, or for a function to be true."""

    def is_met():
        return wanted() if callable(wanted) else wanted in " ".join(screen_text(pilot.app).split())

    deadline = time.monotonic() + seconds
    while not is_met():
        assert time.monotonic() < deadline, f"no {wanted!r} in\n{screen_text(pilot.app)}"
        await frames(1)


async def frames(count):
    """Give the viewer this many chances to draw, however busy the computer is."""
    for _ in range(count):
        await asyncio.sleep(_VIEWER_FRAME_MS / 1000)


async def type_command(pilot, command):
    await pilot.press("colon")
    pilot.app.focused.insert_text_at_cursor(command)
    await pilot.press("enter")


class SteppedSculpture(CableConnection):
    """A simulator whose time passes only when the viewer reads, so that it never gets ahead."""

    def __init__(self, settings, seed, problem):
        cable, self._clock = Cable(), VirtualTime()
        super().__init__(cable)
        devices = virtual_devices(cable, system=self._clock, speaker=SilentSpeaker())
        state = State(on_simulated_supply(settings))
        if problem:
            state.notes["settings_refused"] = problem
        self._loop = assemble(devices, state, seed)
        self._loop.wake()

    def read(self, timeout):
        end = self._clock.now + _VIEWER_FRAME_MS
        while self._clock.now < end:
            self._loop.frame()
            self._loop.rest()
        return super().read(0)


@asynccontextmanager
async def simulated(values=None, size=(80, 24), problem="", text=None, saver=None):
    """A pilot and its client, on a simulator whose first game ends at generation 21.

    `text` is that of a settings file, to use in place of `values`.
    """
    values = SettingsFile.parse(text).values if text else values
    settings = Settings({"speed": 0.01} | (values or {}))
    client = Client(lambda: SteppedSculpture(settings, 19444, problem))
    app = ViewerApp(client, saver or Saver())
    async with app.run_test(size=size) as pilot:
        await until(pilot, lambda: app.board.colours)
        await pilot.pause()
        yield pilot, client

"""The viewer on a real serial port, whose far end comes and goes."""

from contextlib import contextmanager

from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.terminal import ViewerApp
from support.command import HEXLIFE
from support.piloting import piloted, screen_text, until
from support.waiting import serving


@contextmanager
def plugged_in(port, *flags):
    command = [*HEXLIFE, "sim", "--pty", "--speed", "0.01", *flags]
    with serving(command, cwd=port.parent) as (sculpture, pty):
        try:
            port.symlink_to(pty)
            yield sculpture
        finally:
            unplug(port, sculpture)


def unplug(port, sculpture):
    port.unlink(missing_ok=True)
    sculpture.kill()
    sculpture.wait()


@piloted
async def test_an_unplug_and_a_replug_with_another_shape(tmp_path):
    port = tmp_path / "port"
    with (
        plugged_in(port, "--seed", "11") as first,
        Client(lambda: SerialConnection(str(port))) as client,
    ):
        async with ViewerApp(client, Saver()).run_test(size=(120, 30)) as pilot:
            await until(pilot, "seed 11")
            unplug(port, first)
            await until(pilot, "is unplugged; waiting for it")
            await pilot.press("c")
            await until(pilot, "Nothing can be done until the sculpture answers")

            with plugged_in(port, "--seed", "22", "--shape", "grid:9x5", "--chance", "1"):
                await until(pilot, "seed 22")
                await pilot.press("m")
                await until(pilot, "volume muted")
                assert "45 of 45" in screen_text(pilot.app)  # the `c` did not wait for it
                assert "unplugged" not in screen_text(pilot.app)
                assert len(pilot.app.board.colours) == 45

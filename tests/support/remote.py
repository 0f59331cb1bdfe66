"""A viewer's remote control and undo, on a wall whose time passes only while the viewer waits."""

from hexlife_host.link.client import Client
from hexlife_host.simulator.cable import CableConnection
from hexlife_host.viewers.shared.history import History
from hexlife_host.viewers.shared.remote import Remote


class _Ticking(CableConnection):
    def __init__(self, wall):
        super().__init__(wall.cable)
        self._wall = wall

    def read(self, timeout):
        self._wall.tick()
        return super().read(0)


class Viewer:
    def __init__(self, wall):
        self.wall, self.client = wall, Client(lambda: _Ticking(wall))
        self.client.wait_until_ready(60)
        self.remote = Remote(self.client)
        self.history = History(self.remote)

    @property
    def status(self):
        self.remote.ask("check")
        return self.client.status

    def do(self, *lines):
        for line in lines:
            with self.history.command(line.split()[0]):
                answer = self.remote.obey(line)
        return answer

    def stroke(self, *cells):
        with self.history.step("drawing"):
            self.remote.draw(cells, True)

    def watch(self, seconds):
        end = self.wall.clock.now + 1000 * seconds
        while self.wall.clock.now < end:
            if self.wall.clock.now % 2000 < self.wall.wall.pace.frame_ms:
                self.client.send("watch")
            self.client.poll()
            self.history.watch()

"""The page, the API and Home Assistant together, for a wall's radio or for `hexlife serve`."""

from hexlife.net.api import Api, refusal
from hexlife.net.http import Server

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from hexlife.interfaces import Names, Remote, Sockets, Worker
    from hexlife.state import Values


class Services:
    def __init__(
        self,
        wall: "Remote",
        own: "Values",
        files: "Callable[[str], BinaryIO]",
        sockets: "Sockets",
        names: "Names",
    ) -> None:
        """`own` is the wall's name, id, token and broker, as `hexlife wifi` stores them."""
        self.api = Api(wall, own, files)
        self.server = Server(sockets, self.api.answer, refusal)
        self.workers: list[Worker] = [self.server]
        self.home_assistant = None
        if own["broker"]:
            from hexlife.net.home_assistant import HomeAssistant

            self.home_assistant = HomeAssistant(wall, own, files, sockets, names)
            self.workers.append(self.home_assistant)

    def work(self, now: int) -> bool:
        """One step of one worker, each in turn. False if none had anything to do."""
        self.api.pass_time(now)
        workers = self.workers
        for _ in range(len(workers)):
            workers.append(workers.pop(0))
            if workers[-1].work(now):
                return True
        return False

    def close_all(self) -> None:
        for worker in self.workers:
            worker.close_all()

    def take_turn(self) -> bool:
        """For one of the links that callers have opened."""
        links = self.server.links
        for _ in range(len(links)):
            links.append(links.pop(0))
            if links[-1].take_turn():
                return True
        return False

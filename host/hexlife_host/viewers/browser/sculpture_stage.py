"""A sculpture at the far end of a cable. Its shape is fixed."""

from hexlife import InputError
from hexlife.settings import Settings
from hexlife_host.link.client import Client
from hexlife_host.patterns import Pattern
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.browser.lit_board import LitBoard
from hexlife_host.viewers.browser.stage import Preparation, Reader, Stage


class SculptureStage(Stage):
    board: LitBoard

    def __init__(self, client: Client, saver: Saver) -> None:
        super().__init__(client.name, Settings(), saver)
        self.board = LitBoard(client)

    def plan_board(self, shape: str, wrap: bool, rule: str) -> Preparation:
        raise InputError("a sculpture's shape is fixed: try others with `hexlife sim --web`")

    def close(self) -> None:
        """The client belongs to the caller."""

    def _placed(self, read: Reader, is_from_library: bool) -> Pattern:
        usual_rule = self.board.remote.client.status["usual_rule"]
        wall = Settings(self._as_settings().values | {"rule": usual_rule})
        pattern = read(wall.shape, wall.wrap, settings=wall)
        try:
            own = read(settings=wall)
        except InputError:  # its own board is one that hexlife cannot make
            own = None
        if own and (own.shape.name, own.shape.wrap) == (wall.shape, wall.wrap):
            return own
        notice = "The pattern is for another board than the sculpture's, so it may differ."
        return pattern._replace(notices=(*pattern.notices, notice))

"""Noticing when a sculpture's game reaches its edge."""

from hexlife import Game, Rule, parse_board
from hexlife_host.compute.edge import EdgeWatch
from hexlife_host.link.client import Client


class LitEdge:
    """A fast game's scenes do not all arrive, so the game is played again here."""

    _game: Game
    _watch: EdgeWatch

    def __init__(self, game_number: int) -> None:
        self._number = game_number
        self._following: object = None
        self.reached: int | None = None

    def follow(self, client: Client) -> bool:
        """False once another game has begun."""
        status, scene = client.status, client.scene
        if scene is None or scene.game != self._number:
            return False
        following = status["first"], status["rule"]
        if following != self._following or scene.generation < self._game.generation:
            shape, rule = scene.shape, Rule(status["rule"], scene.shape)
            self._game = Game(shape, rule, parse_board(status["first"], shape))
            self._watch, self._following = EdgeWatch(shape, rule), following
        game = self._game
        while self._watch.due is not None and not game.period:
            self._watch.look(game)
            if game.generation >= scene.generation:
                break
            game.advance()
        self.reached = self._watch.reached
        return True

"""Playing the same game as a sculpture, and objecting to the first thing that differs."""

import time

from hexlife import Game, Rule, format_board, parse_board, random_board
from hexlife.life.step_plain import plain_stepper
from hexlife.scene import ENDING, Scene
from support.waiting import PATIENCE_SECONDS

_MOST_LAPS = 3  # for which `show_loop` holds back an ending


class Lockstep:
    def __init__(self):
        self.boards = self.endings = 0
        self.games = []  # the status at the start of each
        self._game = self._identity = self._ends = None

    def follow(self, client, seconds):
        client.wait_until_ready(15)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            self._check_what_arrives(client)
        return self

    def follow_until(self, client, is_enough):
        client.wait_until_ready(PATIENCE_SECONDS)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_enough(self):
            assert time.monotonic() < deadline, f"only {self.boards} boards, {self.endings} endings"
            self._check_what_arrives(client)
        return self

    def _check_what_arrives(self, client):
        for event in client.events(0.05):
            if isinstance(event, Scene):
                self.check(event, client.status)
        assert not client.problem

    def check(self, scene, status):
        """Joining late is no obstacle: the status gives the first board, and the rest follows."""
        shape = scene.shape
        where = f"game {scene.game}, generation {scene.generation}"
        identity = (status["game"], status["first"], status["rule"])
        if identity != self._identity or scene.generation < self._game.generation:
            self._identity = identity
            self._begin(shape, status, where)
        game = self._game
        while game.generation < scene.generation:
            if game.advance() and self._ends is None:
                self._ends = game.generation
        shown, expected = format_board(scene.board, shape), format_board(game.board, shape)
        assert shown == expected, f"{where}: the board is {shown}, and should be {expected}"
        if game.period:
            self._check_loop(scene, status, where)
        elif scene.phase == ENDING:
            assert status["ended_by"] in ("command", "timeout"), f"{where}: a false ending"
        self.boards += 1
        self.endings += scene.phase == ENDING and not self._ended
        self._ended = scene.phase == ENDING

    def _begin(self, shape, status, where):
        """The rule is read afresh, since each game of a programme may have its own."""
        rule, first = Rule(status["rule"], shape), parse_board(status["first"], shape)
        self._game = Game(shape, rule, first, plain_stepper(shape, rule))
        self._ends, self._ended = None, False
        self.games.append(status)
        if status["seed"] is not None:
            seeded = random_board(shape, status["seed"], status["chance"], status["symmetry"])
            assert first == seeded, f"{where}: the first board is not its seed's"
        if status["playing"] is not None:
            assert 1 <= status["playing"] <= status["games"], f"{where}: not in the programme"

    def _check_loop(self, scene, status, where):
        """The ending comes when the loop is noticed, or a few whole laps later."""
        period = self._game.period
        laps, beyond = divmod(scene.generation - self._ends, period)
        if scene.phase != ENDING:
            is_shown = status["period"] and not status["ended_by"] and laps < _MOST_LAPS
            assert is_shown, f"{where}: it should be ending"
        elif status["ended_by"] != "command":
            assert not beyond and laps <= _MOST_LAPS, (
                f"{where}: it should have ended at {self._ends}, or whole laps of {period} later"
            )
        assert status["period"] == period, f"{where}: the period should be {period}"

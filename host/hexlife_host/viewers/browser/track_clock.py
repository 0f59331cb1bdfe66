"""Where in its track a sculpture is, judged from its scenes."""

from hexlife.scene import ENDING, Scene

_SLACK_SECONDS = 0.25


class TrackClock:
    """`started` is when the latest track began, or None if it was cancelled."""

    def __init__(self) -> None:
        self.started: float | None = None
        self._game: int | None = None  # the one that is ending
        self._span = 0.0

    def see(self, scene: Scene, now: float) -> None:
        if scene.phase == ENDING:
            if scene.game != self._game:
                self.started, self._span = now - scene.age / 1000, scene.span / 1000
            self._game = scene.game
            return
        # A track rings on into the next game, but an edit or a new game cuts it short.
        if self.started is not None and self._game is not None:
            ran_its_course = now - self.started >= self._span - _SLACK_SECONDS
            if scene.game == self._game or not ran_its_course:
                self.started = None
        self._game = None

"""What the loop serves besides the light and the sound. loop.py has the list."""

from hexlife import ticks
from hexlife.show.state_machine import Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import System

_LONG_LOOK_MS = 20
_COUNTING_MS = 2000


class Task:
    """A task overrides the moments that it needs. None of them may wait."""

    def each_frame(self, milliseconds: int) -> None:
        """Something quick. That long has passed since the last frame."""

    def follow_controls(self) -> None:
        """Something in the controls has changed."""

    def before_next_scene(self) -> None:
        """The last chance to see the scene that is on show."""

    def take_turn(self) -> bool:
        """Something that may be slow. True if there was one: a frame has room for no more."""
        return False

    def use_spare_time(self) -> bool:
        """A small piece of work. False if there was none, and the loop may sleep."""
        return False


class Pace(Task):
    """Counts frames in stretches of two seconds, and goes by this one and the last."""

    def __init__(self) -> None:
        self._frames = self._ms = self._last_frames = self._last_ms = 0

    def each_frame(self, milliseconds: int) -> None:
        if self._ms >= _COUNTING_MS:
            self._last_frames, self._last_ms = self._frames, self._ms
            self._frames = self._ms = 0
        self._frames += milliseconds > 0
        self._ms += milliseconds

    def frames_per_second(self) -> int:
        return round(1000 * (self._frames + self._last_frames) / (self._ms + self._last_ms or 1))


class LookAhead(Task):
    def __init__(self, show: Show, system: "System") -> None:
        self._show = show
        self._system = system
        self._last_took_ms = 0

    def use_spare_time(self) -> bool:
        # Where one step is slow, it would make the light stutter, and starve the speaker.
        if self._last_took_ms > _LONG_LOOK_MS and not self._show.can_wait():
            return False
        started = self._system.ticks()
        working = self._show.look_ahead()
        self._last_took_ms = ticks.between(started, self._system.ticks())
        return working

    def take_turn(self) -> bool:
        """A target with no time to spare still gets there in the end."""
        return self.use_spare_time()

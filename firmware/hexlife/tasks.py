"""What the loop serves besides the light and the sound, and the pace that they share."""

from hexlife.runtime import const, ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # The name, the words that follow it, the help, and the handler.
    Command = tuple[str, str, str, Callable[..., str | None]]

_COUNTING_MS = const(2000)


class Task:
    """A task overrides the moments that it needs. None of them may wait."""

    commands: "tuple[Command, ...]" = ()  # that it adds to the table

    def add_to(self, status: "dict[str, Any]") -> None: ...

    def start(self) -> None:
        """The wall is lit, and the first frame is about to run."""

    def each_frame(self, milliseconds: int) -> None:
        """Something quick. That long has passed since the last frame."""

    def before_next_scene(self) -> None:
        """The last chance to see the scene that is on show."""

    def take_turn(self) -> bool:
        """Something that may be slow. True if there was one: a frame has room for no more."""
        return False

    def use_spare_time(self) -> bool:
        """A small piece of work. False if there was none, and the loop may sleep."""
        return False


class Pace:
    def __init__(self, clock: "Callable[[], int]", frame_ms: int) -> None:
        self.clock, self.frame_ms = clock, frame_ms
        self.drawn_at = 0
        self.lines_of_garbage = 0  # since the last collection: a line is what sending one leaves
        self._frames = self._ms = self._last_frames = self._last_ms = 0

    def since(self, earlier: int) -> int:
        return ticks_between(earlier, self.clock())

    def is_overdue(self) -> bool:
        return self.since(self.drawn_at) >= self.frame_ms

    def begin_frame(self) -> int:
        """Returns the milliseconds since the last. Frames are counted in stretches of 2 s."""
        now = self.clock()
        elapsed, self.drawn_at = ticks_between(self.drawn_at, now), now
        if self._ms >= _COUNTING_MS:
            self._last_frames, self._last_ms = self._frames, self._ms
            self._frames = self._ms = 0
        self._frames += elapsed > 0
        self._ms += elapsed
        return elapsed

    def frames_per_second(self) -> int:
        return round(1000 * (self._frames + self._last_frames) / (self._ms + self._last_ms or 1))

"""`awake_hours`: on for that long, and off for the rest of the day. Loaded only for that."""

from hexlife.runtime import const, ticks_between
from hexlife.state import Night, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.state import Values

_DAY_MS = const(86_400_000)
_STAY_UP_MS = const(3_600_000)


class Timer(Night):
    """Its day runs on while the wall is off, so that switching by hand never moves the hours.

    It reads the clock for itself, so that the pause after a crash is counted too.
    """

    def __init__(self, state: State, clock: "Callable[[], int]") -> None:
        self._state, self._clock = state, clock
        self._awake_ms = max(1, round(state.awake_hours * 3600)) * 1000
        self._counted_at = clock()
        self._day_ms = self._awake_ms if state.is_timed_out else 0
        self._staying_up_ms = 0

    def wake(self, starts_the_day: bool) -> None:
        if starts_the_day:
            self._counted_at, self._day_ms, self._staying_up_ms = self._clock(), 0, 0
        elif self._state.is_timed_out:
            self._staying_up_ms = _STAY_UP_MS
        self._state.is_timed_out = False

    def add_to(self, status: "Values") -> None:
        status["timer_seconds"] = self._seconds_left() if self._state.on else None

    def _seconds_left(self) -> int:
        """Until it next puts the wall to sleep, or wakes it."""
        to_morning = _DAY_MS - self._day_ms
        if self._state.is_timed_out:
            return to_morning // 1000
        if self._staying_up_ms >= to_morning:
            return (to_morning + self._awake_ms) // 1000
        return max(self._awake_ms - self._day_ms, self._staying_up_ms) // 1000

    def each_frame(self, milliseconds: int) -> None:
        state, now = self._state, self._clock()
        elapsed, self._counted_at = ticks_between(self._counted_at, now), now
        self._day_ms = (self._day_ms + elapsed) % _DAY_MS
        if self._staying_up_ms:
            self._staying_up_ms = max(0, self._staying_up_ms - elapsed)
        if state.is_timed_out != (self._day_ms >= self._awake_ms and not self._staying_up_ms):
            state.is_timed_out = not state.is_timed_out
            state.note_change()

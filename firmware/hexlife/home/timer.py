"""`awake_hours`: on for that long, and off for the rest of the day. Loaded only for that."""

from hexlife import ticks
from hexlife.home.state import Home
from hexlife.tasks import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_DAY_MS = 86_400_000
_STAY_UP_MS = 3_600_000


class Timer(Task):
    """Its day runs on while the wall is off, so that switching by hand never moves the hours.

    It reads the clock for itself, so that the pause after a crash is counted too.
    """

    def __init__(self, home: Home, hours: float, clock: "Callable[[], int]") -> None:
        self._home, self._clock = home, clock
        self._awake_ms = max(1, round(hours * 3600)) * 1000
        self._counted_at = clock()
        self._day_ms = self._awake_ms if home.is_timed_out else 0
        self._staying_up_ms = 0

    def start_the_day(self) -> None:
        self._counted_at, self._home.is_timed_out = self._clock(), False
        self._day_ms = self._staying_up_ms = 0

    def stay_up(self) -> None:
        if self._home.is_timed_out:
            self._staying_up_ms, self._home.is_timed_out = _STAY_UP_MS, False

    def seconds_left(self) -> int:
        """Until it next puts the wall to sleep, or wakes it."""
        to_morning = _DAY_MS - self._day_ms
        if self._home.is_timed_out:
            return to_morning // 1000
        if self._staying_up_ms >= to_morning:
            return (to_morning + self._awake_ms) // 1000
        return max(self._awake_ms - self._day_ms, self._staying_up_ms) // 1000

    def each_frame(self, milliseconds: int) -> None:
        home, now = self._home, self._clock()
        elapsed, self._counted_at = ticks.between(self._counted_at, now), now
        self._day_ms = (self._day_ms + elapsed) % _DAY_MS
        if self._staying_up_ms:
            self._staying_up_ms = max(0, self._staying_up_ms - elapsed)
        if home.is_timed_out != (self._day_ms >= self._awake_ms and not self._staying_up_ms):
            home.is_timed_out = not home.is_timed_out
            home.note_change()

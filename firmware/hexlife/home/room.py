"""Following the room's light. Only `pin_light_sensor` loads this.

The wall's own light can only add to the reading, so going to sleep never wakes it, and waking never
sends it back to sleep.
"""

from hexlife.runtime import const
from hexlife.state import Night, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.state import Values

# Times are in seconds, and the sensor is read once in each.
_STEADY = const(30)  # a shorter change is a shadow, a headlight or a television
_HUSH_AFTER = const(20)
_SLEEP_AFTER = const(3 * 60)
_LONGEST_SLEEP_AFTER = const(48 * 60)
_NAP = const(3600)  # after a shorter sleep than this, it is slower to sleep again
_STAY_UP = const(30 * 60)
_BROKEN_AFTER = const(20 * 3600)  # longer than any night

_BROKEN = "the light sensor has seen no light for 20 hours: ignoring it"

DIMMEST_PERCENT = 30
_LEAST_STEP_PERCENT = const(6)


def waking_level(dark_level: int, bright_level: int) -> int:
    return min(2 * dark_level + 5, (dark_level + bright_level + 1) // 2)


class Room(Night):
    def __init__(self, state: State, read: "Callable[[], int]") -> None:
        """`read` gives 0 to 65535."""
        self._state, self._read = state, read
        self._dark, self._bright = state.dark_level, state.bright_level
        self._waking = waking_level(self._dark, self._bright)
        self.light = self._level()
        self._recent = [self.light] * _STEADY
        self._state.room_percent = self._percent_for(self.light)
        self._state.is_room_hushed = self.light < self._dark
        self.is_broken = False
        self._sleep_after = _SLEEP_AFTER
        self._darkness = self._unseen = self._staying_up = self._oldest = self._ms = 0

    def touch(self) -> None:
        self._staying_up, self._state.is_room_hushed = _STAY_UP, False

    def add_to(self, status: "Values") -> None:
        status["room"] = {
            "light": self.light,
            "dark_level": self._dark,
            "bright_level": self._bright,
            "percent": self._state.room_percent,
        }

    def each_frame(self, milliseconds: int) -> None:
        self._ms += milliseconds
        if self._ms < 1000:
            return
        seconds, self._ms = self._ms // 1000, self._ms % 1000
        self._recent[self._oldest] = self.light = self._level()
        self._oldest = (self._oldest + 1) % _STEADY
        self._staying_up = max(0, self._staying_up - seconds)
        least, most, before = min(self._recent), max(self._recent), self._summary()
        if least >= self._waking:
            self._wake()
        elif not self.is_broken:
            self._count_darkness(seconds)
        self._follow(least, most)
        if self._summary() != before:
            self._state.notes.pop("sensor_dark", None)
            if self.is_broken:
                self._state.notes["sensor_dark"] = _BROKEN
            self._state.note_change()

    def _wake(self) -> None:
        if self._state.is_dark:
            is_nap = self._unseen < _NAP
            slower = min(4 * self._sleep_after, _LONGEST_SLEEP_AFTER)
            self._sleep_after = slower if is_nap else _SLEEP_AFTER
        self._state.is_dark = self._state.is_room_hushed = self.is_broken = False
        self._darkness = self._unseen = 0

    def _count_darkness(self, seconds: int) -> None:
        """Light counts double, but a flash of it does not undo the whole count."""
        state, is_dark_now = self._state, self.light < self._dark
        darkness = self._darkness + (seconds if is_dark_now else -2 * seconds)
        self._darkness = max(0, min(self._sleep_after, darkness))
        self._unseen = self._unseen + seconds if is_dark_now or state.is_dark else 0
        if self._unseen >= _BROKEN_AFTER:
            # The room may really be dark, with the household away or asleep.
            self.is_broken = self._state.is_room_hushed = True
            state.is_dark = False
        elif not self._darkness:
            self._state.is_room_hushed = False
        elif not self._staying_up:
            self._state.is_room_hushed = self._state.is_room_hushed or self._darkness >= _HUSH_AFTER
            state.is_dark = state.is_dark or self._darkness >= self._sleep_after

    def _follow(self, least: int, most: int) -> None:
        """Only as far as every recent reading agrees."""
        now = self._state.room_percent
        percent = max(self._percent_for(least), min(self._percent_for(most), now))
        if self.is_broken:
            self._state.room_percent = 100
        elif abs(percent - now) >= _LEAST_STEP_PERCENT or percent in (DIMMEST_PERCENT, 100):
            self._state.room_percent = percent

    def _percent_for(self, light: int) -> int:
        above_dark = max(0, min(light, self._bright) - self._dark)
        return DIMMEST_PERCENT + (100 - DIMMEST_PERCENT) * above_dark // (self._bright - self._dark)

    def _level(self) -> int:
        return self._read() * 1001 >> 16

    def _summary(self) -> int:
        state = self._state
        flags = state.is_dark << 2 | state.is_room_hushed << 1 | self.is_broken
        return state.room_percent << 3 | flags

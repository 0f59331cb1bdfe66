"""How much of the show is seen and heard: the fade to off, the room's share, and winks."""

from hexlife.runtime import const
from hexlife.scene import Scene
from hexlife.sound.soundtrack import Soundtrack
from hexlife.state import State
from hexlife.tasks import Task

_FADE_MS = const(1000)
_WINK_MS = const(400)
_ROOM_MS = const(100)  # for each percent, so that the wall follows the room unnoticed


class Dimmer(Task):
    def __init__(self, state: State, scene: Scene, sound: Soundtrack) -> None:
        self._state, self._scene, self._sound = state, scene, sound
        self._brightness = self._loudness = self._wink_ms = 0
        self._fade = self._fade_goal = 0 if state.off_by() else _FADE_MS
        self._room = self._room_goal = 100 * _ROOM_MS
        self.follow_state()
        self._room = self._room_goal
        self._apply()

    def is_lit(self) -> bool:
        return bool(self._fade or self._fade_goal)

    def wink(self, times: int) -> None:
        self._wink_ms = times * _WINK_MS

    def follow_state(self) -> None:
        state = self._state
        self._fade_goal = 0 if state.off_by() else _FADE_MS
        self._room_goal = state.room_percent * _ROOM_MS
        if self._fade_goal:  # a wall that is going out fades from where it was
            self._brightness = state.brightness
            self._scene.full_brightness = state.full_brightness()
            usual = state.installed.brightness or 1
            percent = min(100, state.brightness * state.room_percent // usual)
            self._scene.is_dimmed = percent < 100
            self._loudness = 50 + percent // 2
        if state.hushed_by():
            self._loudness = 0
        self._apply()

    def each_frame(self, milliseconds: int) -> None:
        if self._wink_ms or self._fade != self._fade_goal or self._room != self._room_goal:
            self._wink_ms = _towards(self._wink_ms, 0, milliseconds)
            self._fade = _towards(self._fade, self._fade_goal, milliseconds)
            self._room = _towards(self._room, self._room_goal, milliseconds)
            self._apply()

    def _apply(self) -> None:
        level = _share(self._brightness, self._room, 100 * _ROOM_MS)
        level = _share(level, self._fade, _FADE_MS)
        self._scene.brightness = _share(
            level, abs(self._wink_ms % _WINK_MS * 2 - _WINK_MS), _WINK_MS
        )
        # Sound goes in the first half of the fade, since the speaker's queue lags behind.
        fading = _FADE_MS if self._fade_goal else max(0, 2 * self._fade - _FADE_MS)
        self._sound.set_loudness(_share(self._loudness, fading, _FADE_MS))


def _towards(value: int, goal: int, step: int) -> int:
    return min(goal, value + step) if value < goal else max(goal, value - step)


def _share(value: int, part: int, whole: int) -> int:
    """Rounded up, so that only nothing is dark."""
    return (value * part + whole - 1) // whole

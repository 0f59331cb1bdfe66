"""How much of the show is let out: the fade to off, the room's share, and the button's winks."""

from hexlife.controls import Controls
from hexlife.show.scene import Scene
from hexlife.sound.soundtrack import Soundtrack
from hexlife.tasks import Task

_FADE_MS = 1000
_WINK_MS = 400
_ROOM_MS = 100  # for each percent, so that the wall follows the room unnoticed


class Dimmer(Task):
    def __init__(self, controls: Controls, scene: Scene, sound: Soundtrack) -> None:
        self._controls, self._scene, self._sound = controls, scene, sound
        self._brightness = self._loudness = self._wink_ms = 0
        self._fade = self._fade_goal = 0 if controls.off_by() else _FADE_MS
        self._room = self._room_goal = 100 * _ROOM_MS
        self.follow_controls()
        self._room = self._room_goal
        self._apply()

    def is_lit(self) -> bool:
        return bool(self._fade or self._fade_goal)

    def wink(self, times: int) -> None:
        self._wink_ms = times * _WINK_MS

    def follow_controls(self) -> None:
        controls, home = self._controls, self._controls.home
        self._fade_goal = 0 if controls.off_by() else _FADE_MS
        room = home.room.percent if home.room else 100
        self._room_goal = room * _ROOM_MS
        if self._fade_goal:  # a wall that is going out fades from where it was
            self._brightness = controls.brightness
            self._scene.full_brightness = controls.full_brightness()
            dimmed = min(100, controls.brightness * room // (controls.saved.brightness or 1))
            self._scene.is_gentle = dimmed < 100
            is_by_the_household = home.brightness is not None or room < 100
            self._loudness = 50 + dimmed // 2 if is_by_the_household else 100
        if home.hushed_by():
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
        self._sound.let_out(_share(self._loudness, fading, _FADE_MS))


def _towards(value: int, goal: int, step: int) -> int:
    return min(goal, value + step) if value < goal else max(goal, value - step)


def _share(value: int, part: int, whole: int) -> int:
    """Rounded up, so that only nothing is dark."""
    return (value * part + whole - 1) // whole

"""The button. Any press wakes; short ones dim and then switch off; a long one mutes; two skip."""

from hexlife.show.scene import LIVING
from hexlife.tasks import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.loop import Sculpture

_BOUNCE_MS = 30
_LONG_MS = 800
# These count from letting go.
_DOUBLE_MS = 350  # to the second of two presses
_NO_THIRD_MS = 600
_RUN_ENDS_MS = 1000  # by when a wall that was switched off is dark


class Button(Task):
    """Presses come in runs. A double is a run of just two, and no run wakes what it put out."""

    def __init__(self, is_down: "Callable[[], bool]", wall: "Sculpture") -> None:
        self._is_down, self._wall = is_down, wall
        self._controls, self._home = wall.controls, wall.controls.home
        self._is_stuck = is_down()  # until it has been seen up
        self._held_ms = self._up_ms = 0
        self._alone_ms = _RUN_ENDS_MS  # since the last press
        self._presses = 0  # in this run, which a long or a waking press starts afresh
        self._is_spent = False  # this press has woken it or let the music back, and does no more
        self._has_woken = self._may_be_double = False
        self._before: tuple[int, int | None] = 0, None  # the brightnesses before this run

    def each_frame(self, milliseconds: int) -> None:
        if self._is_down():
            self._up_ms = 0
            if not self._is_stuck:
                self._hold(min(milliseconds, 100))  # a pause in the loop is not a long press
        elif self._up_ms < _BOUNCE_MS:
            self._up_ms += milliseconds
            if self._up_ms >= _BOUNCE_MS:
                self._let_go()
        elif self._alone_ms < _RUN_ENDS_MS:
            self._alone_ms += milliseconds
            if self._may_be_double and self._alone_ms >= _NO_THIRD_MS:
                self._skip()

    def _hold(self, milliseconds: int) -> None:
        before = self._held_ms
        self._held_ms = min(_LONG_MS, before + milliseconds)
        if before < _BOUNCE_MS <= self._held_ms:
            self._go_down()
        elif before < _LONG_MS <= self._held_ms and not (self._is_spent or self._controls.off_by()):
            self._mute()

    def _go_down(self) -> None:
        controls, home = self._controls, self._home
        if self._alone_ms >= _RUN_ENDS_MS:
            self._presses = 0
        if not self._presses:
            self._before = controls.brightness, home.brightness
        if self._may_be_double:  # so the second press was one of many
            self._may_be_double = False
            self._dim()
        self._is_spent = self._has_woken = self._has_woken and self._alone_ms < _DOUBLE_MS
        if not controls.off_by():
            if home.hushed_by():
                self._is_spent = True
                self._wink_for_music()
            home.touch()
        elif not self._presses:
            self._is_spent = self._has_woken = True
            # A wall that has been off since power-up has no hours to keep.
            home.switch_on(starts_the_day=home.is_untouched and not home.on)
            if not controls.brightness:
                controls.brighten()

    def _let_go(self) -> None:
        held_ms, self._held_ms, self._is_stuck = self._held_ms, 0, False
        if held_ms < _BOUNCE_MS:  # a glitch
            return
        is_quick, self._alone_ms = self._alone_ms < _DOUBLE_MS, self._up_ms
        if held_ms < _LONG_MS and not self._has_woken:
            self._presses += 1
            self._may_be_double = is_quick and self._presses == 2
            if not (self._may_be_double or self._is_spent):
                self._dim()

    def _dim(self) -> None:
        controls, home = self._controls, self._home
        if controls.off_by():
            return
        dimmer = controls.brightness * 2 // 3
        if dimmer > (controls.saved.brightness or 100) // 4:
            controls.brightness = home.brightness = dimmer
        else:
            home.switch_off()
            controls.brighten()  # for when it is next woken, since no press makes it brighter
        controls.note_change()

    def _mute(self) -> None:
        self._presses = 0
        self._home.mute = not self._controls.mute
        self._controls.set("mute", self._home.mute)
        self._wink_for_music()

    def _wink_for_music(self) -> None:
        self._wall.dimmer.wink(1 if self._controls.mute else 2)

    def _skip(self) -> None:
        """The first press dimmed at once, so that is taken back."""
        wall, show, controls, home = self._wall, self._wall.show, self._controls, self._home
        (controls.brightness, home.brightness), home.on = self._before, True
        self._may_be_double = False
        wall.dimmer.wink(1)
        controls.pause(False)
        if show.scene.phase == LIVING:
            wall.sound.forget_gap()  # this ending was asked for
            wall.follow_controls()
            if show.has_ending_in_sight():
                show.skip()
            else:
                show.end_now()

"""Whether the wall may be seen and heard. This outlasts a crash, even onto safe settings."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.home.room import Room
    from hexlife.home.timer import Timer


class Home:
    note_change: "Callable[[], None]"  # that of the controls

    def __init__(self) -> None:
        # The record keeps these five.
        self.on = True
        self.is_timed_out = False
        self.is_dark = False  # the room has been dark for long enough to sleep
        self.brightness: int | None = None  # as the button left it
        self.mute: bool | None = None

        self.stored: int | None = None  # what the record says, if this target can keep one
        self.settings_mark = 0  # of the settings that the record goes with
        self.record_fault: tuple[str, str] | None = None

        self.is_untouched = False  # since a power cut that lost the time of day
        self.timer: Timer | None = None
        self.room: Room | None = None

    def off_by(self) -> str | None:
        if not self.on:
            return "switch"
        return "timer" if self.is_timed_out else "dark_room" if self.is_dark else None

    def hushed_by(self) -> str | None:
        if self.is_untouched:
            return "untouched"
        return "dark_room" if self.room and self.room.is_hushed else None

    def switch_off(self) -> None:
        self.on = False
        self.note_change()

    def switch_on(self, starts_the_day: bool) -> None:
        self.on, self.is_dark = True, False
        if self.timer and starts_the_day:
            self.timer.start_the_day()
        elif self.timer:
            self.timer.stay_up()
        self.touch()

    def touch(self) -> None:
        """Someone is there, and awake."""
        self.is_untouched = False
        if self.room:
            self.room.stay_up()
        self.note_change()

"""The settings as they stand now. They outlast a crash, and are lost when the power goes."""

from hexlife.home.state import Home
from hexlife.settings import GAME_KEYS, Settings


class Controls(Settings):
    """`revision` counts changes to anything in the status, so each reader can tell what is new."""

    def __init__(self, saved: Settings, home: Home | None = None) -> None:
        super().__init__(saved.values)
        self.saved = saved
        self.chosen: dict[str, object] = {}  # since power-up; these beat the programme
        self.paused = False
        self.is_held = False  # the pause is a viewer's, and ends when that has gone
        self.revision = 0
        self.home = home or Home()
        self.home.note_change = self.note_change

    def set(self, key: str, value: object) -> None:
        setattr(self, key, value)
        if key in GAME_KEYS:
            self.chosen[key] = value
        self.note_change()

    def off_by(self) -> str | None:
        return self.home.off_by() or (None if self.brightness else "brightness")

    def brighten(self) -> None:
        """To the top of the button's steps."""
        self.home.brightness = None if self.saved.brightness else 100
        self.brightness = self.saved.brightness or 100

    def full_brightness(self) -> int:
        """What the button, the room and fades dim from."""
        return max(self.saved.brightness, self.brightness)

    def pause(self, paused: bool) -> None:
        self.paused, self.is_held = paused, False
        self.note_change()

    def note_change(self) -> None:
        self.revision += 1

"""The pin that powers the LEDs, on a board that has one."""

from hexlife.light.strip import Frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LAST_FRAME_MS = 100  # for the longest strip to take it


class Power:
    """No data may reach LEDs that have no power: they would draw it through their data pin."""

    def __init__(self, set_pin: "Callable[[bool], object]", is_on: bool) -> None:
        self._set_pin = set_pin
        self.is_on = is_on
        self._dark_ms: int | None = None  # since the last frame was sent
        set_pin(is_on)

    def frame_to_send(self, frame: Frame, is_lit: bool, milliseconds: int) -> Frame | None:
        if is_lit:
            self._dark_ms = None
            if self.is_on:
                return frame
            self._switch(True)
        elif self.is_on and self._dark_ms is None:
            self._dark_ms = 0
            return Frame(len(frame.paints), 1, len(frame.colours[0]))  # plain, to end any dithering
        elif self.is_on and self._dark_ms is not None:
            self._dark_ms += milliseconds
            if self._dark_ms >= _LAST_FRAME_MS:
                self._switch(False)
        return None

    def _switch(self, on: bool) -> None:
        self.is_on = on
        self._set_pin(on)

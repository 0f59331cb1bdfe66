"""Taking up the record at power-up."""

from hexlife.controls import Controls
from hexlife.home.record import DARK, DIMMED, MUTED, OFF, TIMED_OUT, UNMUTED, with_checksum
from hexlife.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import RecordStore

_STALE = -1  # equal to no choices, so that the record is written afresh
_DAMAGED = "the record of what was chosen at the wall was damaged, so it started muted"


def recalled(settings: Settings, store: "RecordStore | None", has_hung: bool = False) -> Controls:
    """The controls as the household left them. Power-up starts the timer's day, but a hang not."""
    controls = Controls(settings)
    home = controls.home
    home.is_untouched = settings.has_timer()
    if store:
        home.stored, home.settings_mark = 0, settings.mark or 0
        for record in store.records():
            if len(record) == 8 and record == with_checksum(record[:4]):
                _take(controls, record)
                home.is_timed_out = home.is_timed_out and has_hung
                return controls
            home.stored = _STALE
        if home.stored == _STALE:
            home.mute = controls.mute = True
            home.record_fault = ("record_damaged", _DAMAGED)
    return controls


def _take(controls: Controls, record: bytes) -> None:
    home, flags, mark = controls.home, record[0], record[2] | record[3] << 8
    # New settings win. Safe settings have no mark, and must not wake a wall that was off.
    if controls.saved.mark not in (None, mark):
        home.stored = _STALE
        return
    home.stored, home.settings_mark = flags | record[1] << 8, mark
    home.on = not flags & OFF
    home.is_timed_out = bool(flags & TIMED_OUT) and controls.has_timer()
    home.is_dark = bool(flags & DARK) and type(controls.pin_light_sensor) is int
    if flags & (MUTED | UNMUTED):
        home.mute = controls.mute = bool(flags & MUTED)
    if flags & DIMMED:
        home.brightness = controls.brightness = record[1]

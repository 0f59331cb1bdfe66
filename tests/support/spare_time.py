"""Playing hours of a show in seconds, with only as much spare time as a real target has."""

from typing import NamedTuple

from hexlife.scene import LIVING
from support.virtual import Virtual

# Calls of Show.look_ahead a second, a little under what bench/chip_schedule.py measures.
PICO_LOOKS = 350
_STRIDE_MS = 250


class Played(NamedTuple):
    seconds: float  # from its start to its ending
    note: str
    place: int | None  # in the programme


def games_played(count, looks_a_second, seed=1, **settings):
    """The games after the one at power-up."""
    show = Virtual(seed=seed, track_seconds=10, **settings).show
    played = []
    while len(played) <= count:
        milliseconds = 0
        while show.scene.phase == LIVING:
            _stride(show, looks_a_second)
            milliseconds += _STRIDE_MS
        played.append(Played(milliseconds / 1000, show.schedule_note, show.playing))
        while show.scene.phase != LIVING:
            _stride(show, looks_a_second)
    return played[1:]


def _stride(show, looks_a_second):
    for _ in range(int(looks_a_second * _STRIDE_MS / 1000)):
        if not show.look_ahead():
            break
    show.pass_time(_STRIDE_MS)
    while show.is_due():
        show.advance()

"""Comparing the frames from a target with the simulator's."""

from hexlife.settings import PORT_MA
from support.virtual import Virtual

# What the guard against flashing does depends on when each frame was drawn. With this it rests.
AMPLE_MA = 4000
# On a hexagon these settle within a second or two.
QUICK_GAMES = {"rule": "B3/S23", "speed": 10, "current_limit_ma": AMPLE_MA}
_EARLY_MS = 3  # the frame after a garbage collection is drawn for a guess at its time


def unlike_the_simulator(frames, seed, **settings):
    """The times of any frames that the simulator does not show, in the same order.

    The simulator draws every millisecond, so it passes through every frame that a target can.
    """
    wall = Virtual(seed=seed, frame_ms=1, **{"current_limit_ma": PORT_MA} | settings)
    shown = []
    while wall.clock.now < frames[-1][0] + 500:
        shown.append(wall.words())
        wall.tick()
    strays, place = [], 0
    for time, frame in frames:
        try:
            place = shown.index(frame, max(0, place - _EARLY_MS))
        except ValueError:
            strays.append(time)
    return strays

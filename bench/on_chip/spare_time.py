"""Runs as main.py: how often the show gets to look ahead, while it searches without end."""

from hexlife import power_up, ticks
from hexlife.loop import Sculpture
from hexlife.state import State

SECONDS = 3

settings, devices = power_up.light_and_open(1)
settings.values["game_minutes"] = settings.game_minutes = 10080
wall = Sculpture(devices, State(settings), 1)
look_ahead, looks = wall.show.look_ahead, 0


def counted() -> bool:
    global looks
    looks += 1
    return look_ahead()


wall.show.look_ahead = counted
wall.wake()
started = devices.system.ticks()
while ticks.between(started, devices.system.ticks()) < 1000 * SECONDS:
    wall.frame()
    wall.rest()
print("LOOKS", looks // SECONDS, "DONE")

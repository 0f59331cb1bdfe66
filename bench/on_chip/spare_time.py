"""Runs as main.py: how often the show gets to look ahead, while it searches without end."""

from hexlife.power_up import light_and_open
from hexlife.start import assemble

SECONDS = 3

devices, state = light_and_open(1)
state.choose("game_minutes", 10080)
loop = assemble(devices, state, 1)
show, pace = loop.wall.show, loop.wall.pace
look_ahead, looks = show.look_ahead, 0


def counted() -> bool:
    global looks
    looks += 1
    return look_ahead()


show.look_ahead = counted
loop.wake()
started = pace.clock()
while pace.since(started) < 1000 * SECONDS:
    loop.frame()
    loop.rest()
print("LOOKS", looks // SECONDS, "DONE")

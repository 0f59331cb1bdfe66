"""What the network may ask of a wall: commands, the status, and what the cells look like."""

import json
from binascii import hexlify

from hexlife.errors import InputError
from hexlife.life.board import format_board
from hexlife.light.paints import OwnPalette, tint
from hexlife.light.renderer import Renderer
from hexlife.link import LONGEST_LINE, Link
from hexlife.scene import Scene
from hexlife.settings import PALETTES
from hexlife.wall.commands import Session
from hexlife.wall.wall import Wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import Port, Remote
    from hexlife.state import Values


class AbsentError(Exception):
    """A wall on a computer's USB port has been unplugged, or is being updated."""


class OwnWall:
    """The Remote of a wall with a radio of its own."""

    def __init__(self, wall: Wall) -> None:
        self._wall = wall
        self.run, self.status = Session(wall).run, wall.status

    def revision(self) -> int:
        return self._wall.state.revision

    def on_show(self) -> tuple[Scene, Renderer]:
        return self._wall.show.scene, self._wall.lights.renderer

    def link(self, port: "Port") -> Link:
        return Link(self._wall, port)


def obey(wall: "Remote", line: bytes) -> str:
    """Only plain text may pass: on a serial link, Ctrl-C would give the Python prompt."""
    line = line.strip()
    if not (0 < len(line) <= LONGEST_LINE and min(line) >= 32 and max(line) < 127):
        raise InputError(f"a command is one line of at most {LONGEST_LINE} plain characters")
    return wall.run(line.decode())


def picture(wall: "Remote") -> str:
    """As JSON: the frame's paints in linear light, and which of them each LED has."""
    scene, renderer = wall.on_show()
    return '{"revision":%d,"brightness":%d,"board":"%s","paints":%s,"leds":"%s"}' % (
        wall.revision(),
        scene.brightness,
        format_board(scene.board, scene.shape),
        json.dumps(renderer.paints.mixed, separators=(",", ":")),
        hexlify(renderer.strip.frame.paints).decode(),
    )


def layout(wall: "Remote") -> str:
    """As JSON: where each LED is, in 16-bit numbers, and three colours for each palette."""
    strip, own = wall.on_show()[1].strip, wall.status()["palettes"]
    swatches = {name: _swatch(name, own) for name in list(PALETTES) + list(own)}
    cells, leds = hexlify(strip.cells).decode(), hexlify(strip.leds).decode()
    return json.dumps({"cells": cells, "leds": leds, "palettes": swatches})


def _swatch(name: str, own: "Values") -> list[list[int]]:
    if name in own:
        palette = OwnPalette(own[name])
        return [[palette.tint(120 * at, 0, channel) for channel in range(3)] for at in range(3)]
    return [[tint(name, 120 * at, 2 * at, channel) for channel in range(3)] for at in range(3)]

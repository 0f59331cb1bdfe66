"""What must hold for any bytes at all, for each parser, with a few inputs to start from."""

import io
import json
from contextlib import suppress

from fuzz import network_fuzzing, pattern_fuzzing
from hexlife import InputError, Rule, Shape
from hexlife.protocol import seal, unseal
from hexlife.sound.tracks import Wav
from hexlife.wall.commands import help_text
from hexlife.wall.status_text import status_text
from hexlife_host.audio.tracks import wav_bytes
from hexlife_host.link.client import Client
from hexlife_host.simulator.cable import Cable, CableConnection
from hexlife_host.viewers.shared.led_colours import WallColours
from support.virtual import Virtual

_SHAPES = [Shape(name) for name in ("hex:4", "grid:3x3", "cube:3")]
_STATUS = json.dumps(Virtual().status())
_SCENE = "7 1 6 ending 1f42264bf8f7830d 0000000000000000 spectrum 271 70 90 900"


def protocol(data):
    """A checksum would stop nearly every guess, so lines go in sealed as well as raw."""
    messages = [line.partition(" ") for line in data.decode("latin1").split("\n")[:6]]
    sealed = b"".join(seal(kind, payload) for kind, _, payload in messages)
    if data[:1] in b"SFRE":
        _viewer_survives(seal("S", _STATUS) + sealed + data + b"\n")
    else:
        _sculpture_survives(sealed + data)


def _sculpture_survives(data):
    wall = Virtual(track_seconds=0.1)
    wall.show.look_ahead = lambda: False  # nine tenths of the time, and no part of parsing
    printed = wall.type(data[:600] + b"\r")
    assert all(32 <= ord(character) < 127 or character in "\r\n\b" for character in printed)
    assert wall.status()["game"] >= 1


def _viewer_survives(data):
    cable = Cable()
    client = Client(lambda: CableConnection(cable))
    cable.write(data, 0)
    client.poll()
    assert status_text(client.status).replace("\n", "").isprintable()
    if client.scene:
        assert len(WallColours(client).colours()) == client.scene.shape.cells
    for line in data.split(b"\n"):
        if message := unseal(line):
            assert unseal(seal(*message)) == message


def wav(data):
    with suppress(InputError):
        track = Wav(io.BytesIO(data))
        assert 0 < track.size <= len(data) - track.start
        assert track.size % (2 * track.channels) == 0 and 8000 <= track.rate <= 96000


def rule(data):
    for shape in _SHAPES:
        try:
            read = Rule(data.decode(errors="replace"), shape)
        except InputError as error:
            assert str(error).isprintable() and len(str(error)) < 300
        else:
            again = Rule(str(read), shape)
            assert (again.birth, again.survival) == (read.birth, read.survival)
            assert (read.birth | read.survival) >> shape.degree + 1 == 0


_TRACK = wav_bytes(bytes(16), 32000, 2)
TARGETS = {
    "protocol": (
        protocol,
        [
            *(f"C {line.split()[0]} 1".encode() for line in help_text().splitlines()),
            b"C watch\nC randomize 5 0.5\nC rule b2/s34\nC end\nload 1f\nset 3 on",
            f"S {_STATUS}\nF {_SCENE}".encode(),
            f'F {_SCENE}\nR "ok"'.encode(),
        ],
    ),
    "wav": (wav, [_TRACK, _TRACK[:12] + b"LIST\x03\0\0\0odd\0" + _TRACK[12:]]),
    "rule": (rule, [b"B23/S23H", b"23/3", b"s2-6,9-12 b10,"]),
    "pattern": (pattern_fuzzing.check, pattern_fuzzing.SEEDS),
    **network_fuzzing.TARGETS,
}

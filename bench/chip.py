"""The firmware's speed on an emulated RP2040. Times are its cycle counts, not this computer's.

Arguments choose some of the walls, by words in their titles: chip.py circuitpython stereo
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from hexlife_host.audio.tracks import converted
from hexlife_host.common.files import ENDING_WAV
from support import chip
from support.chip_images import image_for
from support.chip_target import LOOKS, template_with, toml
from support.command import flashed
from support.disks import card_with
from support.dithering import frames_drawn
from support.recording import at_volume, command, samples_of, watching

LIVING_SECONDS = 5  # long enough to include a garbage collection, as the track is too


class Wall(NamedTuple):
    title: str
    runtime: str
    ready: float  # seconds, by when the show is running
    settings: str
    rate: int = 32000
    channels: int = 1
    is_large: bool = False
    mcu: str = "pico"


def hexagons(runtime: str, ready: float) -> list[Wall]:
    return [
        Wall(f"hex:4, {track}", runtime, ready, template_with(), rate, channels)
        for track, rate, channels in (("32 kHz mono", 32000, 1), ("44.1 kHz stereo", 44100, 2))
    ]


def large(runtime: str, ready: float, shape: str) -> Wall:
    settings = toml({"shape": shape, "current_limit_ma": 10000} | LOOKS)
    return Wall(shape, runtime, ready, settings, is_large=True)


WALLS = [
    *hexagons("micropython", 2),
    Wall("hex:4, Pico W, 24 kHz mono", "micropython", 2, template_with(), 24000, mcu="picow"),
    *hexagons("circuitpython", 8.2),
    large("micropython", 3.5, "grid:32x32"),
    large("circuitpython", 9, "grid:16x16"),
    large("circuitpython", 10, "cube:8"),
]


def measure(wall: Wall, work: Path) -> list[str]:
    track = converted(ENDING_WAV, wall.rate, wall.channels, seconds=3 if wall.is_large else None)
    samples, rate = samples_of(track)
    ready = wall.ready
    ends = ready + LIVING_SECONDS
    done = ends + len(samples) / rate + 0.3
    events = [
        *watching(ready, done),
        command(ready + 0.1, "randomize 141806"),  # so long that looking ahead never rests
        command(ends, "end"),
        command(done, "check"),
    ]
    asked = {"mcu": wall.mcu, "settings": wall.settings, "compiled": True}
    folder = flashed(work / "flash", wall.runtime, **asked)
    card = card_with(work, track)
    run = chip.power_up(wall.runtime, folder, done + 1.2, events, card, mcu=wall.mcu)
    status = run.messages("S")[-1]
    lit, first_frame = run.frames[0]
    moves = next(time for time, frame in run.frames if frame != first_frame)
    expected = at_volume(samples, status["volume"], wall.runtime)
    expected = expected.repeat(2, axis=0) if rate == 24000 else expected  # the driver doubles it
    track_heard = run.tracks()[-1]  # as CircuitPython starts the clock, the lowest bit can be set
    drawn = frames_drawn(run)
    pace = "{:.1f} frames a second, longest gap {:.1f} ms".format
    settled = ready + (1 if wall.is_large else 0.3)  # a large board takes a while to sow
    return [
        f"first frame after power-up: {lit / 1000:.2f} s; the game moves at {moves / 1000:.2f} s",
        "living, with a viewer: " + pace(*drawn.pace(settled, ends - 0.1)),
        "ending, from the card: " + pace(*drawn.pace(ends - 0.1, done)),
        f"wrong samples: {track_heard.wrong_samples(expected)} of {2 * len(samples):,}",
        f"free heap: {status['free_bytes'] / 1024:.1f} KiB",
        *status["notes"],
    ]


def report(wall: Wall) -> str:
    image = image_for(wall.mcu, wall.runtime)
    if not image.path:
        return f"Not measured: {wall.runtime}, {wall.title}. Set {image.variable} to a UF2's path."
    with tempfile.TemporaryDirectory() as work:
        lines = measure(wall, Path(work))
    return "\n  ".join([f"Emulated RP2040 at 125 MHz, {wall.runtime}, {wall.title}", *lines])


def main() -> None:
    words = sys.argv[1:]
    for wall in WALLS:
        if all(word in f"{wall.runtime} {wall.title}" for word in words):
            print(report(wall), flush=True)


if __name__ == "__main__":
    main()

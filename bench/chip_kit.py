"""The guide's wall on an emulated Prop-Maker, with each of MicroPython's images for it.

With a viewer attached, it plays its first game, goes round that game's loop,
plays the whole ending from flash, and starts the next. Times are the chip's cycle counts.
Arguments choose an image: chip_kit.py feather
"""

import sys
import tempfile
from pathlib import Path

from hexlife_host.common.files import ENDING_WAV
from support import chip
from support.chip_images import image_for
from support.command import flashed
from support.dithering import frames_drawn
from support.recording import at_volume, command, samples_of, watching
from support.runtimes import ROOT

SETTINGS = ROOT / "hardware" / "kit-printed" / "hexlife-propmaker.toml"
IMAGES = {"itsybitsy": (False, 2.3), "feather": (True, 4.1)}  # is it slow, and when is it running
MOST_SECONDS = 32  # until the track is over


def measure(is_slow: bool, ready: float, work: Path) -> list[str]:
    samples, _ = samples_of(ENDING_WAV.read_bytes())
    folder = flashed(work / "flash", mcu="propmaker", settings=SETTINGS.read_text(), compiled=True)
    done = ready + MOST_SECONDS
    events = [*watching(ready, done + 1), command(done, "check")]
    run = chip.power_up("micropython", folder, done + 1, events, mcu="propmaker", is_slow=is_slow)
    status, drawn = run.messages("S")[-1], frames_drawn(run)
    assert status["game"] == 2
    lit, first_frame = run.frames[0]
    moves = next(time for time, frame in run.frames if frame != first_frame)
    began, ended = (ms / 1000 for ms in run.details["sounded"])
    wrong = run.wrong_samples(at_volume(samples, status["volume"], "micropython"))
    pace = "{:.1f} frames a second, longest gap {:.1f} ms".format
    return [
        f"a miss of the flash cache: {run.details['miss_cycles']} cycles",
        f"first frame after power-up: {lit / 1000:.2f} s; the game moves at {moves / 1000:.2f} s",
        "living, and round the loop: " + pace(*drawn.pace(ready, began - 0.3)),
        "the ending, into the next game: " + pace(*drawn.pace(began - 0.3, ended)),
        "refreshes of dither: {:.1f} a second, longest gap {:.1f} ms".format(*run.pace(ready)),
        f"wrong samples: {wrong} of {2 * len(samples):,}",
        f"free heap: {status['free_bytes'] / 1024:.1f} KiB",
        *status["notes"],
    ]


def main() -> None:
    for name in sys.argv[1:] or IMAGES:
        is_slow, ready = IMAGES[name]
        image = image_for("propmaker", "micropython", is_slow)
        if not image.path or name not in image.variable.lower():
            print(f"Not measured: the kit. Set {name.upper()}_UF2 to a UF2's path.")
            continue
        with tempfile.TemporaryDirectory() as work:
            lines = measure(is_slow, ready, Path(work))
        print(f"Emulated Prop-Maker, {Path(image.path).name}", *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()

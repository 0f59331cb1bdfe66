"""What dithering adds to a dim fade, on an emulated RP2040 with the kit's 113 LEDs."""

import tempfile
from pathlib import Path

import numpy as np

from support import chip
from support.chip_target import toml
from support.command import flashed
from support.dithering import AMBER, STEP_SECONDS, levels_of, one_fade, sums_of_four

READY = 2.0


def colours_in_a_fade(work: Path, dither: bool) -> str:
    """Of one cell as it is born. The eye mixes each run of four refreshes."""
    settings = toml({"dither": dither, "led_skip": 1, "brightness": 20} | AMBER)
    folder = flashed(work / "flash", settings=settings, compiled=True)
    start = READY + STEP_SECONDS
    run = chip.power_up("micropython", folder, start + 1.1, one_fade(READY))
    levels = levels_of(run, start)
    born = levels[:, (levels[-1] - levels[0]).sum(axis=1).argmax()]
    colours = len(np.unique(sums_of_four(born) if dither else born, axis=0))
    return f"colours in a fade at brightness 20, {'dithered' if dither else 'plain'}: {colours}"


def main() -> None:
    if not chip.uf2_for("micropython"):
        print("Not measured: dithering. Set MICROPYTHON_UF2 to a UF2's path.")
        return
    print("Emulated RP2040 at 125 MHz, micropython, with led_skip = 1")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for dither in (False, True):
            print("  " + colours_in_a_fade(work / str(dither), dither), flush=True)


if __name__ == "__main__":
    main()

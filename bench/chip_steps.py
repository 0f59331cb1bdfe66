"""The steppers' speed on an emulated RP2040. Times are its cycle counts, not this computer's."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from hexlife_host.common.files import FIRMWARE_PACKAGE
from support import chip
from support.command import flashed

PLAIN = "life/step_plain.py"  # the baseline, which `flash` leaves out
HEADINGS = ("", "plain", "tuned", "times", "hard rule", "+ history", "set-up", "a game")
COLUMNS = ("{:16}" + "{:>11}" * 7).format


def row(figures: dict) -> str:
    assert figures["agrees"] and not figures["allocated"], figures
    assert not figures["looped"], "the history rests once a game has looped"
    return COLUMNS(
        figures["shape"],
        f"{figures['plain']:,.0f} us",
        f"{figures['step']:,.0f} us",
        f"{figures['plain'] / figures['step']:.0f}",
        f"{figures['hard']:,.0f} us",
        f"{figures['advance']:,.0f} us",
        f"{figures['set_up'] / 1000:.1f} ms",
        f"{figures['bytes'] / 1024:.1f} KiB",
    )


def steps(runtime: str, work: Path) -> list[str]:
    folder = flashed(work / "flash", runtime)
    program = "main.py" if runtime == "micropython" else "code.py"
    shutil.copy(Path(__file__).parent / "on_chip" / "steps.py", folder / program)
    shutil.copy(FIRMWARE_PACKAGE / PLAIN, folder / "hexlife" / PLAIN)
    printed = chip.power_up(runtime, folder, 40, until="DONE").serial
    assert "DONE" in printed, printed
    rows = [row(json.loads(figures)) for figures in re.findall("FIGURES (.*)", printed)]
    return [COLUMNS(*HEADINGS), *rows]


def main() -> None:
    for runtime, variable in chip.UF2_VARIABLES.items():
        if chip.uf2_for(runtime):
            with tempfile.TemporaryDirectory() as work:
                lines = steps(runtime, Path(work))
            heading = f"Emulated RP2040 at 125 MHz, {runtime}: one generation"
            print(heading, *lines, sep="\n  ", flush=True)
        else:
            print(f"Not measured: {runtime}'s steppers. Set {variable} to a UF2's path.")


if __name__ == "__main__":
    main()

"""The rigs' flash cache, against a score that was published for a real Pico.

Usage: chip_cache.py FOLDER, where that is tests/perf_bench in a copy of MicroPython's source.
"""

import re
import sys
import tempfile
from pathlib import Path

from support import chip
from support.chip_images import image_for

REAL_PICO = 154  # bm_chaos.py on MicroPython 1.28, in that project's pull request 19352


def score(mcu: str, benchmarks: Path) -> str:
    parts = [(benchmarks / name).read_text() for name in ("bm_chaos.py", "benchrun.py")]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text("\n".join([*parts, "bm_run(100, 100)", "print('DONE')"]))
        run = chip.power_up("micropython", Path(folder), 20, until="DONE", mcu=mcu)
    microseconds, work = map(int, re.findall(r"(\d+) (\d+) \d+\s+DONE", run.serial)[0])
    return f"{1e6 * work / microseconds:.0f}, at {run.details['miss_cycles']} cycles a miss"


def main() -> None:
    print(f"bm_chaos.py, on which a real Pico scores {REAL_PICO}")
    for mcu in ("pico", "pico2"):
        if image_for(mcu, "micropython").path:
            print(f"  Emulated {mcu}: {score(mcu, Path(sys.argv[1]))}", flush=True)


if __name__ == "__main__":
    main()

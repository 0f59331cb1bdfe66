"""Runs code.py in the current folder as CircuitPython would, on Blinka, and prints the record."""

import gc
import json
import random
import runpy
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from stand_ins import bench, blinka, circuitpython

_PLATFORMS = {"rp2040": "RP2040", "rp2350": "RP2350", "imxrt1062": "NXP IMXRT10XX"}


def note_frame(pin, words):
    bench.record["led_pin"] = pin
    bench.note_frame(words)
    bench.spend(10 * bench.state["channels"] * len(words))


scenario = json.loads(Path(sys.argv[1]).read_text())
console = circuitpython.Console()
bench.events = scenario["events"]
bench.on_virtual_time, bench.on_input = True, console.receive
bench.state.update(scenario["state"])
bench.choose_board(scenario["mcu"])
microcontroller = blinka.connect(note_frame)
microcontroller.watchdog = None if bench.is_teensy() else circuitpython.Watchdog()
microcontroller.nvm = None if bench.is_teensy() else circuitpython.Nvm()
microcontroller.ResetReason = SimpleNamespace(WATCHDOG="watchdog")
microcontroller.cpu = SimpleNamespace(reset_reason=bench.state.get("reset_cause"))
sys.modules.update(circuitpython.modules(console))
gc.mem_free = lambda: 64 * 1024
sys.path[:0] = [".", "lib"]
sys.platform = _PLATFORMS[bench.chip]
sys.implementation.name, sys.implementation.version = "circuitpython", (10, 0, 0)
random.seed(1)  # with virtual time, this makes every run the same
with suppress(KeyboardInterrupt):
    runpy.run_path("code.py")
assert Path(sys.modules["neopixel"].__file__).resolve() == Path("lib/neopixel.py").resolve()
Path(sys.argv[1] + ".audio").write_bytes(bench.audio)
bench.record["drivers"] = bench.imported_drivers(sys.modules)
print(json.dumps(bench.record | {"serial": console.sent.decode()}))

"""Booting a flashed folder on real MicroPython or on Blinka, with stand-ins and virtual time."""

import json

import numpy as np

from support.recording import Recording
from support.runtimes import ON_RUNTIME, run_script


def boot(folder, mcu, seconds, events=(), **state):
    """Ctrl-C ends the run. Events and states are those of stand_ins/bench.py."""
    events = sorted([*events, [seconds, "ctrl-c", None]], key=lambda event: event[0])
    scenario = folder.parent / "scenario.json"
    scenario.write_text(json.dumps({"mcu": mcu, "events": events, "state": state}))
    on_blinka = (folder / "code.py").exists()
    script = ("cpython", "boot_blinka.py") if on_blinka else ("micropython", "boot_virtual.py")
    record = run_script(*script, scenario, cwd=folder, path=ON_RUNTIME)
    assert record["violations"] == []
    channels = record["i2s"][-1][1] if record["i2s"] else 1
    audio = np.fromfile(f"{scenario}.audio", "<i2").reshape(-1, channels)
    return Recording(record["frames"], record["serial"], audio.repeat(2 // channels, 1), record)


def card(image, kind=None):
    return {"image": str(image), "kind": kind}

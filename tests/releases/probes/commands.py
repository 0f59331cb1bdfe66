"""Each command's exit code, JSON and files. A question is what follows `hexlife`."""

import json
import shlex
import subprocess
import wave
from pathlib import Path

from PIL import Image

from releases.probes.running import hexlife, write_song
from support.command import HEXLIFE

_GIVEN = {
    "grid.toml": 'shape = "grid:6x5"\nwrap = true\nrule = "B36/S23"\nchance = 0.3\nspeed = 4\n',
    "misspelt.toml": "brigthness = 5\n",
    "too-bright.toml": "brightness = 101\n",
    "same-pin.toml": "pin_leds = 3\npin_button = 3\n",
    "future.toml": "format = 99\n",
    "broken.rle": "x = 3, y = 3\nnot a pattern?\n",
}


def answer(line, folder):
    for name, text in _GIVEN.items():
        Path(name).write_text(text)
    write_song("song.wav", 1)
    code, output, messages = _on_a_simulator(line) if "PORT" in line else hexlife(line)
    if code:
        return {"exit": code, "output": output, "explained": bool(messages)}
    found = {"exit": code}
    if "--json" in line:
        found["json"] = [json.loads(each) for each in output.splitlines()]
    for name in ("ending.wav", "out.wav", "out/ending.wav", "out.gif"):
        if Path(name).exists():
            found[name] = _described(name)
    return found


def _on_a_simulator(line):
    command = [*HEXLIFE, *shlex.split("sim --pty --seed 19444 --speed 0.01")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as simulator:
        try:
            return hexlife(line.replace("PORT", simulator.stdout.readline().strip()))
        finally:
            simulator.kill()


def _described(name):
    if name.endswith(".gif"):
        with Image.open(name) as picture:
            return picture.format
    with wave.open(name) as track:
        channels, width, rate, samples = track.getparams()[:4]
    return f"{samples / rate:.2f} s, {rate} Hz, {channels} x {8 * width} bits"

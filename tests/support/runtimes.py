"""Running the scripts in tests/on_runtime on each real runtime."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
ROOT = TESTS.parent
ON_RUNTIME = TESTS / "on_runtime"
RUNTIMES = ["cpython", "micropython", "wasm"]
_OWN_TOOLS = [ROOT / ".tools" / "bin", ROOT / ".tools" / "node" / "bin"]
_FROM_CONDA_FORGE = ("micropython", "node")
_DEBIAN_PACKAGES = {  # where the name is not the program's
    "bgolly": "golly",
    "chromium": "chromium-headless-shell",
    "dnsmasq": "dnsmasq-base",
    "ip": "iproute2",
    "mosquitto_passwd": "mosquitto",
    "ffprobe": "ffmpeg",
    "mcopy": "mtools",
    "mkfs.vfat": "dosfstools",
    "setpriv": "util-linux",
}


def tool(name):
    """A program from `make test`'s own set-up, or else from the PATH. Skips the test without it."""
    folders = [*map(str, _OWN_TOOLS), os.environ["PATH"], "/usr/sbin", "/sbin"]
    program = shutil.which(name, path=os.pathsep.join(folders))
    if not program and name in _FROM_CONDA_FORGE:
        pytest.skip(f"needs {name}: `make test` gets it from conda-forge, or put it on the PATH")
    if not program:
        pytest.skip(f"needs {name}: `sudo apt install {_DEBIAN_PACKAGES.get(name, name)}`")
    if name == "node" and not (TESTS / "node_modules").is_dir():
        pytest.skip("needs the packages in tests/package.json: `make test` gets them from npm")
    return program


def run_script(runtime, name, *args, cwd=TESTS, path=ROOT / "firmware", timeout=600):
    """The JSON that a script prints last."""
    if runtime == "wasm":
        command = [tool("node"), TESTS / "wasm.mjs"]
    elif runtime == "micropython":
        command = [tool("micropython"), "-X", "heapsize=32M"]
    else:
        command = [sys.executable]
    result = subprocess.run(
        [*command, ON_RUNTIME / name, *map(str, args)],
        cwd=cwd,
        env=os.environ | {"MICROPYPATH": str(path)},
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return json.loads(result.stdout.splitlines()[-1])

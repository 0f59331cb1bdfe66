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


def tool(name):
    """A program from `make test`'s own set-up, or else from the PATH."""
    path = os.pathsep.join([str(ROOT / ".tools" / "bin"), os.environ["PATH"], "/usr/sbin", "/sbin"])
    return shutil.which(name, path=path) or pytest.skip(f"needs {name}: see docs/testing.md")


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

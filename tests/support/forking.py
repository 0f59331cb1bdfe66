"""Starting the `hexlife` command from a process that has already imported its libraries.

Importing them takes most of a short command's time. The command still has a process of its own,
and imports the project's modules afresh.
"""

import multiprocessing
import multiprocessing.forkserver
import os
import runpy
import signal
import sys
from pathlib import Path
from unittest import mock

# macOS's system libraries are not safe to use after a fork.
CAN_FORK = sys.platform == "linux"


def start_hexlife(args, cwd, environment, stdin, stdout, stderr):
    """Its multiprocessing.Process. The three streams are paths."""
    context = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
    if CAN_FORK:
        context.set_forkserver_preload(["support.preloaded"])
        with mock.patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parents[1])):
            multiprocessing.forkserver.ensure_running()
    details = (list(map(str, args)), cwd, dict(environment), stdin, stdout, stderr)
    process = context.Process(target=_become_hexlife, args=details, daemon=True)
    process.start()
    return process


def _become_hexlife(args, cwd, environment, stdin, stdout, stderr):
    for number, (path, mode) in enumerate([(stdin, "rb"), (stdout, "ab"), (stderr, "ab")]):
        with open(path, mode) as stream:
            os.dup2(stream.fileno(), number)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv[1:] = args
    runpy.run_module("hexlife_host", run_name="__main__")

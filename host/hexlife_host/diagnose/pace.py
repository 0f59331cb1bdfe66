"""Whether a wall draws as many frames as it should, and if not, why."""

import time
from typing import Any

from hexlife import Shape
from hexlife_host.common.targets import RUNTIMES, profiles
from hexlife_host.install.runtime_instructions import advice_on_image
from hexlife_host.link.client import Client

_LEAST_SHARE = 0.9  # of the frames that it aims for
_MEASURING_SECONDS = 4.5  # the wall counts over the last four
_EASY_SPEED = 10


def measured_status(client: Client, patience: float) -> dict[str, Any]:
    """A wall that seems slow may only just have started, so it gets a second chance."""
    if is_slow(client.status):
        deadline = time.monotonic() + _MEASURING_SECONDS
        while time.monotonic() < deadline:
            client.poll(0.1)
        client.wait_until_ready(patience)
    return client.status


def is_slow(status: dict[str, Any]) -> bool:
    return bool(status["frames_per_second"] * status["frame_ms"] < 1000 * _LEAST_SHARE)


def why_slow(status: dict[str, Any]) -> str:
    mcu, _, runtime = status["target"].partition(" ")
    known = profiles(runtime) if runtime in RUNTIMES else []
    causes = []
    for profile in (board for board in known if board.mcu == mcu):
        if advice := advice_on_image(profile, status["image"]):
            causes.append(advice)
        if (cells := Shape(status["shape"]).cells) > profile.smooth_cells:
            causes.append(f"{cells:,} cells are many for CircuitPython, and MicroPython is faster")
    if status["speed"] > _EASY_SPEED and not status["paused"]:
        causes.append(f"it plays {status['speed']:g} generations a second")
    return "; ".join(causes) or (
        "its runtime may read flash slowly, boot.py may start something else, or the firmware is "
        "source, which `hexlife flash` without --source compiles"
    )

"""Target profiles: one TOML file of facts for each board, in firmware/hexlife/targets.

`hexlife flash` installs a profile's `record()`, for the firmware's parts.py to open.

In a file, `like` names the profile that supplies whatever is left out, apart from `machine_names`
and `usb_ids`. The table of a runtime overrides the top level, and a board supports the runtimes
that it has a table for. A profile that is named after its chip serves any board with that chip.
"""

import json
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from hexlife.life.board import MOST_LIT_CELLS
from hexlife_host.common.files import FIRMWARE_PACKAGE

RUNTIMES = ("micropython", "circuitpython")
FOLDER = FIRMWARE_PACKAGE / "targets"
_RECORDED = ("frame_ms", "byte_us", "rates", "pins", "drivers", "facts")
_NOT_INHERITED = ("machine_names", "usb_ids")


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A board with a runtime."""

    mcu: str  # the file's name, and the word for --mcu
    runtime: str
    title: str

    # Recognising it
    chip: str  # in lower case, as it appears in os.uname().machine
    usual_board: str  # what to assume when only the chip is known
    machine_names: list[str] = field(default_factory=list)  # in os.uname().machine, before "with"
    usb_ids: list[str] = field(default_factory=list)  # as "VVVV:PPPP"

    # Putting the runtime on it
    download: str
    # For a board that has no image of its own: the machine names of those that it can run.
    borrowed_image: str = ""  # which is the one to download
    slow_image: str = ""  # the way out if that does not start
    slow_download: str = ""
    boot_drive: str = ""
    install_steps: list[str]  # with {page} for `download` and {drive} for `boot_drive`

    # What it can take
    flash_kib: int  # of the file system
    block_bytes: int  # the unit in which that gives out room
    architecture: str = ""  # mpy-cross's name for the processor, if modules can be compiled
    machine_code: list[str] = field(default_factory=list)  # how those modules' paths start
    empty_files: list[str] = field(default_factory=list)  # that the runtime needs to find
    usable_pins: list[list[int]]  # the first and the last of each run
    analogue_pins: list[list[int]]  # of the chip, in the same form
    most_cells: int = MOST_LIT_CELLS
    smooth_cells: int = MOST_LIT_CELLS  # with more, `flash` warns that it will be slow

    # For the firmware
    frame_ms: int
    byte_us: int  # what each byte for the LEDs adds to a frame, on a strip long enough to matter
    rates: list[int]  # samples a second that it plays; none if it has no sound
    pins: dict[str, int | bool]  # by role; false for a part that the board lacks
    drivers: dict[str, str]  # the function in hexlife.drivers that opens each part
    facts: dict[str, Any] = field(default_factory=dict)  # for those drivers

    @property
    def is_generic(self) -> bool:
        return self.mcu == self.chip

    def record(self) -> bytes:
        recorded = {key: getattr(self, key) for key in _RECORDED}
        return json.dumps({"name": f"{self.mcu} {self.runtime}"} | recorded).encode()


def mcu_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def profiles(runtime: str) -> list[Profile]:
    """Of every board that has the runtime."""
    return [profile(mcu, runtime) for mcu in mcu_names() if runtime in _board(FOLDER, mcu)]


def profile(mcu: str, runtime: str = "micropython") -> Profile:
    return _profile(FOLDER, mcu, runtime)


@cache
def _profile(folder: Path, mcu: str, runtime: str) -> Profile:
    board = _board(folder, mcu)
    shared = {key: value for key, value in board.items() if key not in RUNTIMES}
    return Profile(mcu=mcu, runtime=runtime, **_merged(shared, board[runtime]))


@cache
def _board(folder: Path, mcu: str) -> dict[str, Any]:
    own = tomllib.loads((folder / f"{mcu}.toml").read_text(encoding="utf-8"))
    return _merged(_inherited(_board(folder, own.pop("like"))), own) if "like" in own else own


def _inherited(table: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _inherited(value) if key in RUNTIMES else value
        for key, value in table.items()
        if key not in _NOT_INHERITED
    }


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }

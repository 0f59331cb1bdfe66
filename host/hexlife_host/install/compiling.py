"""Compiling modules with mpy-cross, so that MicroPython need not do it at every power-up."""

import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

# By their numbers in MicroPython's py/persistentcode.h.
_ARCHITECTURES = {2: "x64", 4: "armv6m", 6: "armv7em", 7: "armv7emsp", 8: "armv7emdp"}
_PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class MpyFormat:
    """The defaults are those of every MicroPython that hexlife supports."""

    architecture: str
    version: int = 6
    sub_version: int = 3

    @classmethod
    def reported(cls, mpy: int) -> Self | None:
        """From a board's sys.implementation._mpy. None if we compile nothing for its processor."""
        architecture = _ARCHITECTURES.get((mpy >> 10) & 0xF)
        return cls(architecture, mpy & 0xFF, (mpy >> 8) & 3) if architecture else None

    def can_load(self, module: bytes) -> bool:
        if len(module) < 4 or module[:2] != bytes([ord("M"), self.version]):
            return False
        has_machine_code = module[2] >> 2
        return not has_machine_code or (module[2] & 3) == self.sub_version


def compiled(
    sources: dict[str, bytes], mpy: MpyFormat, machine_code: tuple[str, ...] = ()
) -> dict[str, bytes] | None:
    """Each .py as an .mpy, or None if this computer cannot make them all in that format.

    Paths that start as one of `machine_code` does become that, and the rest bytecode.
    """
    try:
        import mpy_cross
    except (ImportError, SystemExit):  # it exits if it finds no program of its own
        return None

    def compile_one(path: str) -> bytes:
        # Bytecode is the same for every processor, so it is compiled only once.
        flags: tuple[str, ...] = ("-X", "emit=native") if path.startswith(machine_code) else ()
        if flags or b"@micropython." in sources[path]:
            flags += (f"-march={mpy.architecture}",)
        return _compile(mpy_cross.mpy_cross, path, sources[path], flags)

    mpy_cross.fix_perms()
    try:
        with ThreadPoolExecutor() as pool:
            modules = dict(zip(map(mpy_name, sources), pool.map(compile_one, sources), strict=True))
    except (OSError, subprocess.SubprocessError):
        return None
    return modules if all(map(mpy.can_load, modules.values())) else None


def mpy_name(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


@cache
def _compile(program: str, path: str, source: bytes, flags: tuple[str, ...]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "module.py").write_bytes(source)
        # -s is the name for tracebacks: a board has the dotted one in memory anyway. -O3 drops
        # their line numbers, which would fill 4 KiB.
        name = path.removesuffix(".py").replace("/", ".")
        command = [program, *flags, "-O3", "-s", name, "module.py"]
        subprocess.run(
            command, cwd=folder, check=True, capture_output=True, timeout=_PATIENCE_SECONDS
        )
        return Path(folder, "module.mpy").read_bytes()

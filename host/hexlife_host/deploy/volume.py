"""Somewhere to install: what it must offer, and the kind that is a folder on this computer."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

Progress = Callable[[int], None]  # told of each further run of bytes written


class Volume(Protocol):
    """Paths are relative, with forward slashes."""

    def size(self, path: str) -> int | None:
        """None if there is no such file."""

    def sha256(self, path: str) -> str: ...

    def read(self, path: str) -> bytes: ...

    def write(self, path: str, data: bytes, progress: Progress) -> None: ...

    def rename(self, old: str, new: str) -> None:
        """Replacing any file that has the new name."""

    def remove(self, path: str) -> None: ...

    def free_bytes(self) -> int: ...


class FolderVolume:
    """A plain folder, or a CIRCUITPY drive."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def size(self, path: str) -> int | None:
        return (self.root / path).stat().st_size if (self.root / path).is_file() else None

    def sha256(self, path: str) -> str:
        return hashlib.sha256(self.read(path)).hexdigest()

    def read(self, path: str) -> bytes:
        return (self.root / path).read_bytes()

    def write(self, path: str, data: bytes, progress: Progress) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        with (self.root / path).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # a drive gets no other warning before the board restarts
        progress(len(data))

    def rename(self, old: str, new: str) -> None:
        (self.root / old).replace(self.root / new)

    def remove(self, path: str) -> None:
        (self.root / path).unlink()

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.root).free

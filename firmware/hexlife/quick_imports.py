"""Making MicroPython's imports about three times as quick.

For each module it asks flash for a folder, a .py and an .mpy, and then opens one. littlefs reads
every folder on the path afresh each time, which is most of a Pico's start-up. So the package is
imported through a view of flash that remembers the folders that it has listed. main.py loads this
file by its path, to be ahead of the package.
"""

import os
import sys

import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOUNT_POINT = "/_"  # short, since every module keeps its whole path
_NO_SUCH_FILE = 2
listings: dict[str, dict[str, int]] = {}


class _ListedOnce:
    """As much of a file system as importing needs."""

    def __init__(self, root: str) -> None:
        self._root = root

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        folder, _, name = path.rpartition("/")
        if folder not in listings:
            entries = os.ilistdir(self._root + folder or "/")
            listings[folder] = {entry[0]: entry[1] for entry in entries}
        if name not in listings[folder]:
            raise OSError(_NO_SUCH_FILE)
        return (listings[folder][name],) + (0,) * 9

    def open(self, path: str, mode: str) -> "Any":  # noqa: ANN401
        return open(self._root + path, mode)


if _MOUNT_POINT not in sys.path:
    vfs.mount(_ListedOnce(os.getcwd().rstrip("/")), _MOUNT_POINT)
    sys.path.insert(0, _MOUNT_POINT)

"""Sharing a port that `hexlife serve` has open. Others go through the server, or borrow the port.

Each claim is a lock on a file, so it ends with its program, however that ends.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

import typer
from filelock import FileLock, Timeout

from hexlife import InputError
from hexlife_host.link.web import is_address

_LENDING_SECONDS = 10


def own_folder() -> Path:
    return Path(typer.get_app_dir("hexlife"))


def write_secret(path: Path, values: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    path.write_text(json.dumps(values), "utf-8")


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"))


def _is_held(path: Path) -> bool:
    try:
        with _lock(path).acquire(timeout=0.05, poll_interval=0.01):  # others may be looking too
            return False
    except Timeout:
        return True


def _notice_of(port: str) -> Path:
    return own_folder() / "serving" / f"{crc32(os.path.realpath(port).encode()):08x}.json"


def served() -> dict[str, str]:
    """The address of each port that is being served, by the port's real path."""
    found = {}
    for notice in (own_folder() / "serving").glob("*.json"):
        with suppress(OSError, ValueError):
            if _is_held(notice):
                found.update(json.loads(notice.read_bytes()))
    return found


@contextmanager
def announced(port: str, address: str) -> Iterator[None]:
    notice = _notice_of(port)
    write_secret(notice, {os.path.realpath(port): address})
    with _lock(notice):
        yield


def is_wanted() -> bool:
    return _is_held(own_folder() / "wanted")


@contextmanager
def borrowed(port: str | None) -> Iterator[None]:
    """For work that needs the board itself. Any server lets go until the block is over."""
    if port and is_address(port):
        raise InputError("this needs the wall's USB port, and cannot be done over the network")
    if not (own_folder() / "serving").is_dir():
        yield
        return
    lock = _lock(own_folder() / "wanted")
    with suppress(Timeout):  # then another program has asked already
        lock.acquire(timeout=0.5)
    try:
        deadline = time.monotonic() + _LENDING_SECONDS
        while served() and time.monotonic() < deadline:
            time.sleep(0.05)
        yield
    finally:
        lock.release()

"""Converting sound files into a music folder."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hexlife import InputError
from hexlife.sound.playlist import MOST_TRACKS, is_track
from hexlife_host.audio.names import Holds, track_names

if TYPE_CHECKING:
    from hexlife_host.audio.conversion import Conversion

Convert = Callable[[Path], "Conversion"]


def tracks_in(folder: Path) -> list[Path]:
    """Those that a sculpture would find there."""
    return [path for path in _visible(folder) if is_track(path.name) and path.is_file()]


def add_to_folder(
    folder: Path, files: list[Path], convert: Convert, may_hold_others: bool
) -> Iterator[Path]:
    """Gives each new track once it is whole. Every file is read first, and none is replaced."""
    _new_names(folder, files, lambda _name, _file: True, may_hold_others)  # to refuse early
    conversions = {file: convert(file) for file in files}

    @cache
    def holds(name: str, file: Path) -> bool:
        return _is_made_by(conversions[file], folder / name)

    new = _new_names(folder, files, holds, may_hold_others)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    for name, file in new.items():
        try:
            conversions[file].save(folder / name, may_replace=False)
        except FileExistsError:  # another run has written it meanwhile
            if not _is_made_by(conversions[file], folder / name):
                raise InputError(_clash(folder / name, file)) from None
        else:
            yield folder / name


def _new_names(
    folder: Path, files: list[Path], holds: Holds, may_hold_others: bool
) -> dict[str, Path]:
    """The files that have no track there yet."""
    there = [path.name for path in tracks_in(folder)]
    named = track_names(files, there, holds)
    if not may_hold_others and any(path.name not in named for path in _visible(folder)):
        raise InputError(f"{folder}/ is already here, with other files: `-o {folder}` adds to it")
    if (count := len({*there, *named})) > MOST_TRACKS:
        raise InputError(f"that would make {count} tracks, and the limit is {MOST_TRACKS}")
    for name, file in named.items():
        if name in there and not holds(name, file):
            raise InputError(f"{_clash(folder / name, file)}. Nothing was written")
    return {name: file for name, file in named.items() if name not in there}


def _clash(track: Path, file: Path) -> str:
    return (
        f"a different {track} is there already: rename {file} to have both, or name another "
        "folder with -o"
    )


def _visible(folder: Path) -> list[Path]:
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in paths if not path.name.startswith("."))


def _is_made_by(conversion: "Conversion", track: Path) -> bool:
    if track.stat().st_size != conversion.size:
        return False
    digest = hashlib.sha256()
    for chunk in conversion.chunks():
        digest.update(chunk)
    with track.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest() == digest.digest()

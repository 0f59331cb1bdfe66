"""What a track is called in a music folder. A song keeps its name, whatever others join it."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path
from zlib import crc32

from anyascii import anyascii

Holds = Callable[[str, Path], bool]  # whether the track of this name is this sound file's

_LONGEST_STEM = 36  # so that the status shows a name whole
_LONGEST_RESPELLING = 28  # which leaves room for a checksum and a number
_NUMBERED = r"(-\d+)?\.wav"
_RESPELT = re.compile(rf".*-[0-9a-f]{{4}}{_NUMBERED}")


def track_names(
    files: list[Path], there: Iterable[str] = (), holds: Holds = lambda _name, _file: False
) -> dict[str, Path]:
    """The files, by their names in a folder whose tracks are `there`. FAT ignores case.

    A file whose track is there already has that name. Any other may be given the name of a
    track that none of the files made, which the caller must refuse or replace.
    """
    unclaimed = {name.lower(): name for name in sorted(there, key=len)}
    names: dict[Path, str] = {}
    for file in files:
        for name in unclaimed.values():
            if _may_be_named(_stem_for(file), name) and holds(name, file):
                names[file] = unclaimed.pop(name.lower())
                break
    for file in files:
        if file not in names:
            name = _first_free(_stem_for(file), {name.lower() for name in names.values()})
            names[file] = unclaimed.get(name.lower(), name)
    return {names[file]: file for file in files}


def _stem_for(file: Path) -> str:
    """A name that loses more than its accents gets a checksum, to tell it from others."""
    letters = unicodedata.normalize("NFKD", file.stem)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    if bare.isascii() and len(bare) <= _LONGEST_STEM:
        return _plain(bare)
    whole = unicodedata.normalize("NFC", file.stem)  # macOS stores accents apart
    checksum = crc32(os.fsencode(whole)) & 0xFFFF
    return f"{_plain(anyascii(whole).lstrip(' .')[:_LONGEST_RESPELLING])}-{checksum:04x}"


def _plain(text: str) -> str:
    """In characters that every card, runtime and status line can hold."""
    return re.sub(r"[^\w ()&',.+-]", "_", text).strip(" .") or "track"


def _may_be_named(stem: str, name: str) -> bool:
    """The owner may have given a respelt track a better name."""
    is_renamed = _RESPELT.fullmatch(f"{stem}.wav") and not _RESPELT.fullmatch(name)
    return bool(is_renamed or re.fullmatch(re.escape(stem) + _NUMBERED, name, re.IGNORECASE))


def _first_free(stem: str, taken: set[str]) -> str:
    names = chain([f"{stem}.wav"], (f"{stem}-{number}.wav" for number in count(2)))
    return next(name for name in names if name.lower() not in taken)

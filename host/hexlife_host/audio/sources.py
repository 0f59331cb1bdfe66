"""Which sound files an owner means by a file, a folder or the name of a supplied ending."""

from collections.abc import Iterable
from pathlib import Path

from hexlife import InputError
from hexlife.sound.playlist import MOST_TRACKS
from hexlife_host.common.files import ENDING_WAV, MORE_ENDINGS
from hexlife_host.common.messages import say

ALL_SUPPLIED = "supplied"
WAV_SUFFIXES = (".wav", ".wave")
_FILM_SUFFIXES = (
    *(".mp4", ".m4v", ".mov", ".3gp", ".3gpp", ".3g2", ".webm", ".mkv", ".ogv"),
    *(".avi", ".wmv", ".mpg", ".mpeg", ".mts", ".m2ts"),
)
SUFFIXES = (
    *WAV_SUFFIXES,
    *_FILM_SUFFIXES,
    *(".mp2", ".mp3", ".aac", ".m4a", ".m4b", ".m4p", ".m4r", ".qta", ".3ga", ".amr", ".awb"),
    *(".flac", ".ogg", ".oga", ".opus", ".spx", ".weba", ".mka", ".aif", ".aiff", ".aifc"),
    *(".caf", ".wma", ".wv", ".ape", ".ac3", ".au"),
)
_BY_NAME = "To try one, name it by itself"


def is_one_file(given: list[Path]) -> bool:
    """One file is ending.wav. Several, or a folder with any number, are a music folder."""
    return len(given) == 1 and not given[0].is_dir() and len(sound_files(given)) == 1


def sound_files(given: Iterable[Path]) -> list[Path]:
    """Each once, however many times it is named."""
    files = {file.resolve(): file for path in given for file in _meant_by(path)}
    if len(files) > MOST_TRACKS:
        raise InputError(f"that is {len(files)} tracks, and the limit is {MOST_TRACKS}")
    return list(files.values())


def music_files(given: list[Path]) -> list[Path]:
    """The sound files for a music folder. Says what else the given folders hold."""
    files = sound_files(given)
    used = {path.resolve() for path in (*files, *given)}
    for folder in filter(Path.is_dir, dict.fromkeys(given)):
        if others := _listing(path for path in _entries(folder) if path.resolve() not in used):
            note = f"Only sound files are taken from {folder}. Left out: {others}. {_BY_NAME}."
            say(note, "yellow")
    return files


def _meant_by(path: Path) -> list[Path]:
    if path.is_dir():
        return _sounds_in(path)
    if not path.exists():
        supplied = {file.stem: file for file in [ENDING_WAV, *sorted(MORE_ENDINGS.glob("*.wav"))]}
        if str(path) == ALL_SUPPLIED:
            return list(supplied.values())
        return [supplied.get(str(path), path)]
    return [path]


def _sounds_in(folder: Path) -> list[Path]:
    entries = _entries(folder)
    if sounds := list(filter(_is_sound, entries)):
        return sounds
    others = f", only {_listing(entries)}. {_BY_NAME}" if entries else ""
    raise InputError(f"there is no sound file in {folder}{others}")


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _is_housekeeping(path))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None


def _is_housekeeping(path: Path) -> bool:
    """Hidden, and nothing that the owner would miss, as they would `.song.mp3.icloud`."""
    names_a_sound = any(f".{part}" in SUFFIXES for part in path.name.lower().split("."))
    return path.name.startswith("._") or (path.name.startswith(".") and not names_a_sound)


def _is_sound(path: Path) -> bool:
    is_hidden = path.name.startswith(".") and not path.name.startswith("...")  # as titles may
    if is_hidden or path.is_dir() or path.suffix.lower() not in SUFFIXES:
        return False
    if path.suffix.lower() in _FILM_SUFFIXES:
        from hexlife_host.audio.decoding import is_mute  # a folder of WAVs needs no PyAV

        return not is_mute(path)
    return True


def _listing(paths: Iterable[Path]) -> str:
    return ", ".join(path.name + "/" * path.is_dir() for path in paths)

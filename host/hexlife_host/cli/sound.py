"""`hexlife sound`: prepare a track, or a folder of them."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from hexlife import InputError
from hexlife.sound.tracks import LONGEST_SECONDS, MUSIC, TRACK, Wav
from hexlife_host.audio.music_folder import Convert, add_to_folder
from hexlife_host.audio.sources import (
    SUFFIXES,
    WAV_SUFFIXES,
    is_one_file,
    music_files,
    sound_files,
)
from hexlife_host.audio.tracks import RATE, conversion_of
from hexlife_host.common.messages import console, say
from hexlife_host.common.signals import ending_tidily

_ALREADY_HERE = f"{TRACK} is already here: `-o {TRACK}` replaces it"


def command(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="MP3, M4A, FLAC, Ogg, WAV and more; a folder; or `supplied`, for hexlife's own.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="OUT", help=f"Default: {TRACK}, or {MUSIC}/ for several."
        ),
    ] = None,
    start: Annotated[float, typer.Option(help="Begin this many seconds in.")] = 0,
    seconds: Annotated[float | None, typer.Option(help="Fade out and end after this long.")] = None,
    rate: Annotated[int, typer.Option(help="Samples a second.")] = RATE,
    stereo: Annotated[bool, typer.Option("--stereo", help="Two channels, not one.")] = False,
) -> None:
    """Turn sound files into tracks, and say where they fit."""
    from hexlife_host.install.advice import advice_on, targets_with_sound

    rates = sorted({rate for target in targets_with_sound() for rate in target.rates})
    if rate not in rates:
        raise InputError(f"--rate must be one of {', '.join(map(str, rates))}")
    if not 0 <= start < 1e6 or not (seconds is None or 0 < seconds <= LONGEST_SECONDS):
        raise InputError(f"--start must be 0 or more, and --seconds from 0 to {LONGEST_SECONDS}")
    channels = 2 if stereo else 1
    convert = partial(conversion_of, rate=rate, channels=channels, start=start, seconds=seconds)
    with ending_tidily(), console.status("Converting"):
        if is_one_file(files) and not (output and output.is_dir()):
            path = _write_one(sound_files(files)[0], output, convert)
        else:
            path = _write_several(music_files(files), output, convert)
    say("\n".join(advice_on(path, rate, channels)))


def _write_one(file: Path, output: Path | None, convert: Convert) -> Path:
    path = output or Path(TRACK)
    if path.exists() and file.exists() and path.samefile(file):
        raise InputError(f"that would overwrite {file} itself: name another file with -o")
    if path.exists() and not output:
        raise InputError(_ALREADY_HERE)
    if path.suffix.lower() in SUFFIXES and path.suffix.lower() not in WAV_SUFFIXES:
        raise InputError(f"a track is a WAV file, so -o needs a name like {path.stem}.wav")
    if path.name != TRACK and _is_another_kind_of_file(path):
        raise InputError(f"{path} is here already, and is not a WAV file: name another with -o")
    try:
        convert(file).save(path, may_replace=bool(output))
    except FileExistsError:  # another run has written it meanwhile
        raise InputError(_ALREADY_HERE) from None
    _describe(path)
    return path


def _is_another_kind_of_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(12)
    return bool(head) and head[8:] != b"WAVE"


def _write_several(files: list[Path], output: Path | None, convert: Convert) -> Path:
    folder = output or Path(MUSIC)
    if folder.suffix.lower() == ".wav" and not folder.is_dir():
        raise InputError(f"several tracks need a folder, and -o names the file {folder}")
    if folder.resolve() in {file.resolve().parent for file in files}:
        raise InputError(f"the originals are in {folder}: name another folder with -o")
    already_there = len(files)
    for path in add_to_folder(folder, files, convert, may_hold_others=bool(output)):
        _describe(path)
        already_there -= 1
    if already_there:
        say(f"Already in {folder}: {already_there} of these.")
    return folder


def _describe(path: Path) -> None:
    with path.open("rb") as file:
        wav = Wav(file)
    layout, kibibytes = "mono" if wav.channels == 1 else "stereo", path.stat().st_size // 1024
    say(
        f"Wrote {path}: {wav.milliseconds / 1000:.1f} s, {wav.rate} Hz {layout}, {kibibytes:,} KiB."
    )

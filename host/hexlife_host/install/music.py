"""Installing several tracks, in the music folder. An owner's are removed only when they say so."""

import io
from pathlib import Path

from hexlife import InputError
from hexlife.sound.playlist import MOST_TRACKS
from hexlife.sound.tracks import MUSIC, TRACK, Wav
from hexlife_host.audio.names import track_names
from hexlife_host.audio.sources import music_files
from hexlife_host.audio.tracks import RATE
from hexlife_host.install.installation import Installation, has_supplied_track, has_track, music_on
from hexlife_host.install.manifest import OurFiles
from hexlife_host.install.track import playable
from hexlife_host.install.volume import FolderVolume, Volume


def add_owners_music(
    installation: Installation, given: list[Path], ours: OurFiles, replace: bool
) -> list[str]:
    """Returns anything that the owner should be told."""
    volume = installation.volume
    tracks = _tracks_by_path(installation, given)
    # One that is there as ending.wav stays so, or it would play twice in each round.
    as_ending = [path for path, track in tracks.items() if installation.holds(TRACK, track)]
    is_owners = has_track(volume) and not has_supplied_track(volume, ours)
    keeps_ending = has_track(volume) and (bool(as_ending) or (is_owners and not replace))
    if not keeps_ending:
        installation.drop_track()
    elif as_ending and as_ending[0] not in music_on(volume):
        del tracks[as_ending[0]]

    new = {path: track for path, track in tracks.items() if not installation.holds(path, track)}
    for path in music_on(volume):
        if replace and (path in new or path not in tracks):
            installation.drop_music(path)
        elif path in new:
            raise InputError(
                f"flash has a different {path} already: rename yours, or add --replace-tracks "
                "to keep only the tracks that you name. Nothing was changed"
            )
    _add_if_they_fit(installation, new, (volume.size(TRACK) or 0) if keeps_ending else 0)

    if is_owners and not keeps_ending:
        return [f"Your earlier {TRACK} was removed, as --replace-tracks asks."]
    if is_owners and not as_ending:
        return [f"Your {TRACK} takes turns with the new tracks; --replace-tracks removes it."]
    return []


def refuse_to_lose_originals(volume: Volume, files: list[Path]) -> None:
    """For --replace-tracks, which is meant for a board's copies."""
    if not isinstance(volume, FolderVolume):
        return
    root = volume.root.resolve()
    is_source = any(file.resolve().parent in (root, root / MUSIC) for file in files)
    if is_source or (volume.is_plain_folder and root.samefile(".")):
        raise InputError(
            f"--replace-tracks could remove your only copy of a track in {volume.root}: "
            "delete those that you do not want yourself. Nothing was changed"
        )


def _tracks_by_path(installation: Installation, given: list[Path]) -> dict[str, bytes]:
    """A track that is on the board already keeps the path that it has there."""
    tracks: dict[Path, bytes] = {}
    for file in music_files(given):
        tracks[file] = playable(installation, file, sum(map(len, tracks.values())))
    sizes = music_on(installation.volume)

    def holds(name: str, file: Path) -> bool:
        path = f"{MUSIC}/{name}"
        return sizes[path] == len(tracks[file]) and installation.holds(path, tracks[file])

    named = track_names(list(tracks), (path.removeprefix(f"{MUSIC}/") for path in sizes), holds)
    return {f"{MUSIC}/{name}": tracks[file] for name, file in named.items()}


def _add_if_they_fit(installation: Installation, new: dict[str, bytes], ending_bytes: int) -> None:
    has_others = bool(ending_bytes or installation.music_afterwards())
    room = max(0, installation.room_for_track() - ending_bytes)
    for path, track in new.items():
        installation.add_music(path, track)
    if (count := len(installation.music_afterwards())) > MOST_TRACKS:
        raise InputError(
            f"that would make {count} tracks, and the limit is {MOST_TRACKS}. Nothing was changed"
        )
    if new and installation.room_for_track() < ending_bytes:
        seconds = sum(Wav(io.BytesIO(track)).milliseconds for track in new.values()) / 1000
        raise InputError(
            f"the new tracks do not fit in flash: they are {seconds:.1f} s in "
            f"{sum(map(len, new.values())) // 1024:,} KiB, and there is room for about "
            f"{room // (2 * RATE)} s at {RATE} Hz mono{' beside the others' * has_others}. "
            "`hexlife sound` makes them shorter, or a folder for an SD card. Nothing was changed"
        )

"""What `hexlife sound` says about where its tracks fit, and what to do with them."""

import shlex
from bisect import bisect_left
from pathlib import Path

from hexlife.sound.tracks import MUSIC, TRACK
from hexlife_host.audio.music_folder import tracks_in
from hexlife_host.audio.tracks import HEADER_BYTES
from hexlife_host.common.targets import profiles
from hexlife_host.install.installation import room_in_new_flash
from hexlife_host.install.target import Runtime, Target
from hexlife_host.install.track import sizes_on_a_new_board

_FITS = "fits in flash"


def targets_with_sound() -> list[Target]:
    """And with a known size of flash."""
    return [
        Target.unseen(board.mcu, runtime)
        for runtime in Runtime
        for board in profiles(runtime)
        if board.rates and not board.is_generic
    ]


def advice_on(path: Path, rate: int, channels: int) -> list[str]:
    """For a track or a folder of them: a line for each target, and then the next step."""
    sizes = {f"{MUSIC}/{file.name}": file.stat().st_size for file in tracks_in(path)}
    sizes = sizes or {TRACK: path.stat().st_size}
    verdicts = {str(each): _verdict(each, sizes, rate, channels) for each in targets_with_sound()}
    width = max(map(len, verdicts))
    table = [f"  {target:{width}}  {verdict}" for target, verdict in verdicts.items()]
    return [*table, _next_step(path, [verdict == _FITS for verdict in verdicts.values()])]


def _verdict(target: Target, sizes: dict[str, int], rate: int, channels: int) -> str:
    if rate not in target.rates:
        return f"cannot play {rate} Hz"
    installed, tenth = sizes_on_a_new_board(target), 2 * channels * rate // 10

    def is_too_long(tenths: int) -> bool:
        cut = {path: min(size, HEADER_BYTES + tenths * tenth) for path, size in sizes.items()}
        ending_bytes = cut.pop(TRACK, 0)
        return room_in_new_flash(target, installed | cut) < ending_bytes

    whole = max(sizes.values()) // tenth + 1
    if not is_too_long(whole):
        return _FITS
    most = bisect_left(range(whole), True, key=is_too_long) - 1
    return "needs a card" + (f", or --seconds {most / 10}" if most > 0 else "")


def _next_step(path: Path, fits: list[bool]) -> str:
    flash = f"`hexlife flash --track {shlex.quote(str(path))}` installs it"
    card = f"put it in the top folder of an SD card, named {MUSIC if path.is_dir() else TRACK}"
    if all(fits):
        return f"Next, {flash}."
    if any(fits):
        return f"Where it fits in flash, {flash}. Where it needs a card, {card}."
    return f"Next, {card}."

"""`hexlife flash`: from a bare board to a working sculpture."""

from pathlib import Path
from typing import Annotated

import typer

from hexlife import InputError
from hexlife_host.cli import options
from hexlife_host.common.targets import mcu_names
from hexlife_host.install.target import Runtime, Wanted


def command(
    port: options.PortArgument = None,
    mcu: Annotated[
        str | None,
        typer.Option(metavar="BOARD", help=f"{', '.join(mcu_names())}. Default: detected."),
    ] = None,
    runtime: Annotated[
        Runtime | None, typer.Option(case_sensitive=False, help="Default: detected.")
    ] = None,
    settings: options.SettingsOption = None,
    tracks: Annotated[
        list[Path] | None,
        typer.Option(
            "--track",
            metavar="FILE",
            help="A sound file for the ending. For several, repeat it or name a folder; "
            "`supplied` is all of hexlife's own.",
        ),
    ] = None,
    replace_tracks: Annotated[
        bool,
        typer.Option("--replace-tracks", help="With --track: remove the other tracks in flash."),
    ] = False,
    to: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the files to this folder, not to a board."),
    ] = None,
    drive: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The CIRCUITPY drive. Default: found.")
    ] = None,
    source: options.SourceOption = False,
) -> None:
    """Install the firmware, the settings and the tracks on a board."""
    from hexlife_host.install.flash import flash_board, flash_folder
    from hexlife_host.link.sharing import borrowed

    options.refuse_both("--to", to, {"PORT": port, "--drive": drive})
    if mcu is not None and mcu.lower() not in mcu_names():
        raise InputError(f"--mcu must be one of {', '.join(mcu_names())}")
    if replace_tracks and not tracks:
        raise InputError("--replace-tracks goes with --track, which names those to keep")
    wanted = Wanted(port, drive, mcu and mcu.lower(), runtime, source)
    if to:
        flash_folder(to, wanted, settings, tracks, replace_tracks)
    else:
        with borrowed(port):
            flash_board(wanted, settings, tracks, replace_tracks)

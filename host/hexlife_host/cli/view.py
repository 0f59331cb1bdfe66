"""`hexlife view`: watch and control a sculpture."""

import json
import os
import sys
from itertools import islice
from typing import Annotated

import typer

from hexlife import InputError, format_board
from hexlife_host.cli import options
from hexlife_host.common.messages import say
from hexlife_host.link.client import Client
from hexlife_host.link.reaching import connection_to
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.saving import Saver

_PATIENCE_SECONDS = 15
_ORIGIN_KEYS = ("chance", "symmetry", "rule", "shape", "wrap", "playing")


def command(
    port: options.PortArgument = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object a generation.")
    ] = False,
    count: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="With --json, stop after N objects.")
    ] = None,
    web: options.WebOption = False,
    settings: options.SettingsOption = None,
) -> None:
    """Watch and control a sculpture over USB, or at its address."""
    if count and not as_json:
        raise InputError("--count goes with --json")
    if web and as_json:
        raise InputError("--web and --json cannot be used together: leave one out")
    if not as_json:
        SettingsFile.find(settings)  # better refused now than when the owner comes to save
    with Client(lambda: connection_to(port)) as client:
        if as_json:
            _print_json(client, count)
            return

        if web:
            from hexlife_host.viewers.browser import serve_sculpture

            serve_sculpture(client, Saver(settings))
        else:
            from hexlife_host.viewers.terminal import run_viewer

            options.require_terminal()
            run_viewer(client, Saver(settings))
        status, scene = client.status, client.scene
        if scene and status["paused"] and not status["held"] and any(scene.board):
            say("The wall stays paused until `hexlife send play`, or two quick presses.", "yellow")


def _print_json(client: Client, count: int | None) -> None:
    for scene in islice(client.scenes(_PATIENCE_SECONDS), count):
        fields = {
            "game": scene.game,
            "generation": scene.generation,
            "board": format_board(scene.board, scene.shape),
            "phase": scene.phase,
            "seed": client.status["seed"],
            "period": client.status["period"],
            **{key: client.status[key] for key in _ORIGIN_KEYS},
        }
        try:
            print(json.dumps(fields), flush=True)
        except BrokenPipeError:  # the reader has had enough, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return

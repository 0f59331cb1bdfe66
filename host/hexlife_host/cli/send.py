"""`hexlife send`: one command, for a script."""

import json
from typing import Annotated

import typer

from hexlife import InputError
from hexlife_host.cli import options
from hexlife_host.client import connect


def command(
    words: Annotated[
        list[str], typer.Argument(metavar="COMMAND...", help="Such as `off`. `help` lists them.")
    ],
    port: options.PortOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Send a sculpture one command, and print its answer."""
    line = " ".join(words)
    with connect(port) as wall:
        if as_json and line.lower().split() == ["status"]:
            print(json.dumps(wall.status()))
            return
        try:
            answer = wall.command(line)
        except InputError as error:
            if as_json:
                print(json.dumps({"ok": False, "answer": str(error)}))
            raise
    print(json.dumps({"ok": True, "answer": answer}) if as_json else answer)

"""Taking what was saved on a wall into the settings that `flash` is about to install."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from hexlife import InputError
from hexlife.wall.recorder import SAVED_FILE
from hexlife.wall.saving import still_saved
from hexlife_host.common.messages import OperationError, say
from hexlife_host.install.volume import Volume
from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.saving import with_saved

_PATIENCE_SECONDS = 2


def saved_in_status(port: str) -> dict[str, Any]:
    """CircuitPython keeps it off the drive. If the wall does not say, it stays in force there."""
    with suppress(OperationError), Client(lambda: SerialConnection(port)) as client:
        client.wait_until_ready(_PATIENCE_SECONDS)
        return dict(client.status["saved"])
    return {}


def saved_in_file(volume: Volume, on_board: SettingsFile) -> dict[str, Any]:
    copies = [volume.read(SAVED_FILE)] if volume.size(SAVED_FILE) else []
    return still_saved(copies, on_board.settings)[0]


def brought_in(local: SettingsFile, on_board: SettingsFile, saved: dict[str, Any]) -> SettingsFile:
    """A key that the owner has edited since the last flash keeps their edit."""
    taken, file = [], local
    for key, value in saved.items():
        is_edited = key != "games" and getattr(local.settings, key) not in (
            getattr(on_board.settings, key),
            value,
        )
        try:
            if is_edited:
                raise InputError("it has another there")
            if key == "games" and local.settings.shape != on_board.settings.shape:
                raise InputError("that is for another shape")
            before, file = file, with_saved(file, {key: value})
            taken += [key] * (file.text != before.text)
        except InputError as error:
            say(f"The wall's saved {key} stays out of {local.name}: {error}", "yellow")
    if taken:
        file.write(Path(local.name))
        say(f"What was saved on the wall is now in {local.name}: {', '.join(taken)}.")
    return file

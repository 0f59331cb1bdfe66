"""Changing some settings, on the computer and on the sculpture together."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from hexlife import InputError
from hexlife_host.common.targets import mcu_names
from hexlife_host.install.bundle import settings_files
from hexlife_host.install.detection import stopped_target
from hexlife_host.install.installation import Installation, installed_settings
from hexlife_host.install.replaced_settings import keep_replaced_map, keep_replaced_settings
from hexlife_host.install.target import Runtime, Wanted
from hexlife_host.link.client import Client
from hexlife_host.settings.file import NAME, SettingsFile
from hexlife_host.settings.saving import file_for

Change = Callable[[SettingsFile], SettingsFile]


def change_settings(client: Client, named: Path | None, change: Change) -> str:
    """Restarts the sculpture. Returns what to say."""
    mcu, _, runtime = client.status.get("target", "").partition(" ")
    path = named or Path(NAME)
    local = SettingsFile.find(named)
    new_local = change(local or file_for(client.status))
    if mcu not in mcu_names() or runtime not in list(Runtime):  # it reads the TOML for itself
        notes = keep_replaced_map(local, new_local)
        new_local.write(path)
        return " ".join([f"Saved in {path}, for the next time that it starts.", *notes])

    _check_writable(path)
    client.close()
    with stopped_target(Wanted(client.name, mcu=mcu)) as found:
        # Each copy keeps whatever else it says, unless --settings has chosen between them.
        on_board = None if named else installed_settings(found.volume)
        new_on_board = change(on_board) if on_board else new_local
        installation = Installation(found.target, found.volume)
        installation.add(settings_files(found.target, new_on_board))
        notes = keep_replaced_settings(installation, local) if named else []
        notes += keep_replaced_map(on_board, new_on_board) + keep_replaced_map(local, new_local)
        (new_local if local else new_on_board).write(path)
        notes += installation.carry_out(lambda _: None)
    saved = f"Saved in {path} and on the sculpture, which has restarted."
    return " ".join([saved, *dict.fromkeys(notes)])


def _check_writable(path: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror}. Nothing was saved, and the sculpture plays "
            "on. To save, start again in a folder that you can write in"
        ) from None

"""Flashing a map that was imported where there were no settings."""

from contextlib import suppress
from pathlib import Path

from hexlife import InputError
from hexlife_host.common.messages import say
from hexlife_host.install.installation import installed_settings
from hexlife_host.install.replaced_settings import keep_here
from hexlife_host.install.volume import FolderVolume, Volume
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.map_only import completed, has_own_comments
from hexlife_host.settings.saving import file_for


def with_imported_map(
    map_only: SettingsFile, volume: Volume, is_named: bool
) -> tuple[SettingsFile, bool]:
    """Whole settings, which for a board also take the file's place, and whether not to ask.

    A map for another shape changes more than the map, so the owner is asked as usual.
    """
    try:
        on_board = installed_settings(volume)
    except InputError:
        if not is_named:  # naming a file is the way to replace damaged settings
            raise
        on_board = None
    new_wall = {"shape": map_only.settings.shape, "wrap": False}
    rest = on_board or file_for(new_wall, is_from_template=True)
    whole = completed(map_only, rest)
    if not (isinstance(volume, FolderVolume) and volume.is_plain_folder):
        _replace(map_only, whole)
    return whole, is_named or whole.settings.shape == rest.settings.shape


def _replace(map_only: SettingsFile, whole: SettingsFile) -> None:
    with suppress(InputError):  # in a read-only folder, the next flash completes it again
        for note in keep_here(map_only.text.encode()) if has_own_comments(map_only) else []:
            say(note)
        whole.write(Path(map_only.name))
        say(f"{map_only.name} had only an LED map, and now has all the other settings too.")

"""Copying files to a target so that pulling the cable at any moment loses nothing of the owner's."""

import hashlib
from dataclasses import dataclass, field

from hexlife import InputError
from hexlife.settings import FILE
from hexlife.soundtrack import TRACK
from hexlife_host.deploy.bundle import blocks, entry_point
from hexlife_host.deploy.target import Target
from hexlife_host.deploy.volume import Progress, Volume
from hexlife_host.files import decode_text
from hexlife_host.messages import OperationError
from hexlife_host.settings_file import MOST_BYTES, NAME, SettingsFile

UNFINISHED = TRACK + ".unfinished"  # present for as long as the track may be incomplete
_FOLDER_BLOCKS = 2


def installed_settings(volume: Volume) -> SettingsFile | None:
    """The board's copy of hexlife.toml."""
    # On a FAT drive there is a moment when only the new copy exists.
    for path in (NAME, NAME + ".new"):
        size, name = volume.size(path), f"the board's {NAME}"
        if size is None or (path != NAME and volume.size(FILE) is None):
            continue
        try:
            if size > MOST_BYTES:
                raise InputError(f"{name} is larger than the limit of {MOST_BYTES:,} bytes")
            return SettingsFile.parse(decode_text(volume.read(path), name), name)
        except InputError as error:
            raise InputError(f"{error}. `--settings FILE` replaces it") from None
    return None


def has_track(volume: Volume) -> bool:
    return volume.size(TRACK) is not None and volume.size(UNFINISHED) is None


@dataclass
class Installation:
    """What differs between some files and a volume. Making one changes nothing."""

    target: Target
    volume: Volume
    changed: dict[str, bytes] = field(default_factory=dict)
    _old_sizes: dict[str, int | None] = field(default_factory=dict)

    def add(self, files: dict[str, bytes]) -> None:
        for path, data in files.items():
            size = self.volume.size(path)
            unfinished = path == TRACK and not has_track(self.volume)
            if unfinished or size != len(data) or self.volume.sha256(path) != _sha256(data):
                self.changed[path], self._old_sizes[path] = data, size

    @property
    def total_bytes(self) -> int:
        return sum(map(len, self.changed.values()))

    def spare_bytes(self) -> int:
        """What would be free afterwards, beyond the room that the work needs. May be negative."""
        block = self.target.block_bytes
        new = {path: blocks(len(data), block) for path, data in self.changed.items()}
        old = sum(blocks(size, block) for size in self._old_sizes.values() if size)
        folders = {path.rpartition("/")[0] for path in new if self._old_sizes[path] is None}
        draft = max((count for path, count in new.items() if path != TRACK), default=0)
        needed = sum(new.values()) - old + _FOLDER_BLOCKS * len(folders) + max(draft, bool(new))
        return self.volume.free_bytes() - needed * block

    def carry_out(self, progress: Progress) -> list[str]:
        """Returns anything that the owner should be told."""
        if (spare := self.spare_bytes()) < 0:
            raise OperationError(
                f"the board needs {-spare // 1024 + 1} KiB more free flash: delete some of its "
                "files. Nothing was changed"
            )
        notes = self._keep_other_program()
        if TRACK in self.changed:
            # There is no room for two tracks, and the other files may need the old one's.
            self.volume.write(UNFINISHED, b"", progress)
            if self._old_sizes[TRACK] is not None:
                self.volume.remove(TRACK)
        for path, data in self.changed.items():
            if path != TRACK:
                self._write(path + ".new", data, progress)
                self.volume.rename(path + ".new", path)
        if TRACK in self.changed:
            self._write(TRACK, self.changed[TRACK], progress)
            self.volume.remove(UNFINISHED)
        return notes

    def _write(self, path: str, data: bytes, progress: Progress) -> None:
        self.volume.write(path, data, progress)
        if self.volume.sha256(path) != _sha256(data):
            raise OperationError(f"{path} did not arrive intact: run `hexlife flash` again")

    def _keep_other_program(self) -> list[str]:
        path = entry_point(self.target)
        if not self._old_sizes.get(path) or b"hexlife.start" in self.volume.read(path):
            return []
        backup = path + ".old"
        while self.volume.size(backup) is not None:
            backup += ".old"
        self.volume.rename(path, backup)
        return [f"The board's earlier {path} is kept as {backup}."]


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()

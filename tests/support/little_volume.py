"""A MicroPython board's flash, for `hexlife flash` to fill."""

import hashlib
from contextlib import suppress

from littlefs import LittleFS, LittleFSError

from hexlife_host.install import bundle


class LittleVolume:
    """littlefs as MicroPython sets it up."""

    is_plain_folder = False

    def __init__(self, kibibytes):
        sizes = {"read_size": 32, "prog_size": 256, "cache_size": 1024, "lookahead_size": 32}
        self.files = LittleFS(block_size=4096, block_count=kibibytes // 4, **sizes)
        self.rename, self.remove = self.files.rename, self.files.remove
        self.remove_folder = self.files.rmdir

    def size(self, path):
        with suppress(LittleFSError):
            found = self.files.stat(path)
            return found.size if found.type == found.TYPE_REG else None

    def entries(self, folder):
        with suppress(LittleFSError):
            return {
                name: self.size(f"{folder}/{name}") for name in self.files.listdir(folder or "/")
            }
        return {}

    def read(self, path):
        with self.files.open(path, "rb") as file:
            return file.read()

    def sha256(self, path):
        return hashlib.sha256(self.read(path)).hexdigest()

    def write(self, path, data, progress=None):
        self.files.makedirs(path.rpartition("/")[0], exist_ok=True)
        with self.files.open(path, "wb") as file:
            file.write(data)

    def free_bytes(self):
        return (self.files.block_count - self.files.used_block_count) * 4096

    def block_bytes(self):
        return None


def grow_the_firmware(monkeypatch, blocks, name="more"):
    today = bundle.firmware_files
    more = {f"hexlife/life/{name}{number}.mpy": bytes(4000) for number in range(blocks)}
    monkeypatch.setattr(bundle, "firmware_files", lambda *asked: today(*asked) | more)

"""The runtime images that chip tests boot, and laying one out in flash beside a folder's files."""

import os
import struct
from dataclasses import dataclass
from pathlib import Path

from support.disks import fat_image, littlefs_image

KIB = 1024
_UF2_BLOCK = 512
_RP2_FLASH_ADDRESS, _TEENSY_FLASH_ADDRESS = 0x10000000, 0x60000000
_CIRCUITPY = ("-F", "12", "-s", "1", "-f", "1", "-n", "CIRCUITPY")  # options of mkfs.vfat


@dataclass(frozen=True)
class Image:
    variable: str  # of the environment, holding the file's path
    runtime: str
    chip: str
    flash_kib: int
    files_at_kib: int
    files_kib: int

    @property
    def path(self):
        return os.environ.get(self.variable)

    def flash(self, folder, scratch):
        """The whole flash: the runtime, and the folder's files if there is a folder."""
        flash = bytearray(b"\xff" * (self.flash_kib * KIB))
        pieces = _hex_pieces if self.chip == "imxrt1062" else _uf2_pieces
        for offset, data in pieces(Path(self.path)):
            if offset < len(flash):  # an RP2350's UF2 has a dummy block at the top of 16 MB
                flash[offset : offset + len(data)] = data
        if folder:
            start, size = self.files_at_kib * KIB, self.files_kib * KIB
            if self.runtime == "micropython":
                files = littlefs_image(folder, size)
            else:
                files = fat_image(scratch / "fat", folder, self.files_kib, _CIRCUITPY).read_bytes()
            flash[start : start + size] = files
        return flash


_PICO = Image("MICROPYTHON_UF2", "micropython", "rp2040", 2048, 640, 1408)
_PICO_CIRCUITPYTHON = Image("CIRCUITPYTHON_UF2", "circuitpython", "rp2040", 2048, 1024, 1024)
_PICO_W = Image("PICOW_UF2", "micropython", "rp2040", 2048, 1200, 848)
_ITSYBITSY = Image("ITSYBITSY_UF2", "micropython", "rp2040", 8192, 1024, 7168)
_FEATHER = Image("FEATHER_UF2", "micropython", "rp2040", 8192, 1024, 7168)
_PICO_2 = Image("PICO2_UF2", "micropython", "rp2350", 4096, 1024, 3072)
_TEENSY = Image("TEENSY40_HEX", "micropython", "imxrt1062", 2048, 1024, 1020)

# For each target, the images that can run it, best first.
_IMAGES = {
    ("pico", "micropython"): [_PICO],
    ("pico", "circuitpython"): [_PICO_CIRCUITPYTHON],
    ("propmaker", "micropython"): [_ITSYBITSY, _PICO],
    ("propmaker", "circuitpython"): [_PICO_CIRCUITPYTHON],
    ("picow", "micropython"): [_PICO_W],
    ("pico2", "micropython"): [_PICO_2],
    ("teensy40", "micropython"): [_TEENSY],
}


def image_for(mcu, runtime, is_slow=False):
    """Its path is None if the environment names none. The slow one is a Prop-Maker's way out."""
    images = [_FEATHER] if is_slow else _IMAGES[mcu, runtime]
    return next((image for image in images if image.path), images[-1])


def _uf2_pieces(path):
    blocks = path.read_bytes()
    for start in range(0, len(blocks), _UF2_BLOCK):
        address, size = struct.unpack_from("<II", blocks, start + 12)
        yield address - _RP2_FLASH_ADDRESS, blocks[start + 32 : start + 32 + size]


def _hex_pieces(path):
    from intelhex import IntelHex

    memory = IntelHex(str(path))
    for start, end in memory.segments():
        yield start - _TEENSY_FLASH_ADDRESS, memory.gets(start, end - start)

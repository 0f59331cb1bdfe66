"""The SD card as a store of tracks."""

import vfs
from machine import SPI, Pin

from hexlife.drivers.mpy_system import System
from hexlife.drivers.sdcard import NO_FILE_SYSTEM, SdCard, format_fault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, BinaryIO


class Card:
    name = "card"

    def __init__(self, spi: SPI, select: Pin) -> None:
        self._spi = spi
        self._select = select
        self._card: SdCard | None = None
        self._files: vfs.VfsFat | None = None

    def open(self, name: str) -> "BinaryIO":
        return self._ask("open", bytes(map(ord, name)), "rb")

    def names(self, folder: str) -> "Iterable[str]":
        """Each byte is a character: FatFs gives code page 437, which str would refuse as UTF-8."""
        return ("".join(map(chr, entry[0])) for entry in self._ask("ilistdir", folder.encode()))

    def _ask(self, method: str, *arguments: object) -> "Any":  # noqa: ANN401
        if self._card is None or self._files is None:
            self._card = SdCard(self._spi, self._select, System.ticks)
            self._files = vfs.VfsFat(self._card)  # type: ignore[abstract,arg-type]
        try:
            return getattr(self._files, method)(*arguments)
        except OSError as error:
            if error.errno == NO_FILE_SYSTEM:
                raise format_fault(self._card.readblocks)
            raise

    def forget(self) -> None:
        self._card = self._files = None

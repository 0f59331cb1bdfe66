"""The SD card as a store of tracks."""

import busio
import sdcardio
import storage
from microcontroller import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


class Card:
    """It is never mounted, so it needs no /sd folder and does not appear on the computer."""

    name = "card"

    def __init__(self, spi: busio.SPI, select: Pin) -> None:
        self._spi = spi
        self._select = select
        self._card: sdcardio.SDCard | None = None
        self._files: storage.VfsFat | None = None

    def open(self, name: str) -> "BinaryIO":
        if self._files is None:
            self._card = sdcardio.SDCard(self._spi, self._select, 12_500_000)
            self._files = storage.VfsFat(self._card)
        return self._files.open(name, "rb")  # type: ignore[return-value,func-returns-value]

    def forget(self) -> None:
        card, self._card, self._files = self._card, None, None
        if card:
            card.deinit()

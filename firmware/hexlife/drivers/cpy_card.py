"""The SD card as a store of tracks."""

import busio
import digitalio
import sdcardio
import storage
import supervisor
from microcontroller import Pin

from hexlife.drivers.cpy_system import pin_for
from hexlife.drivers.sdcard import NO_FILE_SYSTEM, SdCard, format_fault
from hexlife.parts import Parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, BinaryIO


class Card:
    """It is never mounted, so it needs no /sd folder and does not appear on the computer."""

    name = "card"

    def __init__(self, spi: busio.SPI, select: Pin) -> None:
        self._spi = spi
        self._select = select
        self._card: sdcardio.SDCard | None = None
        self._files: storage.VfsFat | None = None

    def open(self, name: str) -> "BinaryIO":
        return self._ask("open", name, "rb")

    def names(self, folder: str) -> "Iterable[str]":
        return (entry[0] for entry in self._ask("ilistdir", folder))

    def _ask(self, method: str, *arguments: object) -> "Any":  # noqa: ANN401
        if self._files is None:
            self._require_an_answer()
            self._card = sdcardio.SDCard(self._spi, self._select, 12_500_000)
            self._files = storage.VfsFat(self._card)
        try:
            return getattr(self._files, method)(*arguments)
        except OSError as error:
            if self._card and error.errno == NO_FILE_SYSTEM:
                raise format_fault(self._card.readblocks)
            raise

    def forget(self) -> None:
        card, self._card, self._files = self._card, None, None
        if card:
            card.deinit()

    def _require_an_answer(self) -> None:
        """sdcardio waits seconds for a card that is absent, and for ever for one that hangs."""
        pin = digitalio.DigitalInOut(self._select)

        def select(level: int) -> None:
            pin.switch_to_output(bool(level))

        self._spi.try_lock()
        try:
            SdCard(_Bus(self._spi), select, supervisor.ticks_ms).readblocks(0, bytearray(512))
        finally:
            self._spi.unlock()
            pin.deinit()


class _Bus:
    """CircuitPython's SPI, called as MicroPython's is."""

    def __init__(self, spi: busio.SPI) -> None:
        self._spi = spi

    def init(self, *, baudrate: int) -> None:
        self._spi.configure(baudrate=baudrate)

    def write(self, data: bytearray) -> None:
        self._spi.write(data)

    def readinto(self, buffer: bytearray | memoryview, fill: int) -> None:
        self._spi.readinto(buffer, write_value=fill)


def open_card(parts: Parts) -> Card:
    clock, mosi, miso = (pin_for(parts, "sd_" + role) for role in ("clock", "mosi", "miso"))
    spi = busio.SPI(clock, mosi, miso)
    parts.on_release(spi.deinit)
    return Card(spi, pin_for(parts, "sd_select"))

"""A read-only SD card on SPI.

MicroPython ships no such driver. The one in micropython-lib would need a download at flash time,
sleeps whenever a block is not ready at once (too slow for CD-quality stereo), and can block for
five seconds. This one cannot write, so it cannot damage a card, and every wait is short.
"""

from struct import pack_into

from hexlife.errors import PartError
from hexlife.runtime import const, ticks_between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.interfaces import Spi

_BLOCK = const(512)
_WAKING_HZ = const(400_000)
_READING_HZ = const(12_500_000)  # eight times what CD quality needs, and gentle on jumper wires
_WAKING_MS = const(1000)  # this and the next are the specification's limits
_READING_MS = const(100)

_GO_IDLE = const(0)
_CHECK_VOLTAGE = const(8)
_STOP = const(12)
_SET_BLOCK_LENGTH = const(16)
_READ_BLOCKS = const(18)
_WAKE = const(41)
_APPLICATION = const(55)
_READ_CONDITIONS = const(58)
_READY = const(0)
_IDLE = const(1)
_START_OF_BLOCK = const(0xFE)
_NOTHING = const(0xFF)
_IOCTL_BLOCK_SIZE = const(5)

NO_FILE_SYSTEM = 19  # the errno from VfsFat
_PARTITION_TYPE = const(450)  # of the first, in a Master Boot Record
_PARTITION_START = const(454)
_GUID_TABLE = const(0xEE)
_EXFAT_OR_NTFS = const(0x07)


def _crc7(byte: int) -> int:
    """The remainder by x^7 + x^3 + 1, in the top seven bits, where a command carries it."""
    quotient = byte ^ (byte >> 4) ^ (byte >> 7)
    return ((quotient ^ (quotient << 3)) << 1) & 0xFF


class SdCard:
    """A block device for VfsFat. Making one wakes the card."""

    def __init__(
        self, spi: "Spi", select: "Callable[[int], object]", clock: "Callable[[], int]"
    ) -> None:
        self._spi = spi
        self._select = select
        self._clock = clock
        self._packet = bytearray(6)
        self._byte = bytearray(1)
        self._block = bytearray(_BLOCK)
        self._checksum = bytearray(2)
        self._address_step = _BLOCK
        spi.init(baudrate=_WAKING_HZ)
        select(1)
        self._read(10)
        select(0)
        try:
            self._wake()
        finally:
            self._release()
        spi.init(baudrate=_READING_HZ)

    def readblocks(self, block: int, buffer: bytearray) -> None:
        self._select(0)
        try:
            if self._command(_READ_BLOCKS, block * self._address_step) != _READY:
                raise OSError("stopped answering")
            for count in range(len(buffer) // _BLOCK):
                if self._first_byte_unlike(_NOTHING) != _START_OF_BLOCK:
                    raise OSError("stopped answering")
                # A slice of the buffer would be garbage.
                self._spi.readinto(self._block, _NOTHING)
                pack_into("512s", buffer, count * _BLOCK, self._block)
                self._spi.readinto(self._checksum, _NOTHING)
            self._command(_STOP, 0)
            self._first_byte_unlike(0)  # the card holds the line low while it is busy
        finally:
            self._release()

    def ioctl(self, operation: int, _: int) -> int:
        return _BLOCK if operation == _IOCTL_BLOCK_SIZE else 0

    def _wake(self) -> None:
        # A card keeps its power through a restart, and may still be in the middle of a read.
        for _ in range(3):
            if self._command(_GO_IDLE, 0) == _IDLE:
                break
            self._command(_STOP, 0)
        else:
            raise PartError("no_card", "not found")
        modern = self._command(_CHECK_VOLTAGE, 0x1AA) == _IDLE
        if modern and self._read(4)[2:] != b"\x01\xaa":
            raise OSError("answers wrongly, so check its wiring")
        started = self._clock()
        while True:
            self._command(_APPLICATION, 0)
            if self._command(_WAKE, 0x40000000 if modern else 0) == _READY:
                break
            if ticks_between(started, self._clock()) > _WAKING_MS:
                raise OSError("does not wake")
        self._command(_READ_CONDITIONS, 0)
        if self._read(4)[0] & 0x40 and modern:
            self._address_step = 1  # cards above 2 GB count in blocks, not bytes
        else:
            self._command(_SET_BLOCK_LENGTH, _BLOCK)

    def _command(self, index: int, argument: int) -> int:
        packet, byte = self._packet, self._byte
        packet[0] = 0x40 | index
        crc = _crc7(packet[0])  # some cards check it on every command
        for place in range(1, 5):
            packet[place] = (argument >> (32 - 8 * place)) & 0xFF
            crc = _crc7(crc ^ packet[place])
        packet[5] = crc | 1
        self._spi.readinto(byte, _NOTHING)  # cards need a gap between an answer and a command
        self._spi.write(packet)
        if index == _STOP:
            self._spi.readinto(byte, _NOTHING)  # one more byte of the abandoned block
        for _ in range(10):
            self._spi.readinto(byte, _NOTHING)
            if byte[0] < 0x80:
                break
        return byte[0]

    def _first_byte_unlike(self, value: int) -> int:
        byte, started = self._byte, self._clock()
        while True:
            self._spi.readinto(byte, _NOTHING)
            if byte[0] != value or ticks_between(started, self._clock()) > _READING_MS:
                return byte[0]

    def _read(self, count: int) -> bytearray:
        data = bytearray(count)
        self._spi.readinto(data, _NOTHING)
        return data

    def _release(self) -> None:
        self._select(1)
        self._spi.readinto(self._byte, _NOTHING)


def format_fault(read_blocks: "Callable[[int, bytearray], object]") -> PartError:
    """Why VfsFat found no file system on a card."""
    block = bytearray(_BLOCK)
    read_blocks(0, block)
    kind = block[_PARTITION_TYPE] if block[-2:] == b"\x55\xaa" else 0
    if kind == _GUID_TABLE:
        remedy = "format it as FAT32 with a Master Boot Record"
        return PartError("card_guid", "has a GUID partition table: " + remedy)
    if kind == _EXFAT_OR_NTFS:
        read_blocks(int.from_bytes(block[_PARTITION_START : _PARTITION_START + 4], "little"), block)
    if block[3:8] == b"EXFAT":
        return PartError("card_exfat", "not formatted as FAT32, and its exFAT cannot be read")
    return PartError("card_format", "not formatted as FAT32")

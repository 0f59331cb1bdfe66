"""A DS3231 clock chip on I2C, kept in UTC. Its battery carries the time through a power cut."""

from hexlife.daytime import DAY, FIRST_YEAR, LAST_YEAR, date_of, days_until
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.interfaces import I2c

_ADDRESS = const(0x68)
_STATUS = const(0x0F)
_HAS_STOPPED = const(0x80)  # since the time was set: it is new, or its battery is flat


class Ds3231:
    def __init__(self, bus: "I2c") -> None:
        self._bus = bus

    def read(self) -> tuple[int, int] | None:
        registers = bytearray(_STATUS + 1)
        self._bus.writeto(_ADDRESS, b"\0")
        self._bus.readfrom_into(_ADDRESS, registers)
        second, minute, hour, _, day, month, year = (bcd - 6 * (bcd >> 4) for bcd in registers[:7])
        is_fit = FIRST_YEAR <= 2000 + year <= LAST_YEAR and hour < 24 and month <= 12
        if registers[_STATUS] & _HAS_STOPPED or not is_fit:
            return None
        return days_until(2000 + year, month, day) * DAY + hour * 60 + minute, second * 1000 + 500

    def write(self, minute: int, milliseconds: int) -> None:
        year, month, day = date_of(minute // DAY)
        fields = milliseconds // 1000, minute % 60, minute % DAY // 60, 1, day, month, year - 2000
        self._bus.writeto(_ADDRESS, bytes([0] + [field + 6 * (field // 10) for field in fields]))
        self._bus.writeto(_ADDRESS, bytes((_STATUS, 0)))

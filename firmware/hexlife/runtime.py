"""What differs between the runtimes: constants, machine code and the clock."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    # Viper's pointer types, which its compiler knows by name.
    ptr8: TypeAlias = Any
    ptr16: TypeAlias = Any
    ptr32: TypeAlias = Any


def const(value: int) -> int:
    """A board's compiler knows this name, and writes the number wherever the constant is used."""
    return value


# Above bit 10, MicroPython's _mpy names the processor that it can compile machine code for.
HAS_VIPER = (
    sys.implementation.name == "micropython" and getattr(sys.implementation, "_mpy", 0) >> 10 > 0
)
_TICKS_MASK = const((1 << 29) - 1)  # CircuitPython's wrap here, and MicroPython's at twice this


def ticks_between(earlier: int, later: int) -> int:
    """Clocks count milliseconds and wrap, so only the time between two readings means anything."""
    return (later - earlier) & _TICKS_MASK


def ticks_after(ticks: int, milliseconds: int) -> int:
    return ((ticks & _TICKS_MASK) + milliseconds) & _TICKS_MASK

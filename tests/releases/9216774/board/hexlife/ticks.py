"""Clocks count milliseconds and wrap, so only the time between two readings means anything."""

_MASK = (1 << 29) - 1  # CircuitPython's ticks wrap here, and MicroPython's at twice this


def between(earlier: int, later: int) -> int:
    return (later - earlier) & _MASK


def after(ticks: int, milliseconds: int) -> int:
    return ((ticks & _MASK) + milliseconds) & _MASK

"""The record of what was chosen at the wall: the firmware's one write to flash.

It has eight bytes: the flags, the brightness, two that mark the settings, and a CRC-32.
"""

from binascii import crc32

from hexlife.home.state import Home

OFF, TIMED_OUT, DARK, MUTED, UNMUTED, DIMMED = 1, 2, 4, 8, 16, 32


def choices_of(home: Home) -> int:
    """The first two bytes. A wall that is as its settings say has 0."""
    choices = (0 if home.on else OFF) | home.is_timed_out * TIMED_OUT | home.is_dark * DARK
    if home.mute is not None:
        choices |= MUTED if home.mute else UNMUTED
    if home.brightness is not None:
        choices |= DIMMED | home.brightness << 8
    return choices


def with_checksum(body: bytes) -> bytes:
    return body + crc32(body).to_bytes(4, "little")

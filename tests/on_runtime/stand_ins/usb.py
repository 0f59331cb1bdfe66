"""A Pico's USB serial port, on virtual time."""

import io

from stand_ins import bench

_POLL, _READABLE, _WRITABLE = 3, 1, 4
_TRANSMIT_BYTES = 256


class Usb(io.IOBase):
    def __init__(self, direction):
        self.buffer = self
        self._direction = direction
        self._waiting, self._at = bytearray(), 0
        self.sent = bytearray()

    def receive(self, data):
        self._waiting.extend(data)

    def _has_room(self):
        if bench.state["reading"]:
            self._at = len(self.sent)
        return len(self.sent) - self._at < _TRANSMIT_BYTES

    def ioctl(self, request, flags):
        if request != _POLL:
            return -22
        if self._direction == "in":
            return flags & _READABLE if self._at < len(self._waiting) else 0
        return flags & _WRITABLE if self._has_room() else 0

    def readinto(self, buffer):
        bench.require(self._at + len(buffer) <= len(self._waiting), "a read would block")
        buffer[0] = self._waiting[self._at]
        self._at += 1
        bench.spend(50)
        return 1

    def write(self, data):
        for byte in data:
            if self._has_room():
                self.sent.append(byte)
            else:
                bench.spend(500_000)
        bench.spend(50)
        return len(data)


class Select:
    """The `select` module. The Unix port's sleeps for a real millisecond at every poll."""

    POLLIN, POLLOUT = _READABLE, _WRITABLE

    class poll:  # noqa: N801
        def register(self, stream, flags):
            self._stream, self._flags = stream, flags

        def poll(self, timeout):
            bench.require(timeout == 0, "a poll must not wait")
            events = self._stream.ioctl(_POLL, self._flags)
            return [(self._stream, events)] if events else []

        ipoll = poll

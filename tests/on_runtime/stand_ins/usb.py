"""MicroPython's USB serial port on virtual time, after mp_usbd_cdc.c and TinyUSB's cdc_device.c.

bench.state["usb"] is "open", "closed", or "suspended": a sleep or an unplug with the port open.
On a "charger" there has never been a computer.
"""

import io

from stand_ins import bench

_POLL, _READABLE, _WRITABLE = 3, 1, 4
_QUEUE_BYTES, _PACKET_BYTES = 256, 64
_ODD_PACKET = 1 << 13  # in an RP2's buffer control register, above the packet's length
_TIMEOUT_US, _OPENING_US = 500_000, 16_000


class Input(io.IOBase):
    def __init__(self):
        self.buffer = self
        self._waiting, self._at = bytearray(), 0

    def receive(self, data):
        if bench.state["usb"] == "open":
            self._waiting.extend(data)

    def ioctl(self, request, flags):
        if request != _POLL:
            return -22
        return flags & _READABLE if self._at < len(self._waiting) else 0

    def readinto(self, buffer):
        bench.require(self._at + len(buffer) <= len(self._waiting), "a read would block")
        buffer[0] = self._waiting[self._at]
        self._at += 1
        bench.spend(50)
        return 1


class Output(io.IOBase):
    """The queue moves only at a write, when a packet has been read, or just after an opening."""

    def __init__(self):
        self.buffer = self
        self.sent = bytearray()
        self._queue, self._packet = b"", b""
        self._was, self._flush_at = "open", None

    def ioctl(self, request, flags):
        if request != _POLL:
            return -22
        self.serve()
        is_full = bench.state["usb"] == "open" and len(self._queue) == _QUEUE_BYTES
        return 0 if is_full else flags & _WRITABLE

    def write(self, data, start=0, length=None):
        data = data if length is None else data[start : start + length]
        bench.record["usb_writes"] = bench.record.get("usb_writes", 0) + 1
        bench.spend(50)
        for count, byte in enumerate(data):
            if not self._wait_for_room():
                return count
            self._queue = (self._queue + bytes([byte]))[-_QUEUE_BYTES:]
        self._flush()
        self.serve()
        return len(data)

    def serve(self):
        usb = bench.state["usb"]
        if (self._was, usb) == ("closed", "open"):
            self._flush_at = bench.now() + _OPENING_US
        self._was = usb
        if self._flush_at is not None and bench.now() >= self._flush_at:
            self._flush_at = None
            self._flush()
        while self._packet and usb == "open" and bench.state["reading"]:
            self.sent.extend(self._packet)
            self._packet = b""
            self._flush()

    def _wait_for_room(self):
        """Only a closed port's queue is overwritten."""
        started = bench.now()
        while len(self._queue) == _QUEUE_BYTES and bench.state["usb"] in ("open", "suspended"):
            if bench.now() - started >= _TIMEOUT_US:
                return False
            self._flush()
            self.serve()
            bench.spend(1000)
        return True

    def _flush(self):
        if bench.state["usb"] == "open" and self._queue and not self._packet:
            self._packet, self._queue = self._queue[:_PACKET_BYTES], self._queue[_PACKET_BYTES:]
            odd = ~bench.state.get("usb_packet", 0) & _ODD_PACKET
            bench.state["usb_packet"] = odd | len(self._packet)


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

"""MicroPython's `network` for a W board, with real sockets that can only reach this computer.

`install` takes the router, and for each port that the wall uses, the one on loopback.
"""

import socket
import sys
import time

from stand_ins import bench
from stand_ins.power import Like

STA_IF, AP_IF = 0, 1
_JOINING_MS = 100
router = {}
host_name = None


def hostname(name):
    global host_name
    host_name = name


class WLAN:
    PM_NONE, SEC_WPA_WPA2, SEC_WPA3 = 0x10, 0x400006, 0x1000004

    def __init__(self, interface):
        self._is_home, self._is_active, self._asked = interface == STA_IF, False, None

    def active(self, is_active=None):
        if is_active is None:
            return self._is_active
        bench.require(host_name or not is_active, "the name is set before the radio wakes")
        self._is_active, self._asked = is_active, None
        return None

    def config(self, **_):
        pass

    def connect(self, name, password, *, security):
        if not self._is_active:
            raise OSError(1)
        self._asked = name, password, time.ticks_ms()

    def disconnect(self):
        self._asked = None

    def status(self):
        if not self._asked:
            return 0
        name, password, asked_at = self._asked
        if time.ticks_diff(time.ticks_ms(), asked_at) < _JOINING_MS:
            return 1
        return -2 if name != router["name"] else -3 if password != router["password"] else 3

    def ifconfig(self):
        return "127.0.0.1", "255.0.0.0", "127.0.0.1", "127.0.0.1"


def install(given_router, ports):
    def on_loopback(address, port):
        bench.require(address.replace(".", "").isdigit(), "looking a name up would wait")
        is_own_dns = (address, port) == ("0.0.0.0", 53)
        return socket.getaddrinfo("127.0.0.1", 0 if is_own_dns else ports.get(port, port))

    router.update(given_router)
    sys.modules["network"] = sys.modules[__name__]
    sys.modules["socket"] = Like(socket, getaddrinfo=on_loopback)
    sys.modules["uctypes"] = Like(None, bytearray_at=lambda address, length: bytearray(length))

"""A home around an emulated Pico W, in a network namespace: router, time server, broker, phones.

The chip is far slower than the computer, so everything here waits by the chip's clock.
"""

import ctypes
import fcntl
import http.client
import json
import os
import socket
import struct
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress

import pytest

from hexlife_host.common.page_files import net_files
from support.network import TOKEN, Broker, ntp_server
from support.runtimes import tool

ROUTER, NAME_SERVER, BROKER, PHONE, OTHER_PHONE, WALL = (
    f"192.168.7.{number}" for number in (1, 2, 3, 4, 5, 61)
)
ON_ITS_OWN_NETWORK = "192.168.4.16"
_NEW_NETWORK, _MAKE_TAP, _TAP_OF_BARE_FRAMES = 0x40000000, 0x400454CA, 0x1002
_REAL_PATIENCE_SECONDS = 120


@contextmanager
def _own_namespace():
    """For this thread, and what it starts."""
    libc = ctypes.CDLL(None)
    with open("/proc/thread-self/ns/net") as usual:
        if libc.unshare(_NEW_NETWORK):
            pytest.skip("needs root, to make a network namespace")
        try:
            yield
        finally:
            assert libc.setns(usual.fileno(), _NEW_NETWORK) == 0


@contextmanager
def home_network(scratch):
    """The TAP device's descriptor, and the broker."""
    with ExitStack() as stack:
        stack.enter_context(_own_namespace())
        tap = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
        stack.callback(os.close, tap)
        fcntl.ioctl(tap, _MAKE_TAP, struct.pack("16sH", b"air", _TAP_OF_BARE_FRAMES))
        hosts = ROUTER, NAME_SERVER, BROKER, PHONE, OTHER_PHONE, ON_ITS_OWN_NETWORK
        steps = ["link set lo up", "link set air up"]
        steps += [f"address add {host}/24 dev air" for host in hosts]
        routes = {WALL: PHONE, "192.168.4.1": ON_ITS_OWN_NETWORK}
        steps += [f"route add {to} dev air src {at} rto_min 5s" for to, at in routes.items()]
        subprocess.run([tool("ip"), "-batch", "-"], input="\n".join(steps), text=True, check=True)
        options = [
            *("--no-daemon", "--conf-file=", "--no-resolv", "--no-hosts", "--no-ping"),
            *(f"--dhcp-range={WALL},{WALL}", f"--dhcp-option=6,{NAME_SERVER}", "--leasefile-ro"),
            *(f"--address=/pool.ntp.org/{ROUTER}", f"--address=/broker.lan/{BROKER}"),
        ]
        router = subprocess.Popen([tool("dnsmasq"), *options], stderr=subprocess.DEVNULL)
        stack.callback(router.wait)
        stack.callback(router.kill)
        stack.enter_context(ntp_server((ROUTER, 123)))
        slowed = [tool("faketime"), "-f", "+0 x0.02"]  # or it would take the wall for dead
        yield tap, stack.enter_context(Broker(scratch, (BROKER, 1883), slowed))


class Phone:
    def __init__(self, address, wall=WALL):
        self._connection = http.client.HTTPConnection(
            wall, 80, _REAL_PATIENCE_SECONDS, (address, 0)
        )
        self.pictures = 0

    def ask(self, path, body=None, token=TOKEN):
        """As a browser does, it tries again if the connection that it kept has been closed."""
        headers = {"Authorization": f"Bearer {token}", "User-Agent": "a phone's " * 30}

        def once():
            self._connection.request("POST" if body else "GET", path, body, headers)
            return self._connection.getresponse().read()

        try:
            data = once()
        except (OSError, http.client.HTTPException):
            self._connection.close()
            data = once()
        return json.loads(data) if data.startswith(b'{"') else data

    def can_load_the_page(self):
        with suppress(OSError, http.client.HTTPException):
            return self.ask("/") == net_files()["page.html"]
        return False

    def ask_for_the_page_and_go_quiet(self):
        self.quiet = socket.create_connection((WALL, 80), None, self._connection.source_address)
        self.quiet.sendall(f"GET / HTTP/1.1\r\nHost: {WALL}\r\n\r\n".encode())

    @contextmanager
    def watching(self, chip):
        """It asks what the page asks, as often."""
        is_done = threading.Event()

        def watch():
            revision = None
            while not is_done.is_set():
                with suppress(OSError, http.client.HTTPException):
                    earlier, revision = revision, self.ask("/api/picture")[:2]
                    self.pictures += 1
                    if revision != earlier:
                        self.ask("/api/status")
                chip.wait(0.3)

        thread = threading.Thread(target=watch, daemon=True)
        thread.start()
        try:
            yield self
        finally:
            is_done.set()
            thread.join(_REAL_PATIENCE_SECONDS)

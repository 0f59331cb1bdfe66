"""A wall with Wi-Fi, on virtual time."""

import io
import json

from hexlife.net.lookups import dns_reply
from hexlife.protocol import seal
from hexlife_host.common.page_files import net_files
from hexlife_host.settings.checks import checked
from support.network import NETWORK, NTP_TIME, OWN, ntp_reply
from support.virtual import Virtual


class Call:
    def __init__(self, request=b""):
        self.request, self.answer, self.is_closed = request, b"", False

    def read(self):
        request, self.request = self.request, b""
        return request

    def write(self, data, start, is_file):
        self.answer += data[start:]
        return len(data) - start

    def close(self):
        self.is_closed = True


class Radio:
    most_callers, most_head_bytes, heard = 3, 2048, 0

    def __init__(self):
        self.router, self.time, self.is_deaf = dict(NETWORK), NTP_TIME, False
        self.joins, self.calls, self.called, self._replies = [], [], [], []
        self._asked = self.own = None

    def open(self, name):
        return io.BytesIO(net_files()[name])

    def join(self, name, password, is_wpa3):
        self._asked, self.is_deaf = {"name": name, "password": password}, False
        self.joins.append(is_wpa3)

    def leave(self):
        self._asked = self.own = None

    def open_own(self, *login):
        self.own = login

    def state(self):
        return "joined" if self._asked == self.router else "no_network"

    def accept(self):
        return self.calls.pop() if self.calls else None

    def connect(self, address, port):
        self.called.append(Call())
        return self.called[-1]

    def ask(self, question, address, port):
        if not self.is_deaf:
            is_time = port == 123
            self._replies += [
                ntp_reply(question, self.time) if is_time else dns_reply(question, bytes(4))
            ]

    def reply(self):
        self.heard += bool(self._replies)
        return self._replies.pop() if self._replies else None

    def has_news(self):
        return self.calls or self._replies

    def address(self):
        return "192.168.1.61"

    def free_bytes(self):
        return 27 * 1024

    def ignore(self, *_):
        pass

    start = name_server = answer_names = ignore


class Files(dict):
    upsets_speaker = False

    def read(self, name):
        return [self[name]] if name in self else []

    write = dict.__setitem__


def wall_with(radio, stored=None, **changes):
    files = Files({"wifi.dat": stored or seal("C", json.dumps(OWN | changes))})
    wall = Virtual(records=files, speed=0.01, **checked({"time_zone": "Europe/Berlin"}))
    wall.devices.radio = radio
    wall.start(1, frame_ms=50)
    wall.show.look_ahead = lambda: False
    wall.run(2)
    return wall

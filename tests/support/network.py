"""What a wall on a network meets: a real mosquitto, a time server, and callers."""

import http.client
import json
import os
import signal
import socket
import socketserver
import struct
import subprocess
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from urllib.parse import urlsplit

from paho.mqtt import client as paho

from hexlife.protocol import seal
from hexlife.wall.recorder import WIFI_FILE
from support.command import hexlife
from support.runtimes import tool
from support.waiting import PATIENCE_SECONDS, until

TOKEN = "0123456789abcdef" * 2
NETWORK = {"name": "Zoë's 🏠 ", "password": 'it\'s "63" \\ long'.ljust(63, "!")}
TOPIC = "hexlife/61/"
NTP_TIME = datetime(2027, 7, 1, 10, 0, tzinfo=UTC)  # noon in Berlin
OWN = {"name": "hexlife", "id": "61", "token": TOKEN, "setup_password": "open-sesame"}
OWN |= {"network": NETWORK["name"], "password": NETWORK["password"]}
OWN |= {"time_server": "pool.ntp.org", "broker": None}


def broker_at(host, port, user="", password=""):
    return {"host": host, "port": port, "user": user, "password": password}


def give_wifi(folder, *options, **changes):
    """By the real command, and then with secrets that a test knows."""
    added = hexlife(
        "wifi", "--to", folder, "--network", "home", *options, input="\n", cwd=folder.parent
    )
    assert added.returncode == 0, added.stderr
    store_wifi(folder, OWN | changes)


def store_wifi(folder, own):
    (folder / WIFI_FILE).write_bytes(seal("C", json.dumps(own, ensure_ascii=False)))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def ntp_reply(question, when=NTP_TIME):
    seconds = (int(when.timestamp()) + 2_208_988_800) % 2**32
    return b"\x24\x02" + bytes(22) + question[40:48] + struct.pack(">II", seconds, 0) * 2


@contextmanager
def udp_server(place, reply_to):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            if reply := reply_to(self.request[0]):
                self.request[1].sendto(reply, self.client_address)

    with socketserver.UDPServer(place, Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def ntp_server(place=("127.0.0.1", 0)):
    return udp_server(place, ntp_reply)


class Broker:
    """Mosquitto, and a client of it that keeps all that it hears as (topic, text)."""

    def __init__(self, scratch, place=None, wrapper=(), login=None):
        self.host, self.port = place or ("127.0.0.1", free_port())
        lines = [f"listener {self.port} {self.host}", "user root", "log_dest none"]
        self._client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        if login:
            passwords = scratch / "passwords"
            subprocess.run([tool("mosquitto_passwd"), "-c", "-b", passwords, *login], check=True)
            self._client.username_pw_set(*login)
        lines.append(f"password_file {passwords}" if login else "allow_anonymous true")
        (scratch / "mosquitto.conf").write_text("\n".join(lines) + "\n")
        self._command = [*wrapper, tool("mosquitto"), "-c", scratch / "mosquitto.conf"]
        self.heard, self._is_listening = [], threading.Event()
        self._client.on_connect = lambda client, *_: client.subscribe("#")
        self._client.on_subscribe = lambda *_: self._is_listening.set()
        self._client.on_message = lambda *given: self._hear(given[2])

    def __enter__(self):
        self._process = subprocess.Popen(self._command, start_new_session=True)
        self._is_listening.clear()

        def connects():
            with suppress(ConnectionRefusedError):
                return self._client.connect(self.host, self.port) == 0

        until(connects)
        self._client.loop_start()
        assert self._is_listening.wait(PATIENCE_SECONDS)
        return self

    def __exit__(self, *_):
        self._client.disconnect()
        self._client.loop_stop()
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def restart(self):
        """It forgets everything, as one with no persistence does."""
        self.__exit__()
        self.heard.clear()
        self.__enter__()

    def _hear(self, message):
        self.heard.append((message.topic, message.payload.decode(errors="replace")))

    def publish(self, topic, text, retain=False):
        self._client.publish(topic, text, 1, retain).wait_for_publish(PATIENCE_SECONDS)

    def all_on(self, ending):
        return [text for topic, text in self.heard if topic.endswith(ending)]

    def is_available(self):
        return self.all_on("/available")[-1:] == ["online"]

    def state(self):
        return json.loads((self.all_on("/state") or ["{}"])[-1])


def call(address, path, body=None, **headers):
    """The status and the body, from an address with #TOKEN. JSON comes decoded."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.hostname, parts.port, PATIENCE_SECONDS)
    headers = {"Authorization": "Bearer " + parts.fragment} | headers
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        data = response.read()
    finally:
        connection.close()
    return response.status, json.loads(data) if "json" in response.headers["Content-Type"] else data


def status_at(address):
    return call(address, "/api/status")[1]

import json
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import pytest

from hexlife_host.client import InputError, connect
from hexlife_host.common.page_files import net_files
from support.command import hexlife, refusal
from support.network import NETWORK, OWN, call, status_at
from support.waiting import PATIENCE_SECONDS, until


def opened(address):
    parts = urlsplit(address)
    return socket.create_connection((parts.hostname, parts.port), PATIENCE_SECONDS)


def until_closed(connection):
    data = b""
    with connection, suppress(ConnectionResetError):
        while more := connection.recv(65536):
            data += more
    return data


def test_the_page_is_free_and_all_else_needs_the_token_the_name_and_the_origin(start_wall):
    address = start_wall()
    bare, host = address.partition("#")[0], urlsplit(address).netloc
    assert call(bare, "/") == (200, net_files()["page.html"])
    assert call(bare, "/icon.png") == (200, net_files()["icon.png"])
    others = ["/api/status", "/api/picture", "/api/layout", "/api/link", "/wifi.dat", "/../main.py"]
    assert {call(bare + wrong, path)[0] for path in others for wrong in ("", "#x")} == {401}
    assert call(bare, "/api/command", "off")[0] == 401
    assert {call(address, path)[0] for path in ("/wifi.dat", "/../wifi.dat", "/api/wifi")} == {404}
    assert call(address, "/api/wifi", "Evil\nlet me in now")[0] == 404
    for name in ("evil.example", "hexlife.evil.example", "1.2.3.4.evil.example", ""):
        assert call(address, "/api/command", "off", Host=name)[0] == 403
    for origin in ("http://evil.example", "null", "http://127.0.0.1:1"):
        assert call(address, "/api/command", "off", Origin=origin)[0] == 403
        assert call(address, "/api/pair", "me", Origin=origin)[0] == 403
    assert (
        call(address, "/api/status", Host="HexLife.local", Origin="http://hexlife.local")[0] == 200
    )
    status = call(address, "/api/status", Origin="http://" + host)[1]
    assert status["on"] and status["notes"] == []
    secrets = urlsplit(address).fragment, "63", OWN["setup_password"]
    assert not any(secret in json.dumps(status.get("wifi")) for secret in secrets)


def test_a_command_is_obeyed_or_explained_and_cannot_reach_the_prompt(start_wall):
    address = start_wall()
    assert call(address, "/api/command", "brightness 40\r\n") == (200, {"ok": True, "answer": "ok"})
    assert status_at(address)["brightness"] == 40
    code, said = call(address, "/api/command", "brightness 400")
    assert (code, said["ok"]) == (400, False) and "0 to 100" in said["answer"]
    for body in ("", "\x03", "off\x03\x04", "mute on\noff", "off é".encode(), "x" * 401):
        assert call(address, "/api/command", body)[0] == 400
    assert call(address, "/api/command", "load /etc/passwd")[0] == 400
    status = status_at(address)
    assert (status["on"], status["mute"], status["brightness"]) == (True, False, 40)


def test_long_slow_and_silent_callers_are_dropped_and_lock_nobody_out(start_wall):
    address = start_wall()
    for request, code in {
        b"POST /api/command HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n": b" 413 ",
        b"POST /api/command HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n": b" 411 ",
        b"\x16\x03\x01 hello\r\n\r\n": b" 400 ",
    }.items():
        (connection := opened(address)).sendall(request)
        assert code in until_closed(connection)
    (connection := opened(address)).sendall(b"GET / HTTP/1.1\r\n" + b"Cookie: more\r\n" * 2000)
    assert b" 200 " not in until_closed(connection)
    loiterers = []
    for number in range(40):
        loiterers.append(opened(address))
        loiterers[-1].sendall(b"GET / HT" * (number % 2))
        if number % 4 == 0:
            assert status_at(address)["on"]
    assert not any(map(until_closed, loiterers))


def test_send_view_and_scripts_take_the_address_and_each_has_its_own_session(start_wall):
    address = start_wall()
    bare, _, token = address.partition("#")
    with connect(address) as wall:
        assert wall.command("hold") == "ok"
        assert hexlife("send", "--port", address, "palette", "dawn").stdout == "ok\n"
        assert (wall.status()["palette"], wall.status()["held"]) == ("dawn", True)
        with pytest.raises(InputError, match="not a palette"):
            wall.command("palette puce")
        snapshot = wall.command("snapshot")
        wall.command("clear")
        for line in snapshot.splitlines():
            wall.command(line)
        assert wall.status()["seed"] is not None
    until(lambda: not status_at(address)["paused"])
    assert json.loads(hexlife("view", address, "--json", "--count", 1).stdout)["game"] == 1
    said = refusal("send", "--port", bare + "#wrong_one", "off")
    assert "another token" in said
    said += refusal("flash", address) + refusal("doctor", address)
    assert token not in said and "wrong_one" not in said and "USB" in said
    assert "HEXLIFE_TOKEN" in refusal("send", "--port", bare, "off")


def test_it_has_the_time_from_ntp_beside_a_serial_viewer(on_micropython):
    address = on_micropython()
    status = status_at(address)
    assert status["time"] in ("12:00", "12:01", "12:02") and status["current_limit_ma"] == 360
    assert (status["wifi"]["network"], status["wifi"]["state"]) == (NETWORK["name"], "joined")
    with connect(on_micropython.board.port) as wall:
        call(address, "/api/command", "volume 5")
        until(lambda: wall.status()["volume"] == 5)
        assert "hexlife.local" in wall.command("status")

"""`hexlife wifi` on a board, and what works beside `hexlife serve`."""

import json
import stat
from pathlib import Path

import numpy as np
import pytest
import zxingcpp

from hexlife.protocol import unseal
from hexlife_host.settings.file import SettingsFile
from support.boards import contents, said
from support.browser import Running
from support.command import flashed, hexlife, refusal
from support.live_board import LiveBoard
from support.network import NETWORK, Broker, call, status_at
from support.waiting import until


def scanned(printed):
    """What a camera reads in a terminal's half blocks."""
    lines = [line for line in printed.splitlines() if line and set(line) <= set(" ▀▄█")]
    rows = [[char in half for char in line] for line in lines for half in ("▀█", "▄█")]
    picture = np.pad(np.array(rows), 2, constant_values=True).repeat(4, 0).repeat(4, 1)
    return zxingcpp.read_barcode(picture.astype(np.uint8) * 255).text


def stored(folder):
    return json.loads(unseal((folder / "wifi.dat").read_bytes())[1])


@pytest.mark.slow
def test_wifi_names_each_fault_keeps_its_secrets_and_can_be_removed(stack, in_range, tmp_path):
    folder = flashed(tmp_path / "flash", mcu="pico2w", settings="speed = 2")
    assert not [name for name in contents(folder) if "net/" in name or "clock" in name]
    http_port = in_range(folder)
    port = stack.enter_context(LiveBoard(folder, "pico2w")).port
    broker = stack.enter_context(Broker(tmp_path, login=("hall", "pässword")))
    wifi = "wifi", port, "--source"

    wrong = hexlife(*wifi, "--network", NETWORK["name"], input="not the password\n")
    assert wrong.returncode == 1 and "Check the password" in wrong.stderr, wrong.stderr
    assert "ends with a space" in wrong.stderr
    token = stored(folder)["token"]
    assert "FAULT Wi-Fi" in said("doctor", port, "--no-ask", code=1)

    options = "--name", "Hall", "--broker", f"ha.lan:{broker.port}", "--broker-user", "hall"
    typed = NETWORK["password"] + "\r\npässword\n"
    right = hexlife(
        *wifi, "--network", NETWORK["name"], *options, "--card", "card.svg", input=typed
    )
    assert right.returncode == 0 and "connected to the broker" in right.stderr, right.stderr
    assert scanned(right.stderr) == right.stdout.split()[0] == f"http://hall.local/#{token}"
    assert stat.S_IMODE(Path("card.svg").stat().st_mode) == 0o600
    assert SettingsFile.read(Path("hexlife.toml")).values.keys() >= {"time_zone", "speed"}
    until(broker.is_available)

    told = said("flash", port, "--source") + said("doctor", port, "--no-ask")
    assert "hall.local" in told and status_at(f"http://127.0.0.1:{http_port}/#{token}")["time"]
    told += hexlife("send", "--port", port, "status").stdout + right.stderr
    copies = contents(flashed(tmp_path / "copy", mcu="pico2w")) | contents(folder)
    for secret in (NETWORK["password"], "pässword", token, stored(folder)["setup_password"]):
        assert secret not in told + Path("hexlife.toml").read_text()
        assert {name for name in copies if secret.encode() in copies[name]} <= {
            "wifi.dat",
            "boot.py",
        }

    assert "is off" in said(*wifi, "--off")
    assert not [name for name in contents(folder) if "net/" in name or "wifi" in name]


@pytest.mark.parametrize(
    ("options", "typed", "words"),
    [
        (["--network", "é" * 17], "", "1 to 32 bytes"),
        (["--network", "home"], "short\n", "8 to 63"),
        (["--network", "home"], "z" * 64 + "\n", "hexadecimal"),
        (["--name", "my wall"], "", "letters, digits and hyphens"),
        (["--broker", "mqtts://ha.local"], "", "no TLS"),
        (["--broker", "me:secret@ha.local"], "", "--broker-user"),
        (["--broker", "300.1.1.1"], "", "IPv4"),
        (["--network", "home"], "\n", "`hexlife serve` gives the same"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(options, typed, words):
    message = hexlife("wifi", "--to", "flash", *options, input=typed)
    assert message.returncode == 2 and words in message.stderr and "secret" not in message.stderr
    assert not list(Path("flash").glob("*"))


@pytest.mark.slow
def test_send_works_beside_serve_and_flash_borrows_the_port(stack, tmp_path):
    folder = flashed(tmp_path / "flash", settings="brightness = 50")
    port = stack.enter_context(LiveBoard(folder)).port
    running = Running(["serve", "--port", port, "--listen", "127.0.0.1:0"], tmp_path)
    stack.callback(running.interrupt)
    assert hexlife("send", "--port", port, "volume", "9").stdout == "ok\n"
    assert hexlife("send", "mute", "on").stdout == "muted\n"
    assert "in use" in refusal("serve", "--port", port, "--listen", "127.0.0.1:0", code=1)
    assert call(running.address, "/api/command", "on_at 07:00")[1]["answer"].startswith("it has no")
    Path("new.toml").write_text('time_zone = "Asia/Tokyo"')
    assert "Frames are arriving" in said("flash", port, "--source", "--settings", "new.toml")
    until(lambda: status_at(running.address).get("time"))
    assert status_at(running.address)["brightness"] == 70
    running.interrupt()
    again = Running(["serve", "--port", port, "--listen", "127.0.0.1:0"], tmp_path)
    stack.callback(again.interrupt)
    assert again.address.partition("#")[2] == running.address.partition("#")[2]
    assert "Traceback" not in running.errors and "Only this computer" in running.errors

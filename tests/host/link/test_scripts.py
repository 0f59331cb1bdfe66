"""`hexlife send`, the Python client and docs/scripts.md, against firmware on real MicroPython."""

import json
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from pathlib import Path

import pytest
import serial

from hexlife import Game, Rule
from hexlife_host.client import InputError, OperationError, connect
from support.boards import give_settings, said
from support.bridge import bridged
from support.command import hexlife, refusal
from support.live_board import LiveBoard
from support.runtimes import ROOT

QUICK = 'shape = "hex:2"\nrule = "B3/S23"\nspeed = 10\n'


def example(language):
    page = (ROOT / "docs" / "scripts.md").read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def status_at(port):
    return json.loads(hexlife("send", "--json", "--port", port, "status").stdout)


@pytest.fixture
def port(installed):
    folder = installed()
    give_settings(folder, QUICK)
    with LiveBoard(folder) as board:
        yield board.port


@pytest.fixture
def finding(port, tmp_path):
    """An environment in which new programs find the board on USB, which does not list a pty."""
    (tmp_path / "sitecustomize.py").write_text(
        "from serial.tools import list_ports, list_ports_common\n"
        f"port = list_ports_common.ListPortInfo({port!r})\n"
        "port.vid, port.pid = 0x2E8A, 0x0005\n"
        "list_ports.comports = lambda: [port]\n"
    )
    return {"PATH": "/usr/bin:/bin", "PYTHONPATH": str(tmp_path)}


def test_send_prints_the_answer_and_exits_truly(port):
    obeyed = hexlife("send", "--port", port, "Brightness", 40)
    assert (obeyed.returncode, obeyed.stdout) == (0, "ok\n")
    assert "0 to 100" in refusal("send", "--port", port, "brightness 400")
    assert "one line" in refusal("send", "--port", port, "brightness 1\noff")

    refused = hexlife("send", "--json", "--port", port, "dance")
    assert (refused.returncode, json.loads(refused.stdout)["ok"]) == (2, False)
    status = status_at(port)
    assert (status["brightness"], status["on"]) == (40, True)
    assert "the wall is on" in hexlife("send", "--port", port, "status").stdout


def test_send_takes_names_and_waits_its_turn_at_a_busy_port(port):
    with ThreadPoolExecutor() as pool:
        with connect(port, 60) as wall:
            wall.command("pause")
            sending = pool.submit(hexlife, "send", "--port", port, "load", "flipper")
            time.sleep(1)  # it passes however long that takes to start
            assert not sending.done()
        assert sending.result().returncode == 0
    assert (status_at(port)["seed"], status_at(port)["rule"]) == (None, "B23/S23")


def test_a_scripts_pause_outlasts_it_and_doctor_names_it(port):
    assert hexlife("send", "--port", port, "pause").returncode == 0
    assert "the game is paused" in said("doctor", port, code=1)


def test_the_cron_lines_switch_it_off_and_on(port, finding):
    def run(line):
        command = line.split(maxsplit=5)[5].replace("/opt/hexlife/.venv", sys.prefix)
        done = subprocess.run(["/bin/sh", "-c", command], env=finding, capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b""), "cron mails output"
        return status_at(port)["on"]

    assert [run(line) for line in example("crontab").splitlines()] == [False, True]


def test_the_example_script_reacts_to_each_ending(port, finding):
    Path("script.py").write_text(example("python"))
    command = [sys.executable, "script.py"]
    with subprocess.Popen(command, env=finding, stdout=subprocess.PIPE, text=True) as script:
        lines = list(islice(script.stdout, 2))
        script.kill()
    first, second = (int(re.fullmatch(r"game (\d+) ended at .*\n", line)[1]) for line in lines)
    assert second > first and status_at(port)["palette"] in ("ocean", "forest", "ember")


def test_scenes_follow_the_rule_and_none_is_lost_to_a_command(port):
    with connect(port) as wall:
        for line in ("pause", "rule B2/S34", "randomize 5", "play"):
            wall.command(line)
        with pytest.raises(InputError, match="help"):
            wall.command("dance")
        last_game = wall.status()["game"]
        ours = (scene for scene in wall.scenes() if scene.game == last_game)
        scenes = [scene for scene in islice(ours, 8) if wall.command("volume 50")]
    steps = [pair for pair in pairwise(scenes) if pair[0].generation != pair[1].generation]
    assert len(steps) >= 4
    for before, after in steps:
        game = Game(before.shape, Rule("B2/S34", before.shape), before.board)
        game.advance()
        assert (after.generation, after.board) == (before.generation + 1, game.board)


def test_a_port_with_no_sculpture_is_given_up(tmp_path):
    with LiveBoard(tmp_path / "blank") as board, pytest.raises(OperationError):
        connect(board.port, timeout=0.5)
    assert "there is no port" in refusal("send", "--port", tmp_path / "gone", "off")


@pytest.mark.parametrize("scheme", ["socket", "rfc2217"])
def test_a_url_serves_as_a_port(port, scheme):
    with bridged(port, scheme) as url:
        assert hexlife("send", "--port", url, "volume 12").returncode == 0
        assert status_at(url)["volume"] == 12
        assert len(hexlife("view", url, "--json", "--count", 3).stdout.splitlines()) == 3
        assert "No fault found" in said("doctor", url)


@pytest.mark.parametrize("scheme", ["socket", "rfc2217"])
def test_flash_works_over_a_url(port, scheme):
    Path("hexlife.toml").write_text(QUICK + "volume = 34")
    with bridged(port, scheme) as url:
        said("flash", url, "--source", "--settings", "hexlife.toml")
        assert status_at(url)["volume"] == 34


def test_a_url_that_leads_nowhere_is_explained():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"socket://127.0.0.1:{deaf.getsockname()[1]}"
        assert f"cannot reach {url}" in refusal("send", "--port", url, "off", code=1)
    assert "not a port's URL" in refusal("send", "--port", "sock://127.0.0.1", "off")


@pytest.mark.parametrize("typed", [b"clear", b"off ", b"x" * 400])
def test_a_line_that_was_left_half_typed_is_discarded(port, typed):
    with serial.Serial(port) as terminal:
        terminal.write(typed)
    assert hexlife("send", "--port", port, "volume", 50).stdout == "ok\n"
    status = status_at(port)
    assert (status["volume"], status["paused"], status["on"]) == (50, False, True)

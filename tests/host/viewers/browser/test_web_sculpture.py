"""`hexlife view --web`, joined to the firmware by a real pseudo-terminal."""

import json
import os
import tomllib
from functools import partial

import pytest
from playwright.sync_api import expect

from hexlife import population
from hexlife.protocol import seal
from hexlife.state import State
from hexlife_host.common.messages import OperationError
from hexlife_host.patterns import library, open_pattern, parse_pattern
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.saving import Saver
from hexlife_host.simulator.speaker import SilentSpeaker
from hexlife_host.simulator.virtual_target import Simulator
from hexlife_host.viewers.browser.sculpture_stage import SculptureStage
from hexlife_host.viewers.shared import remote
from support.boards import connected, give_settings
from support.browser import LISTEN, heard
from support.command import hexlife
from support.live_board import LiveBoard
from support.waiting import until


def test_what_is_drawn_arrives_at_the_sculpture(start, visit):
    port = start("sim", "--pty", "--speed", 0.01).address
    running = start("view", port, "--web")
    viewer = visit(running, sharp=True).wait_for_board()
    viewer.clear()
    left, right = viewer.place_at(-90, 0)[0], viewer.place_at(90, 0)[0]
    viewer.drag((-90, 0), (90, 0))
    viewer.shows(live=right - left + 1)
    until(lambda: viewer.pixel(0, 0).max() > 150)
    assert running.interrupt() == 0

    on_the_wall = json.loads(hexlife("view", port, "--json", "--count", 1).stdout)
    assert int(on_the_wall["board"], 16) == (2 << right) - (1 << left) << 26


def test_a_sculpture_keeps_its_shape_and_its_sound_and_is_missed(
    start, visit, tmp_path, long_track
):
    sculpture = start("sim", "--pty", "--track", long_track, "--speed", 0.01)
    viewer = visit(start("view", sculpture.address, "--web"), LISTEN).wait_for_board()
    viewer.press("e")
    expect(viewer["outlook"]).to_contain_text("ended by command")
    with viewer.panel():
        expect(viewer["fixed-shape"]).to_be_visible()
        expect(viewer["new-board"]).to_be_hidden()
        expect(viewer["sound-here"]).not_to_be_checked()
        assert not heard(viewer)["tracks"]
        viewer["sound-here"].check()
    viewer.clear()
    viewer.press("e")
    until(lambda: heard(viewer)["tracks"])

    viewer.press("l")
    hexagons = [entry for entry in library().values() if entry.kind == "hex"]
    expect(viewer["library"].get_by_role("button")).to_have_count(len(hexagons))
    viewer.page.get_by_role("button", name="spark ").click()
    viewer.shows(live=3, rate="paused")
    (tmp_path / "other.cells").write_text("!hexlife shape=hex:2\nOO")
    viewer.open_file(tmp_path / "other.cells")
    expect(viewer["notice"]).to_contain_text("for another board than the sculpture's")
    (tmp_path / "wide.cells").write_text("O" * 30)
    viewer.open_file(tmp_path / "wide.cells")
    expect(viewer["toast"]).to_contain_text("live cells fall outside hex:4")

    viewer.press("p", "s")
    expect(viewer["toast"]).to_contain_text("Saved in hexlife.toml")
    assert tomllib.loads((tmp_path / "hexlife.toml").read_text())["palette"] == "ember"

    sculpture.interrupt()
    expect(viewer["curtain"]).to_contain_text("is unplugged")
    with viewer.page.expect_download() as download:
        viewer["rescue"].click(position={"x": 8, "y": 8})  # too far from the last to double it
    assert population(open_pattern(str(download.value.path())).board) == 2


def test_saving_and_opening_on_micropython(installed, start, visit, tmp_path):
    folder = installed()
    give_settings(folder, "speed = 0.01\n")
    (tmp_path / "trio.cells").write_text("!hexlife rule=B2/S34\nOOO")
    with LiveBoard(folder) as board:
        running = start("view", board.port, "--web")
        viewer = visit(running).wait_for_board()
        viewer.open_file(tmp_path / "trio.cells")
        viewer.shows(live=3, rate="paused")
        with viewer.panel():
            viewer["chance"].fill("20")
        viewer.press("p", "s")
        expect(viewer["toast"]).to_contain_text("Saved on the wall")
        expect(viewer["toast"]).to_contain_text("does not keep this board")
        viewer.shows(live=3, rate="paused")
        viewer.press("l")
        viewer.page.get_by_role("button", name="wreath").click()
        viewer.shows(live=population(open_pattern("wreath").board))
        assert running.interrupt() == 0
    with LiveBoard(folder) as board, connected(board) as client:
        assert client.status.items() >= {"palette": "ember", "rule": "B23/S23"}.items()
        assert client.status["chance"] == pytest.approx(0.2)


def test_a_save_says_that_it_failed_if_the_sculpture_does_not_answer(monkeypatch):
    monkeypatch.setattr(remote, "_PATIENCE_SECONDS", 0)
    with Simulator(
        State(SettingsFile.template().settings), 1, speaker=SilentSpeaker()
    ) as simulator:
        simulator.client.wait_until_ready(60)
    stage = SculptureStage(simulator.client, Saver())
    for is_game in (False, True):
        with pytest.raises(OperationError, match="does not answer"):
            stage.keep(is_game)
    assert not os.listdir()


def test_the_wall_is_switched_off_and_on_and_plays_on_when_the_viewer_has_gone(start, visit):
    port = start("sim", "--pty", "--speed", 0.01).address
    running = start("view", port, "--web")
    viewer = visit(running).wait_for_board()
    with viewer.panel():
        viewer["power"].click()
    viewer.shows(rate="off", power="Switch on", **{"off-text": "The wall is switched off."})
    viewer["wake"].click()
    expect(viewer["off"]).to_be_hidden()
    viewer.clear()
    assert running.interrupt() == 0
    status = json.loads(hexlife("send", "--port", port, "--json", "status").stdout)
    assert (status["on"], status["paused"]) == (True, False)


def test_a_silent_port_is_waited_for_and_what_it_says_stays_text(start, visit):
    with Simulator(
        State(SettingsFile.template().settings), 1, speaker=SilentSpeaker()
    ) as simulator:
        simulator.client.wait_until_ready(60)
    status, scene = simulator.client.status, simulator.client.scene
    device, port = os.openpty()
    try:
        viewer = visit(start("view", os.ttyname(port), "--web"))
        expect(viewer["curtain"]).to_contain_text("Waiting for the sculpture")
        status |= {"target": "<i>pico</i>", "notes": ["<img src=x>"], "track": None}
        status["note_codes"] = ["settings_refused"]
        os.write(device, seal("S", json.dumps(status)) + seal("F", scene.encode()))
        expect(viewer["summary"]).to_contain_text("<i>pico</i>")
        viewer.shows(notes="<img src=x>")
        expect(viewer["sound-here"]).to_be_checked()  # it has no track of its own
    finally:
        os.close(device)
        os.close(port)


def test_a_files_rule_is_not_lent_to_the_next_file():
    settings = SettingsFile.parse('shape = "grid:8x8"\nrule = "B36/S23"\nspeed = 0.01').settings
    with Simulator(State(settings), 7, None, None, SilentSpeaker()) as simulator:
        simulator.client.wait_until_ready(60)
        stage = SculptureStage(simulator.client, Saver())
        for text in ("x = 2, y = 2, rule = B3/S45678\n2o$2o!", "b2o$2o$bo!"):
            stage.open(partial(parse_pattern, text))
        assert (stage.state()["live"], stage.state()["rule"]) == (5, "B36/S23")

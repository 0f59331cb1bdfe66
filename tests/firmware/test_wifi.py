"""Joining, rejoining, pairing and the wall's own network, over hours of virtual time."""

import json
from datetime import UTC, datetime

from hexlife.protocol import unseal
from support.network import NETWORK, NTP_TIME, OWN, TOKEN, broker_at
from support.virtual_radio import Call, Radio, wall_with


def post(wall, path, body, host="hexlife.local"):
    head = f"POST {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {len(body)}\r\n"
    token = f"Authorization: Bearer {TOKEN}\r\n" * (path != "/api/pair")
    wall.devices.radio.calls.append(call := Call(f"{head}{token}\r\n{body}".encode()))
    wall.until(lambda: call.answer, 1)
    return call.answer.decode()


def test_it_tries_for_ever_more_and_more_slowly_and_joins_a_router_that_comes_late():
    (radio := Radio()).router = None
    wall = wall_with(radio)
    wall.run(900)
    assert wall.status()["wifi"]["fault"] == "no_network" and 25 < len(radio.joins) < 40
    assert radio.joins[:4] == [False, False, True, False]
    radio.router = NETWORK
    assert wall.until(lambda: wall.wall.status()["time"]) < 35
    assert wall.status()["wifi"]["fault"] is None


def test_it_joins_afresh_if_the_radio_has_gone_deaf_and_not_if_all_is_merely_quiet():
    wall = wall_with(radio := Radio())
    wall.run(400)
    assert len(radio.joins) == 1
    radio.is_deaf = True
    assert wall.until(lambda: len(radio.joins) == 2) < 80


def test_a_time_from_the_next_century_is_not_believed_and_it_asks_again():
    (radio := Radio()).time = datetime(2106, 1, 1, tzinfo=UTC)
    wall = wall_with(radio)
    assert wall.status()["time"] is None
    radio.time = NTP_TIME
    wall.until(lambda: wall.wall.status()["time"] == "12:00", 70)


def test_a_broker_that_never_answers_is_left_and_called_again():
    wall = wall_with(radio := Radio(), broker=broker_at("10.0.0.2", 1883))
    wall.run(200)
    assert 8 < len(radio.called) < 16 and all(call.is_closed for call in radio.called[:-1])
    assert wall.status()["wifi"]["broker"] == "no_answer"


def test_a_press_lets_in_only_a_lone_asker_and_asking_is_rationed():
    wall = wall_with(Radio())
    assert " 202 " in post(wall, "/api/pair", "mine")
    assert " 409 " in post(wall, "/api/pair", "a stranger")
    wall.press(0.1, then=2)
    assert " 202 " in post(wall, "/api/pair", "mine") and wall.state.brightness == 46
    wall.press(0.1, then=2)
    assert TOKEN in post(wall, "/api/pair", "mine") and wall.state.brightness == 46
    for _ in range(2):
        assert " 202 " in post(wall, "/api/pair", "a stranger")
        wall.run(31)
    assert " 429 " in post(wall, "/api/pair", "a stranger")
    wall.press(0.1)
    assert wall.state.brightness == 30


def test_only_a_very_long_press_opens_its_own_network_and_for_ten_minutes():
    wall = wall_with(radio := Radio())
    wall.press(9, then=2)
    assert radio.own is None and wall.state.mute
    wall.press(10.5)
    assert radio.own == ("hexlife-setup", "open-sesame") and wall.state.mute
    assert "Location: http://192.168.4.1/" in post(wall, "/", "", host="captive.example")
    assert 595 < wall.until(lambda: radio.own is None, 700) < 601
    wall.until(lambda: wall.wall.status()["wifi"]["state"] == "joined", 5)
    assert TOKEN not in post(wall, "/api/pair", "late")


def test_a_new_network_is_stored_beside_the_rest():
    wall = wall_with(radio := Radio())
    radio.router = {"name": "New", "password": "0" * 64}
    wall.type("wifi setup")
    assert " 200 " in post(wall, "/api/wifi", "New\n" + "0" * 64, host="192.168.4.1")
    wall.until(lambda: wall.wall.status()["wifi"]["state"] == "joined", 6)
    stored = json.loads(unseal(wall.devices.memory["wifi.dat"])[1])
    assert stored == OWN | {"network": "New", "password": "0" * 64}


def test_damaged_secrets_leave_the_show_running():
    wall = wall_with(radio := Radio(), stored=b"@1 C {")
    assert wall.status()["wifi"]["fault"] == "damaged" and wall.total_light() and not radio.joins


def test_a_burst_of_requests_never_leaves_a_status_without_room():
    wall = wall_with(radio := Radio())
    wall.wall.pace.frame_ms = 10
    used, free_at_each, status = [], [], wall.wall.tasks[0].add_to

    def use_what_a_pico_w_does(values):
        free_at_each.append(radio.free_bytes())
        used.append(7600)
        status(values)

    radio.free_bytes = lambda: 27 * 1024 - sum(used)
    wall.clock.collect, wall.wall.tasks[0].add_to = used.clear, use_what_a_pico_w_does
    request = f"GET /api/status HTTP/1.1\r\nHost: hexlife\r\nAuthorization: Bearer {TOKEN}\r\n\r\n"
    for _ in range(20):
        radio.calls.append(call := Call(request.encode()))
        wall.until(lambda call=call: call.answer, 1)
    assert len(free_at_each) >= 20 and min(free_at_each) > 12 * 1024

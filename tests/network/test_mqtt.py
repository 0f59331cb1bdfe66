import json

from support.network import Broker, call, status_at
from support.waiting import until


def command_topic(broker):
    return json.loads(until(lambda: broker.all_on("/config"))[-1])["cmd_t"]


def test_it_announces_itself_obeys_and_tells_of_changes_and_endings(start_wall, broker):
    address = start_wall(broker)
    until(broker.is_available)
    topic = command_topic(broker)
    assert "dawn" in json.loads(broker.all_on("/config")[-1])["components"]["light"]["fx_list"]
    for junk in ("nonsense", "\x03\x04", "x" * 100_000, ""):
        broker.publish(topic, junk)
    broker.publish(topic, "wake\nbrightness 20\npalette dawn")
    until(lambda: (broker.state()["brightness"], broker.state()["palette"]) == (20, "dawn"))
    call(address, "/api/command", "mute on")
    until(lambda: broker.state()["mute"])
    for count in (1, 2):
        broker.publish(topic, "randomize")
        broker.publish(topic, "end")
        until(lambda count=count: len(broker.all_on("/ending")) == count)
    assert json.loads(broker.all_on("/ending")[0])["event_type"] == "command"
    assert (len(broker.all_on("/config")), broker.all_on("/available")) == (1, ["online"])
    broker.publish("homeassistant/status", "online")
    until(lambda: len(broker.all_on("/config")) == len(broker.all_on("/available")) == 2)
    assert len(broker.all_on("/ending")) == 2


def test_it_comes_back_to_a_broker_that_has_forgotten_it(start_wall, broker):
    address = start_wall(broker)
    until(broker.is_available)
    broker.restart()
    until(broker.is_available)
    broker.publish(command_topic(broker), "volume 9")
    until(lambda: status_at(address)["volume"] == 9)


def test_a_retained_command_is_not_obeyed_and_a_lost_wall_is_unavailable(on_micropython, broker):
    broker.publish("hexlife/61/command", "off", retain=True)
    address = on_micropython(broker)
    until(broker.is_available)
    broker.publish("hexlife/61/command", "volume 9")
    until(lambda: broker.state()["volume"] == 9)
    assert status_at(address)["on"]
    on_micropython.board.pull_cable()
    until(lambda: not broker.is_available())


def test_a_wall_that_is_unplugged_from_the_server_is_unavailable(served, broker):
    address = served(broker)
    until(broker.is_available)
    served.wall.kill()
    until(lambda: not broker.is_available())
    assert call(address, "/api/command", "off")[0] == 503 and call(address, "/")[0] == 200


def test_a_wrong_password_is_named_in_the_status(on_micropython, tmp_path):
    with Broker(tmp_path, login=("hall", "pässword")) as broker:
        address = on_micropython(broker, user="hall", password="password")
        until(lambda: status_at(address)["wifi"]["broker"] == "refused")

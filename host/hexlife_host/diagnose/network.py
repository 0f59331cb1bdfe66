"""What a wall's status says of its Wi-Fi and its broker, in plain words."""

import time
from typing import Any

from hexlife_host.link.client import Client

_JOINING_SECONDS = 90
_FAULTS = {
    "no_network": "it cannot find {network!r}. Check the name, with its capitals and spaces, and "
    "that the router is near and offers 2.4 GHz: the wall cannot use 5 GHz",
    "wrong_password": "{network!r} refused it. Check the password, and that the router offers "
    "WPA2 as well as WPA3",
    "no_address": "{network!r} let it in, but gave it no address. Check the router's DHCP, and "
    "any list of allowed devices",
    "failed": "it could not join {network!r}. Move it nearer the router, and have that offer WPA2 "
    "on 2.4 GHz",
    "lost": "it has lost {network!r}, and keeps trying",
    "no_radio": "its radio does not start. Check that this is a W board, with the W board's image",
    "damaged": "its Wi-Fi settings are damaged: run `hexlife wifi`",
}
BROKER_STATES = {
    "connecting": "it is calling the broker",
    "connected": "it is connected to the broker",
    "no_such_host": "the broker's name cannot be found, so try its IP address",
    "no_answer": "the broker does not answer. Check its address and port",
    "refused": "the broker refuses it. Check the user and the password",
    "not_mqtt": "what answers there is not an MQTT broker without TLS. Check the port",
}


def wifi_in_words(wifi: dict[str, Any]) -> str:
    if wifi["state"] == "joined":
        return "it is on {network!r}, as {name}.local and {address}".format_map(wifi)
    if wifi["state"] == "setup":
        return "its own network is open, for a phone to name the home's"
    return _FAULTS.get(wifi["fault"], "it is joining {network!r}").format_map(wifi)


def settled_wifi(client: Client, tries: int) -> dict[str, Any]:
    """Its status, once it has joined and heard from any broker, or has failed that many times."""
    deadline, state = time.monotonic() + _JOINING_SECONDS, ""
    while True:
        wifi: dict[str, Any] = client.status["wifi"]
        tries -= state != wifi["state"] == "waiting" and bool(wifi["fault"])
        state = wifi["state"]
        is_settled = state == "setup" or (state == "joined" and wifi["broker"] != "connecting")
        is_hopeless = not tries or wifi["fault"] in ("no_radio", "damaged")
        if is_settled or is_hopeless or time.monotonic() > deadline:
            return wifi
        client.poll(0.1)

"""What `hexlife wifi` does: a flash that adds the network's code and its secrets."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hexlife import InputError
from hexlife.net.setup import check_network
from hexlife.protocol import seal, unseal
from hexlife.wall.recorder import WIFI_FILE
from hexlife_host.common.card import show_card, write_card
from hexlife_host.common.identity import new_identity, new_secrets, secret
from hexlife_host.common.messages import OperationError, console, say
from hexlife_host.common.targets import profiles
from hexlife_host.diagnose.network import BROKER_STATES, settled_wifi, wifi_in_words
from hexlife_host.install.first_frames import STARTING_SECONDS
from hexlife_host.install.target import Runtime, Target, a
from hexlife_host.install.volume import Volume
from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.settings.file import SettingsFile
from hexlife_host.settings.zones import local_zone

_TRIES = 3  # the third is for WPA3


@dataclass
class WifiChange:
    """`own` starts as what the owner gave, and ends as all that the wall holds."""

    own: dict[str, Any]
    is_off: bool = False
    has_new_token: bool = False

    def stored(self, target: Target, volume: Volume) -> bytes | None:
        """The new wifi.dat, asking for whatever neither the owner nor the old one has given."""
        if "radio" not in target.profile.drivers:
            known = [
                board.title for board in profiles(Runtime.MICROPYTHON) if "radio" in board.drivers
            ]
            raise InputError(
                f"Wi-Fi needs MicroPython on one of these: {', '.join(known)}. For {a(target)}, "
                "`hexlife serve` gives the same from this computer. Nothing was changed"
            )
        if self.is_off:
            return None
        message = unseal(volume.read(WIFI_FILE)) if volume.size(WIFI_FILE) else None
        old = json.loads(message[1]) if message else {}
        if "network" not in old | self.own:
            self.own |= login_for(_asked_network())
        fresh = new_secrets() if self.has_new_token else {}
        self.own = new_identity() | {"time_server": "pool.ntp.org"} | old | fresh | self.own
        return seal("C", json.dumps(self.own, ensure_ascii=False))

    def with_clock(self, file: SettingsFile) -> SettingsFile:
        if self.is_off or file.settings.time_zone:
            return file
        return file.changed({"time_zone": local_zone()})


def _asked_network() -> str:
    if not sys.stdin.isatty():
        raise InputError("name the network with --network. Nothing was changed")
    console.print("The Wi-Fi network's name: ", end="", style="bold")
    return sys.stdin.readline().rstrip("\r\n")


def login_for(network: str) -> dict[str, str]:
    check_network(network, "")
    password = secret("The Wi-Fi password, or nothing for an open network", "HEXLIFE_WIFI_PASSWORD")
    check_network(network, password)
    for what, text in ("name", network), ("password", password):
        if text != text.strip():
            say(f"The {what} starts or ends with a space, which counts as part of it.", "yellow")
    return {"network": network, "password": password}


def report_joining(port: str | None, own: dict[str, Any], card: Path | None) -> None:
    """The card comes even if the join fails, since a gift may be set up far from its home."""
    wifi = _outcome(port) if port else None
    address = wifi["address"] if wifi else None
    show_card(own, address)
    if card:
        write_card(card, own, address)
    say(f"Print {card}." if card else "`hexlife wifi --card card.svg` makes a card to print.")
    if not wifi:
        return
    if not address:
        raise OperationError(f"{wifi_in_words(wifi)}. `hexlife wifi --network NAME` tries afresh")
    say(f"Wi-Fi: {wifi_in_words(wifi)}.", "green")
    if wifi["broker"] not in (None, "connected"):
        raise OperationError(BROKER_STATES[wifi["broker"]])
    if wifi["broker"]:
        say(f"Home Assistant: {BROKER_STATES['connected']}.", "green")


def _outcome(port: str) -> dict[str, Any]:
    with console.status("Joining"), Client(lambda: SerialConnection(port)) as client:
        client.wait_until_ready(STARTING_SECONDS)
        if "wifi" not in client.status:
            raise OperationError("it has started without its Wi-Fi: `hexlife doctor` says why")
        return settled_wifi(client, _TRIES)

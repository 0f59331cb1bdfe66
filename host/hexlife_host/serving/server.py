"""`hexlife serve`'s loop: the firmware's own network services, beside a serial link."""

import io
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hexlife import InputError
from hexlife.net.remote import AbsentError
from hexlife.net.services import Services
from hexlife_host.common.card import show_code
from hexlife_host.common.identity import new_identity
from hexlife_host.common.messages import OperationError, say
from hexlife_host.common.page_files import net_files
from hexlife_host.diagnose.network import BROKER_STATES
from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.link.sharing import announced, is_wanted, own_folder, write_secret
from hexlife_host.serving.relay import Relay
from hexlife_host.serving.sockets import Sockets
from hexlife_host.simulator.clocks import RealTime

_TURN_SECONDS = 0.005
_LOOK_SECONDS = 0.25


def identity_of(name: str) -> dict[str, Any]:
    """It is kept, so that phones and Home Assistant know the wall again."""
    path = own_folder() / f"{name}.json"
    try:
        own: dict[str, Any] = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        write_secret(path, own := new_identity() | {"name": name})
    return own


class Server:
    def __init__(self, listen: str, name: str, broker: dict[str, Any] | None) -> None:
        sockets, own = Sockets(listen), identity_of(name) | {"broker": broker}
        self._host, port = sockets.place()
        self._address = f"http://{self._host}:{port}/#{own['token']}"
        self._relay, self._clock, self._broker_state = Relay(), RealTime(), "connecting"
        files = net_files()
        self._services = Services(
            self._relay, own, lambda name: io.BytesIO(files[name]), sockets, sockets
        )

    def serve(self, client: Client) -> None:
        """A simulator, for ever."""
        self._greet(client)
        self._run_until(lambda: False)

    def serve_port(self, port: str | None) -> None:
        """For ever, but for the times when another command needs the port."""
        client: Client | None = Client(lambda: SerialConnection(port))
        has_greeted = False
        while True:
            if client:
                with announced(client.name, self._address), client:
                    self._relay.attach(client) if has_greeted else self._greet(client)
                    has_greeted = True
                    self._run_until(is_wanted)
            self._relay.attach(client := None)
            self._run_until(lambda: not is_wanted())
            with suppress(InputError, OperationError):
                client = Client(lambda: SerialConnection(port))

    def _greet(self, client: Client) -> None:
        self._relay.attach(client)
        client.wait_until_ready(15)
        print(self._address, flush=True)
        if self._host.startswith("127."):
            say("Only this computer can open it. For phones, add --listen 0.0.0.0:8061.")
        else:
            show_code(self._address)
        if "clock" not in client.status:
            say("For the day's hours, set time_zone in hexlife.toml, and flash.")
        say("Ctrl-C stops.")

    def _run_until(self, is_over: Callable[[], bool]) -> None:
        while True:
            look_at = time.monotonic() + _LOOK_SECONDS
            while time.monotonic() < look_at:
                is_busy = False
                with suppress(AbsentError, InputError):
                    is_busy = self._services.work(self._clock.ticks()) | self._services.take_turn()
                self._relay.poll(0 if is_busy else _TURN_SECONDS)
            self._report_broker()
            if is_over():
                return

    def _report_broker(self) -> None:
        broker = self._services.home_assistant
        if broker and broker.state != self._broker_state:
            self._broker_state = broker.state
            say(f"Home Assistant: {BROKER_STATES[broker.state]}.")

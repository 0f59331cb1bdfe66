"""`hexlife serve`: the phone page and Home Assistant, for a wall on this computer."""

from typing import Annotated

import typer

from hexlife_host.cli import options
from hexlife_host.common.identity import USUAL_NAME, checked_name


def command(
    port: options.PortOption = None,
    listen: options.ListenOption = options.USUAL_PLACE,
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="Each wall needs its own.")
    ] = USUAL_NAME,
    broker: options.BrokerOption = None,
    broker_user: options.BrokerUserOption = None,
) -> None:
    """Give a wall on USB a phone page, the time and Home Assistant."""
    from hexlife_host.serving.server import Server

    Server(listen, checked_name(name), options.broker_from(broker, broker_user)).serve_port(port)

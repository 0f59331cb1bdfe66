"""`hexlife wifi`: put a wall on the home's network."""

from pathlib import Path
from typing import Annotated, Any

import typer

from hexlife_host.cli import options
from hexlife_host.common.identity import checked_host, checked_name
from hexlife_host.common.messages import say
from hexlife_host.install.target import Wanted


def command(
    port: options.PortArgument = None,
    network: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The Wi-Fi network. It asks for the password."),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="For NAME.local. Default: hexlife.")
    ] = None,
    broker: options.BrokerOption = None,
    broker_user: options.BrokerUserOption = None,
    time_server: Annotated[
        str | None, typer.Option(metavar="HOST", help="Default: pool.ntp.org.")
    ] = None,
    card: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the card, as SVG, to print.")
    ] = None,
    new_token: Annotated[
        bool,
        typer.Option("--new-token", help="Make a new card, and shut out the old one's phones."),
    ] = False,
    off: Annotated[bool, typer.Option("--off", help="Remove Wi-Fi, and its secrets.")] = False,
    to: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Add it, secrets and all, to what `flash --to` wrote."),
    ] = None,
    source: options.SourceOption = False,
) -> None:
    """Put a Pico W on your Wi-Fi, for phones, the time and Home Assistant.

    Whatever is not given stays as it was, so this alone shows the card again.
    """
    from hexlife_host.install.flash import flash_board, flash_folder
    from hexlife_host.install.wifi import WifiChange, login_for, report_joining
    from hexlife_host.link.sharing import borrowed

    options.refuse_both("--to", to, {"PORT": port})
    others = {"--network": network, "--name": name, "--broker": broker, "--card": card}
    options.refuse_both("--off", off or None, others | {"--new-token": new_token or None})
    if card:
        options.check_writable(card)
    given: dict[str, Any] = {"name": checked_name(name)} if name is not None else {}
    if time_server is not None:
        given["time_server"] = checked_host("--time-server", time_server)
    if network is not None:
        given |= login_for(network)
    if broker or broker_user:
        given["broker"] = options.broker_from(broker, broker_user)
    change = WifiChange(given, off, new_token)
    with borrowed(port):
        if to:
            flash_folder(to, Wanted(source=source), None, None, wifi=change)
        else:
            port = flash_board(Wanted(port, source=source), None, None, wifi=change)
        if off:
            say("Its Wi-Fi is off, and its passwords are removed.", "green")
        else:
            report_joining(port, change.own, card)

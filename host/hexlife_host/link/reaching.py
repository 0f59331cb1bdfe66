"""The way to a wall: its address, a server that has its port, or the port itself."""

import os

from hexlife_host.link.client import Connection
from hexlife_host.link.ports import SerialConnection, find_port, known_ports
from hexlife_host.link.sharing import served
from hexlife_host.link.web import WebConnection, is_address


def connection_to(port: str | None) -> Connection:
    if port and is_address(port):
        return WebConnection(port)
    servers = served()
    if not port:
        port = next(iter(servers)) if len(servers) == 1 and not known_ports() else find_port()
    address = servers.get(os.path.realpath(port))
    return WebConnection(address, port) if address else SerialConnection(port)

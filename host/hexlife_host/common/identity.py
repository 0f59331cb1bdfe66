"""A wall's name on the network, its secrets, and its broker."""

import getpass
import os
import re
import secrets
import sys
from typing import Any
from urllib.parse import urlsplit

from hexlife import InputError
from hexlife_host.common.questions import NoAnswerError

USUAL_NAME = "hexlife"
_BROKER_PORT = 1883
_MOST_LOGIN_BYTES = 128
_EASY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none can be taken for another


def new_secrets() -> dict[str, Any]:
    setup_password = "".join(secrets.choice(_EASY_LETTERS) for _ in range(12))
    return {"token": secrets.token_hex(16), "setup_password": setup_password}


def new_identity() -> dict[str, Any]:
    return {"name": USUAL_NAME, "id": secrets.token_hex(4), "broker": None} | new_secrets()


def checked_name(name: str) -> str:
    plain = name.lower().removesuffix(".local")
    if not re.fullmatch(r"[a-z]([a-z0-9-]{0,22}[a-z0-9])?", plain):
        raise InputError("--name has up to 24 letters, digits and hyphens, such as hall")
    return plain


def checked_host(option: str, host: str) -> str:
    is_address = re.fullmatch(r"(\d{1,3}\.){3}\d{1,3}", host)
    is_name = re.fullmatch(r"([\w-]{1,63}\.)*[a-z][\w-]{0,62}", host.lower(), re.ASCII)
    if len(host) > 100 or not (is_name or (is_address and max(map(int, host.split("."))) < 256)):
        raise InputError(f"{option} takes a host's name or its IPv4 address")
    return host.lower()


def broker_at(place: str, user: str | None) -> dict[str, Any] | None:
    if place.lower() == "none":
        return None
    try:
        parts = urlsplit(place if "://" in place else "mqtt://" + place)
        port = parts.port or _BROKER_PORT
    except ValueError:
        raise InputError("--broker is HOST or HOST:PORT") from None
    if parts.scheme != "mqtt" or parts.username:
        raise InputError("--broker is HOST or HOST:PORT, with no TLS. --broker-user gives a user")
    host = checked_host("--broker", parts.hostname or "")
    password = secret("The broker's password", "HEXLIFE_BROKER_PASSWORD") if user else ""
    if max(len(text.encode()) for text in (user or "", password)) > _MOST_LOGIN_BYTES:
        raise InputError(f"the broker's user and password may have {_MOST_LOGIN_BYTES} bytes each")
    return {"host": host, "port": port, "user": user or "", "password": password}


def secret(what: str, variable: str) -> str:
    """Never from the command line, which other users and the shell's history can see."""
    if variable in os.environ:
        return os.environ[variable]
    if sys.stdin.isatty():
        return getpass.getpass(what + ": ")
    if not (line := sys.stdin.readline()):
        raise NoAnswerError(f"{what} is needed: set {variable}, or give it on standard input")
    return line.rstrip("\r\n")

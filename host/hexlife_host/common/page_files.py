"""The files that the firmware's net/ opens, made from their sources."""

import json
import re
from functools import cache

from hexlife.light.paints import tint
from hexlife.settings import PALETTES
from hexlife_host.common.files import FIRMWARE_PACKAGE

_NET = FIRMWARE_PACKAGE / "net"


@cache
def net_files() -> dict[str, bytes]:
    """The page is one file, so that it takes one of a board's few connections."""

    def source(name: str) -> str:
        return (_NET / "page" / name).read_text("utf-8")

    page = source("index.html")
    page = re.sub(
        r'<link rel="stylesheet" href="(.+)">', lambda m: _in("style", source(m[1])), page
    )
    page = re.sub(r'<script src="(.+)"></script>', lambda m: _in("script", source(m[1])), page)
    page = page.replace("$SWATCHES", json.dumps({name: _swatch(name) for name in PALETTES}))
    discovery = json.loads((_NET / "discovery.json").read_bytes())
    return {
        "page.html": re.sub(r"(?m)^\s*(//.*\n|/\*.*\*/\n)?\s*", "", page).encode(),
        "icon.png": (_NET / "page" / "icon.png").read_bytes(),
        "discovery.json": json.dumps(discovery, separators=(",", ":")).encode(),
    }


def _swatch(palette: str) -> list[str]:
    colours = (
        [tint(palette, 120 * at, 2 * at, channel) for channel in range(3)] for at in range(3)
    )
    return ["#" + bytes(colour).hex() for colour in colours]


def _in(tag: str, text: str) -> str:
    return f"<{tag}>\n{text}</{tag}>"

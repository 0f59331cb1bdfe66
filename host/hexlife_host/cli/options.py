"""Options that several commands share."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from hexlife import InputError
from hexlife_host.common.identity import broker_at

ShapeOption = Annotated[
    str | None,
    typer.Option("--shape", metavar="SHAPE", help="hex:R, grid:WxH or cube:N. Default: hex:4."),
]
WrapOption = Annotated[
    bool | None, typer.Option("--wrap/--no-wrap", help="Join opposite edges, or leave them dead.")
]
RuleOption = Annotated[
    str | None,
    typer.Option("--rule", metavar="RULE", help="Birth and survival counts, such as B23/S23."),
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", help="0 to 1073741823. The same seed gives the same result.")
]
ChanceOption = Annotated[
    float | None, typer.Option("--chance", help="Share of cells alive at first. Default: 0.5.")
]
SymmetryOption = Annotated[
    str | None,
    typer.Option(
        "--symmetry",
        metavar="NAME",
        help="Of a random board: none, mirror, turn2, turn3, turn4, turn6 or snowflake.",
    ),
]
BoardOption = Annotated[
    str | None, typer.Option("--board", metavar="HEX", help="The first board, in hexadecimal.")
]
SettingsOption = Annotated[
    Path | None,
    typer.Option("--settings", metavar="FILE", help="Default: hexlife.toml, if it is here."),
]
GpuOption = Annotated[
    bool, typer.Option("--gpu", help="Step a large grid or hexagon on the GPU. Needs wgpu.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON to standard output.")]
PortArgument = Annotated[
    str | None,
    typer.Argument(metavar="PORT", help="The serial port, or a URL. Default: found by its USB id."),
]
PortOption = Annotated[
    str | None,
    typer.Option("--port", metavar="PORT", help="A port or URL. Default: found by its USB id."),
]
USUAL_PLACE = "127.0.0.1:8061"
ListenOption = Annotated[
    str, typer.Option("--listen", metavar="HOST:PORT", help="0.0.0.0:8061 lets phones in.")
]
BrokerOption = Annotated[
    str | None,
    typer.Option("--broker", metavar="HOST[:PORT]", help="Home Assistant's MQTT broker, or none."),
]
BrokerUserOption = Annotated[
    str | None, typer.Option("--broker-user", metavar="USER", help="It asks for the password.")
]
SourceOption = Annotated[
    bool, typer.Option("--source", help="Install source, which starts more slowly.")
]
WebOption = Annotated[bool, typer.Option("--web", help="Use the browser, not the terminal.")]
TrackOption = Annotated[
    Path | None,
    typer.Option("--track", metavar="FILE", help="A sound file to use for the ending."),
]


def broker_from(broker: str | None, user: str | None) -> dict[str, Any] | None:
    if user and not broker:
        raise InputError("--broker-user goes with --broker")
    return broker_at(broker, user) if broker else None


def require_terminal() -> None:
    if not sys.stdout.isatty():
        raise InputError("the viewer needs a terminal; --help lists the other ways to watch")


def refuse_both(name: str, value: object, others: dict[str, object]) -> None:
    for other, other_value in others.items():
        if value is not None and other_value is not None:
            raise InputError(f"{name} and {other} cannot be used together: leave one out")


def check_writable(path: Path) -> None:
    """Refuse a destination before the work of making what goes there."""
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")

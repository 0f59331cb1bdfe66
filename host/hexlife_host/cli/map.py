"""`hexlife map`: learn the order of the LEDs."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from hexlife import Shape
from hexlife.settings import Settings
from hexlife_host.cli import options
from hexlife_host.common.messages import say
from hexlife_host.diagnose.wled_map import WledMap
from hexlife_host.install.replaced_settings import keep_replaced_map
from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.settings.file import NAME, SettingsFile
from hexlife_host.settings.map_only import map_only_file

_PATIENCE_SECONDS = 15
Values = dict[str, object]


def command(
    port: options.PortArgument = None,
    ledmap: Annotated[
        Path | None,
        typer.Option(
            "--import",
            metavar="FILE",
            help="Read WLED's ledmap.json. Without PORT, only the settings file changes.",
        ),
    ] = None,
    settings: options.SettingsOption = None,
) -> None:
    """Light LEDs, ask where they appear, and save the map."""
    if port and port.lower().endswith(".json") and not ledmap:
        ledmap, port = Path(port), None
    local = SettingsFile.find(settings)  # better refused now than after the questions
    if not ledmap:
        _map_sculpture(port, settings, _by_asking)
        return
    wled = WledMap.read(ledmap, local.settings if local else Settings())
    if wled.notice:
        say(wled.notice, "yellow")
    if port:
        _map_sculpture(port, settings, lambda client: wled.wiring_on(Shape(client.status["shape"])))
    else:
        _import_to_file(wled, local, settings or Path(NAME))


def _map_sculpture(port: str | None, named: Path | None, learn: Callable[[Client], Values]) -> None:
    from hexlife_host.install.save_settings import change_settings
    from hexlife_host.link.sharing import borrowed

    with borrowed(port), Client(lambda: SerialConnection(port)) as client:
        client.wait_until_ready(_PATIENCE_SECONDS)
        values = learn(client)
        _show(values)
        say(change_settings(client, named, lambda file: file.changed(values)), "green")


def _by_asking(client: Client) -> Values:
    from hexlife_host.diagnose.mapping import Mapper

    try:
        return Mapper(client).learn()
    finally:
        client.send("led off")


def _import_to_file(wled: WledMap, local: SettingsFile | None, path: Path) -> None:
    """The map gives the shape too, unless the settings state one."""
    if local and "shape" in local.values:
        shape = Shape(local.settings.shape)
    else:
        shape = wled.likeliest_shape() or Shape()
    values = {"shape": shape.name} | wled.wiring_on(shape)
    changed = local.changed(values) if local else map_only_file(values)
    notes = keep_replaced_map(local, changed)
    changed.write(path)
    _show(values)
    for note in notes:
        say(note)
    say(f"Saved in {path}. `hexlife flash` puts it on the sculpture.", "green")


def _show(values: Values) -> None:
    for key, value in values.items():
        if value is not None:
            say(f"  {key} = {json.dumps(value)}")

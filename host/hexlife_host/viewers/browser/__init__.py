"""The browser viewer. The game and its colours stay here; the page in `page/` only draws."""

from pathlib import Path

from hexlife import Shape
from hexlife.settings import Settings
from hexlife_host.audio.sources import sound_files
from hexlife_host.audio.tracks import converted
from hexlife_host.common.files import ENDING_WAV
from hexlife_host.compute.engine.limits import check_size
from hexlife_host.compute.run import Start
from hexlife_host.link.client import Client
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.browser.sculpture_stage import SculptureStage
from hexlife_host.viewers.browser.server import serve
from hexlife_host.viewers.browser.simulation_stage import SimulationStage


def serve_simulation(settings: Settings, start: Start, track: Path | None, saver: Saver) -> None:
    """Show a simulated board of any size, until Ctrl-C."""
    check_size(Shape(settings.shape))
    wav = converted(sound_files([track])[0]) if track else ENDING_WAV.read_bytes()
    serve(lambda: SimulationStage(settings, start, track, saver), wav)


def serve_sculpture(client: Client, saver: Saver) -> None:
    """Show the sculpture at the far end of `client`, until Ctrl-C."""
    serve(lambda: SculptureStage(client, saver), ENDING_WAV.read_bytes())

"""The terminal viewer."""

from hexlife_host.link.client import Client
from hexlife_host.settings.saving import Saver
from hexlife_host.viewers.terminal.app import ViewerApp

__all__ = ["ViewerApp", "run_viewer"]


def run_viewer(client: Client, saver: Saver, notice: str = "") -> None:
    """Until the owner quits."""
    app = ViewerApp(client, saver, notice)
    app.run()
    if app.return_code:  # Textual has shown the fault
        raise SystemExit(app.return_code)

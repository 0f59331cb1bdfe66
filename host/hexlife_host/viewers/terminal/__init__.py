"""The terminal viewer."""

from hexlife_host.link.client import Client
from hexlife_host.settings.saving import Save
from hexlife_host.viewers.terminal.app import ViewerApp

__all__ = ["ViewerApp", "run_viewer"]


def run_viewer(
    client: Client, save: Save, owners_rule: str | None = None, notice: str = ""
) -> None:
    """Until the owner quits. `save` may block and use the client, and returns what to say."""
    app = ViewerApp(client, save, owners_rule, notice)
    app.run()
    if app.return_code:  # Textual has shown the fault
        raise SystemExit(app.return_code)

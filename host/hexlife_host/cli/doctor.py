"""`hexlife doctor`: find faults."""

import sys
from typing import Annotated

import typer

from hexlife_host.cli import options
from hexlife_host.common.messages import OperationError, say
from hexlife_host.link.ports import NoPortError, find_port


def command(
    port: options.PortArgument = None,
    ask: Annotated[
        bool | None,
        typer.Option("--ask/--no-ask", help="Ask what you see and hear. Default: at a terminal."),
    ] = None,
) -> None:
    """Test a sculpture, and name the likely fault."""
    from hexlife_host.diagnose.doctor import Doctor
    from hexlife_host.install.detection import explain_absence
    from hexlife_host.install.target import Wanted
    from hexlife_host.link.sharing import borrowed

    try:
        port = port or find_port()
    except NoPortError:
        raise OperationError(explain_absence(Wanted())) from None
    doctor = Doctor(sys.stdin.isatty() if ask is None else ask)
    with borrowed(port):
        doctor.examine(port)
    if doctor.faults:
        raise OperationError(f"{doctor.faults} fault{'s' * (doctor.faults > 1)} found")
    say("No fault found.", "green")

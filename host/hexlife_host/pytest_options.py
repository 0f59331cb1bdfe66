"""The options of `pytest --port PORT`, which checks a running sculpture.

A conftest.py cannot add them: pytest would take the port's path for a test's, and look there.
"""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    here = Path.cwd()
    if any((folder / "firmware" / "hexlife").is_dir() for folder in (here, *here.parents)):
        parser.addoption("--port", help="check the sculpture on this serial port, and nothing else")
        parser.addoption("--seconds", type=float, default=20, help="how long to check it for")

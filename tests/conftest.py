import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--port", None) and collection_path.is_file():
        return collection_path.name != "test_lockstep.py"
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--port", None):
        items[:] = [item for item in items if item.name == "test_sculpture_keeps_step"]


@pytest.fixture(autouse=True)
def _away_from_the_owners_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("chip"):
        report.outcome = "failed"
        report.longrepr = f"only chip tests may skip in CI: {report.longrepr}"
    return report

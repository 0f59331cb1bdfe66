import os
import shutil
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

from support.runtimes import tool
from support.waiting import PATIENCE_SECONDS

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

LOCKSTEP_TESTS = Path(__file__).parent / "targets" / "test_lockstep.py"
# What starts other programs for minutes on end. docs/testing.md lists the same.
SLOW = (
    *("test_wheels", "test_pip_install", "test_gpu", "host/install/", "test_doctor", "test_map."),
    *("kit/", "host/audio/", "viewers/browser/", "network/"),
)
MOST_WORKERS = 8  # each one imports the libraries and makes the shared fixtures again
CHIP_TIME_LIMIT_SECONDS = 3600  # other tests have the `timeout` in pyproject.toml
CHROMIUM_FLAGS = [
    *("--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--enable-unsafe-swiftshader"),
]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as some tests spend their time waiting on a serial port."""
    return min((os.cpu_count() or 1) + 1, MOST_WORKERS)


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--port", None) and not LOCKSTEP_TESTS.is_relative_to(collection_path):
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if any(part in item.path.as_posix().rpartition("/tests/")[2] for part in SLOW):
            item.add_marker("slow")
    if config.getoption("--port", None):
        items[:] = [item for item in items if item.name == "test_sculpture_keeps_step"]
    if config.pluginmanager.has_plugin("timeout"):
        for item in items:
            if config.getoption("--port", None):  # it lasts as long as --seconds says
                item.add_marker(pytest.mark.timeout(0))
            elif item.get_closest_marker("chip"):
                item.add_marker(pytest.mark.timeout(CHIP_TIME_LIMIT_SECONDS))


@pytest.fixture(autouse=True)
def _away_from_the_owners_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", f"{tmp_path}-config")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("chip"):
        report.outcome = "failed"
        report.longrepr = f"only chip tests may skip in CI: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    """One line for each thing that is missing, and not one for each test that missed it."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if reasons:
        terminalreporter.section("skipped (docs/testing.md has more)", yellow=True)
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:4}  {reason}")


# Playwright keeps an event loop running, so it must be gone before other folders' tests.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = shutil.which("chromium-headless-shell") or tool("chromium")  # the first starts faster
    expect.set_options(timeout=1000 * PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)

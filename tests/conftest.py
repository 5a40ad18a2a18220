"""Tests that need something from outside skip with a reason, except in CI, where nothing may skip."""

import os
import shutil

import pytest
from hypothesis import settings

from benchmarks.driving import chromium, dashboard, visitor

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

NEEDS = {
    "measurements": (bool(os.environ.get("ILSCREEN_DATA")), "set ILSCREEN_DATA to the measurements' folder"),
    "java": (bool(shutil.which("java")), "Java is not on PATH"),
    "browser": (bool(shutil.which("chromium")), "chromium is not on PATH"),
}


def pytest_collection_modifyitems(items):
    for item in items:
        for marker, (present, reason) in NEEDS.items():
            if item.get_closest_marker(marker) and not present:
                item.add_marker(pytest.mark.skip(reason=reason))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ILSCREEN_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped where every test must run: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server():
    """The address of a real dashboard, shared by the browser tests."""
    with dashboard() as running:
        yield running.address


@pytest.fixture
def page(browser):
    with visitor(browser) as tab:
        yield tab

"""A real dashboard and a real browser on loopback, for the browser tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from playwright.sync_api import Browser, Page, sync_playwright

ILSCREEN = shutil.which("ilscreen", path=Path(sys.executable).parent) or "ilscreen"
PATIENCE_S = 90
_SERVE = f"""#!{sys.executable}
import sys
from streamlit.web.cli import main
flags = ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
main(["run", __file__ + ".py", *flags, "--server.port", sys.argv[2]])
"""


@dataclass(frozen=True)
class Dashboard:
    address: str
    process: subprocess.Popen[bytes]

    def megabytes(self, field: str = "VmHWM") -> float:
        """The server's peak resident memory, or with "VmRSS" the present one. Needs Linux."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


@contextmanager
def dashboard(
    environment: Mapping[str, str] | None = None, command: str = ILSCREEN, log: IO[bytes] | None = None
) -> Iterator[Dashboard]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [command, "--port", str(port), "--no-browser"]
    process = subprocess.Popen(
        arguments, env={**os.environ, **(environment or {})}, stdout=subprocess.DEVNULL, stderr=log
    )
    try:
        _wait_for(port, process)
        yield Dashboard(f"http://127.0.0.1:{port}", process)
    finally:
        process.terminate()
        process.wait(PATIENCE_S)


@contextmanager
def dashboard_of(script: str) -> Iterator[Dashboard]:
    """Serves this page in place of the product's. It may import `core`."""
    with TemporaryDirectory() as folder:
        command = Path(folder, "serve")
        command.write_text(_SERVE)
        command.chmod(0o700)
        command.with_suffix(".py").write_text(script)
        with dashboard({"PYTHONPATH": str(Path(__file__).parents[1])}, str(command)) as server:
            yield server


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])


@contextmanager
def visitor(browser: Browser, dark: bool = False) -> Iterator[Page]:
    """A tab of her own, the size of a meeting room's screen."""
    scheme = "dark" if dark else "light"
    with browser.new_context(viewport={"width": 1280, "height": 720}, color_scheme=scheme) as context:  # type: ignore[arg-type]
        context.set_default_timeout(1000 * PATIENCE_S)
        yield context.new_page()


def settle(page: Page) -> None:
    """Waits until the page's script has finished."""
    page.wait_for_selector('[data-testid="stMain"] [data-testid="stElementContainer"]', state="attached")
    page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]', state="attached")


def rest(page: Page) -> None:
    """Waits until the page has stayed finished. Just after a click, its rerun may not have begun."""
    state = page.locator('[data-testid="stApp"]')
    while True:
        settle(page)
        page.wait_for_timeout(500)
        if state.get_attribute("data-test-script-state") == "notRunning":
            return


def _wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("The dashboard did not start.")

import os
import subprocess
import sys

import pytest

from benchmarks.driving import dashboard
from benchmarks.touring import RESULTS, enter, tour
from core.paths import ROOT
from core.ui.shell import PAGES

# The hook sees an attempt, so the check can fail also where torch is not installed.
DRAW_EVERY_PAGE = """
import sys
from streamlit.testing.v1 import AppTest
from core.ui.shell import PAGES

asked = []
sys.addaudithook(lambda event, details: event == "import" and asked.append(details[0]))
views = [(script, {}) for script in PAGES.values()]
views += [("app.py", {"tab": "Second opinions"}), ("pages/your_data.py", {"task": "train"})]
for script, query in views:
    app = AppTest.from_file(sys.argv[1], default_timeout=90).switch_page(script)
    app.query_params.update(query)
    assert not app.run().exception, script
assert "core.ui.train_panel" in asked
assert "torch" not in {*asked, *sys.modules}
"""


@pytest.mark.browser
def test_a_deep_link_into_a_fresh_server_leads_to_every_page(page):
    with dashboard() as fresh:
        enter(page, f"{fresh.address}/trends", RESULTS["Trends"], salt="[C6mim][BF4]")
        assert "[C6mim][BF4]" in page.inner_text(".readouts")
        assert {name: page.title() for name in tour(page)} == {name: f"{name} · IL Screen" for name in PAGES}


def test_no_page_imports_torch(tmp_path):
    without_measurements = {**os.environ, "ILSCREEN_DATA": str(tmp_path)}
    command = [sys.executable, "-c", DRAW_EVERY_PAGE, ROOT / "app.py"]
    done = subprocess.run(command, cwd=ROOT, env=without_measurements, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

import signal
import subprocess
import sys

import pytest

from benchmarks.driving import dashboard
from core.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["train", "colour"], "no property 'colour'"), (["--port", "70000"], "port must be between")],
)
def test_bad_input_gets_a_message(arguments, cause, capsys):
    assert main(arguments) == 1
    assert cause in capsys.readouterr().err


def test_training_without_the_measurements_says_how_to_get_them(tmp_path, monkeypatch):
    monkeypatch.delenv("ILSCREEN_DATA", raising=False)
    monkeypatch.setenv("ILSCREEN_CACHE", str(tmp_path))
    script = "from ilscreen.core.cli.main import main; raise SystemExit(main(['train']))"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path)
    assert result.returncode == 1
    assert "ilscreen data" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_dashboard_ends_on_sigterm():
    with dashboard() as running:
        running.process.send_signal(signal.SIGTERM)
        assert running.process.wait(60) in (0, -signal.SIGTERM)

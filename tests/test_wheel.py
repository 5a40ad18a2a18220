import io
import os
import shutil
import subprocess
import tomllib
import venv
import zipfile

import pandas as pd
import pytest

from benchmarks.driving import dashboard
from benchmarks.touring import RESULTS, enter, tour
from core import predict
from core.paths import ROOT

pytestmark = pytest.mark.skipif(
    not os.environ.get("ILSCREEN_NO_SKIPS"), reason="installs every dependency anew; set ILSCREEN_NO_SKIPS=1"
)
SHIPPED = ("core", "pages", "assets", "trained_models", ".streamlit")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A new environment that holds the wheel. It is built from a copy, since building litters the tree."""
    home = tmp_path_factory.mktemp("wheel")
    litter = shutil.ignore_patterns(".venv", ".git", "build", "dist", "*.egg-info", ".*_cache")
    shutil.copytree(ROOT, home / "source", ignore=litter)
    venv.create(home / "env", with_pip=True)
    run(home / "env/bin/pip", "wheel", "--no-deps", "--wheel-dir", home, home / "source")
    shutil.rmtree(home / "source")
    run(home / "env/bin/pip", "install", "--no-compile", *home.glob("*.whl"))
    yield home
    shutil.rmtree(home)


@pytest.fixture
def command(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("ILSCREEN_DATA", str(tmp_path))  # as on a computer without the measurements
    return str(home / "env/bin/ilscreen")


def test_the_wheel_holds_the_product_under_one_name_and_nothing_else(home):
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = [ROOT / "app.py", *(path for folder in SHIPPED for path in (ROOT / folder).rglob("*"))]
    product = [path for path in files if path.is_file() and "__pycache__" not in path.parts]
    assert held == {f"ilscreen/{path.relative_to(ROOT).as_posix()}" for path in product}


def test_neither_torch_nor_a_common_name_is_installed(home):
    names = {path.name for path in home.glob("env/lib/*/site-packages/*")}
    assert "ilscreen" in names
    assert not names & {"core", "pages", "assets", "torch"}


def test_the_command_predicts_from_another_folder(command):
    installed = pd.read_csv(io.StringIO(run(command, "predict", "[C4mim][NTf2]")))
    here = predict("[C4mim][NTf2]").select_dtypes(float)
    pd.testing.assert_frame_equal(installed[here.columns], here, check_dtype=False, rtol=1e-4)


@pytest.mark.browser
def test_the_command_opens_every_page_with_the_theme(command, page):
    with dashboard(command=command) as running:
        enter(page, running.address, RESULTS["Predict"])
        colour = page.get_by_test_id("stApp").evaluate("app => getComputedStyle(app).color")
        theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text(encoding="utf-8"))["theme"]
        assert colour == f"rgb{tuple(bytes.fromhex(theme['light']['textColor'][1:]))}"
        assert list(tour(page)) == list(RESULTS)

import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core.analysis.studies import (
    STUDY_FOLDERS,
    Plot,
    Score,
    Series,
    Study,
    read_study,
    study_names,
    write_study,
)
from core.cli.main import main
from core.errors import ModelFileError
from core.paths import ROOT
from core.training.studies import STUDIES
from core.training.studies.cmc import in_the_papers_families


def made_up(folder):
    plot = Plot("A plot", "", "x", "y", (Series("s", "line", np.arange(2), np.array([1 / 3, np.nan])),))
    return Study(
        "Title", "", "It works.", "", "", "", (Score("m", "R²", 0.5, np.float32(0.25)),), plots=(plot,)
    )


def test_the_command_rebuilds_a_study_and_it_reads_back(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("core.analysis.studies.STUDY_FOLDERS", tmp_path)
    monkeypatch.setattr("core.training.studies.cmc.run", made_up)
    assert main(["study", "cmc"]) == 0
    study = read_study(tmp_path / "cmc")
    assert study.scores == (Score("m", "R²", 0.5, 0.25),)
    assert study.plots[0].series[0].y == [0.33333, None]
    assert main(["study", "nickel"]) == 1
    assert "There is no study 'nickel'" in capsys.readouterr().err


def test_a_damaged_study_says_how_to_rebuild_it(tmp_path):
    write_study(tmp_path, made_up(tmp_path))
    (tmp_path / "study.json").write_text((tmp_path / "study.json").read_text()[:50])
    with pytest.raises(ModelFileError, match="ilscreen study"):
        read_study(tmp_path)


def test_every_study_ships():
    assert study_names() == sorted(STUDIES)


@pytest.mark.parametrize("name", study_names())
def test_a_shipped_study_shows_its_figures_and_names_no_structure(name):
    study = read_study(STUDY_FOLDERS / name)
    app = AppTest.from_file(ROOT / "pages/studies.py", default_timeout=60)
    app.query_params["study"] = name
    app.run()
    assert not (app.exception or app.error)
    headline = study.scores[0]
    shown = [float(metric.value.replace("−", "-")) for metric in app.metric]
    assert shown[:2] == pytest.approx([headline.published, headline.ours], rel=0.005)
    assert len(app.get("plotly_chart")) == len(study.plots)
    text = (STUDY_FOLDERS / name / "study.json").read_text(encoding="utf-8")
    assert not re.search(r"CCCC|\[[nN]\+\]|\bnan\b", text)


@pytest.mark.parametrize(
    ("tail", "belongs"),
    [
        ("CCCCCCCCCCCCO", True),
        ("CCCCCCCCCCC(C)", True),
        ("CCCCCCCCCCCCc1ccccc1", True),
        ("CCCCC(CC)COC(=O)CC(C(=O)OCC(CC)CCCC)", True),
        ("CCCCCCCCCCCC" + "OCC" * 4 + "O", True),
        ("CCCCCCCCCCCC" + "OCC" * 5 + "O", False),
        ("CCCCCCCCCC(O)CC", False),
        ("CCCCCCCC(F)(F)", False),
    ],
)
def test_the_cmc_study_takes_the_papers_five_families(tail, belongs):
    assert in_the_papers_families(tail + "S(=O)(=O)[O-]") == belongs

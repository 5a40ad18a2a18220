import io
import sys

import pandas as pd
import pytest

from core import predict
from core.cli.main import main

SALT = "[C4mim][NTf2]"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = f"Nr;Ionic liquid;T;Dichte (g/cm³)\n007;{SALT};40;1,42\n008;[C4mim];25;1,1\n009;{SALT};25;14,4\n"
    (tmp_path / "in.csv").write_text(text, encoding="cp1252")

    def command(*words, terminal=False):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        return main(["predict", *words]), *capsys.readouterr()

    return command


FILE = ("--input", "in.csv", "--unit", "temperature=C", "--property", "density")


def test_a_pipe_gets_the_csv_of_the_python_call(run):
    status, out, err = run(SALT, "--property", "viscosity", "--temperature", "40C", "--pressure", "10")
    expected = predict(SALT, "viscosity", temperature_K=313.15, pressure_MPa=10)
    table = pd.read_csv(io.StringIO(out))
    assert (status, err, list(table)) == (0, "", list(expected))
    assert table["viscosity_mPa_s"][0] == expected["viscosity_mPa_s"][0]


@pytest.mark.parametrize("count", [1, 6])
def test_a_terminal_gets_something_to_read(run, count):
    status, out, _ = run(*[SALT] * count, terminal=True)
    assert status == 0 and "Density" in out and "kg/m³" in out
    assert max(map(len, out.splitlines())) <= 90


@pytest.mark.parametrize("name", ["out.xlsx", "out.parquet"])
def test_a_file_comes_back_row_for_row(run, name):
    status, out, err = run(*FILE, "--output", name)
    table = (
        pd.read_excel(name, engine="openpyxl", dtype={"Nr": str})
        if name.endswith("xlsx")
        else pd.read_parquet(name)
    )
    assert (status, out) == (0, "") and "Row 2:" in err
    assert table["Nr"].tolist() == ["007", "008", "009"]
    assert table["density_kg_m3"].notna().tolist() == [True, False, True]
    assert table["temperature_K"][0] == 313.15


def test_the_check(run):
    table = pd.read_csv(io.StringIO(run(*FILE, "--check")[1]))
    assert table["density_kg_m3_verdict"].tolist() == ["agrees", "not checked", "odd measurement"]
    assert "decimal mark" in run(*FILE, "--check", terminal=True)[1]


def test_the_input_is_never_overwritten(run, tmp_path):
    before = (tmp_path / "in.csv").read_bytes()
    status, _, err = run(*FILE, "--output", str(tmp_path / "in.csv"))
    assert status == 1 and "is the input" in err and (tmp_path / "in.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((), "--input"),
        (("[Na+].[Cl-]",), "no organic ion"),
        ((SALT, "--temperature", "25"), "25C"),
        ((SALT, "--pressure", "high"), "takes a number"),
        ((SALT, "--output", "out.doc"), ".xlsx"),
        ((SALT, "--output", "absent/out.csv"), "no folder"),
        (("--input", "absent.csv"), "cannot be read"),
        (("--input", "in.csv"), "--unit temperature=K"),
        ((*FILE, "--column", "salt=Name"), "no column"),
        ((*FILE, "--encoding", "klingon"), "klingon"),
        ((SALT, "--model", "in.csv"), "model"),
    ],
)
def test_a_refusal_names_its_cause(run, words, cause):
    status, _, err = run(*words)
    assert status == 1 and cause in err


def test_a_saved_model(run, tmp_path):
    lines = [f"{n},{n * n % 7},{2 * n + n * n % 7}" for n in range(30)]
    (tmp_path / "fit.csv").write_text("\n".join(["a,b,y", *lines]))
    assert (
        main(
            ["fit", "fit.csv", "--target", "y", "--output", "m", "--learner", "ridge", "--validation", "none"]
        )
        == 0
    )
    (tmp_path / "new.csv").write_text("a,b\n10,1\n")
    assert run("--input", "new.csv", "--model", "m", "--output", "out.csv")[0] == 0
    assert pd.read_csv("out.csv")["y_predicted"][0] == pytest.approx(21, abs=1)

import io
import sys
from functools import partial

import pandas as pd
import pytest

from core import screen
from core.cli.main import main

READERS = {
    ".csv": pd.read_csv,
    ".xlsx": partial(pd.read_excel, engine="calamine"),
    ".parquet": pd.read_parquet,
}


@pytest.mark.parametrize("extension", READERS)
def test_the_command_writes_what_python_returns(tmp_path, capsys, extension):
    path = tmp_path / f"found{extension}"
    words = "screen --ions common --where liquid pfas-free --where viscosity<60 --temperature 310 --output"
    assert main([*words.split(), str(path)]) == 0
    expected = screen(where="liquid, pfas-free, viscosity<60", ions="common", temperature_K=310)
    columns = ["cation_smiles", "anion_smiles", "chance", "viscosity_mPa_s", "criteria", "temperature_K"]
    pd.testing.assert_frame_equal(READERS[extension](path)[columns], expected[columns], check_dtype=False)
    assert f"{len(expected)} of " in capsys.readouterr().err


def test_a_map_of_several_tiles_has_each_pair_once(tmp_path):
    (ions := tmp_path / "anions.txt").write_text("NTf2\n\nacetate\n[Cl-]\nCl\n")
    path = tmp_path / "map.parquet"
    words = ["--property", "surface_tension", "--cation-family", "imidazolium", "--anions", str(ions)]
    assert main(["screen", *words, "--output", str(path)]) == 0
    table = pd.read_parquet(path)
    assert len(table) == 3 * table["cation_smiles"].nunique() > 2000
    assert not table.duplicated(["cation_smiles", "anion_smiles"]).any()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--property density --output map.xlsx", "do not fit"),
        ("--where thin --output a.csv", "not a criterion"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["screen", *words.split()]) == 1
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_without_a_file_a_pipe_gets_csv_and_a_terminal_a_short_list(capfd, monkeypatch):
    words = ["screen", "--ions", "common", "--where", "liquid", "viscosity<60", "--temperature", "40C"]
    assert main(words) == 0
    piped = pd.read_csv(io.StringIO(capfd.readouterr().out))
    assert len(piped) > 20 and set(piped["temperature_K"]) == {313.15}

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(words) == 0
    listed = [line.split()[0] for line in capfd.readouterr().out.splitlines() if line.startswith("[")]
    assert listed == [f"[{row.cation}][{row.anion}]" for row in piped.head(20).itertuples()]
    assert main(["screen", "--property", "density"]) == 1
    assert "--output" in capfd.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_ions_is_read_like_a_table_and_never_overwritten(tmp_path, capsys, encoding):
    (ions := tmp_path / "ions.csv").write_text("NTf2\r\nmethyl\xa0sulfate\r\n", encoding)
    words, before = f"screen --property density --cation C2mim --anions {ions}".split(), ions.read_bytes()
    assert main([*words, "--output", str(tmp_path / "out.csv")]) == 0
    assert pd.read_csv(tmp_path / "out.csv")["anion_smiles"].str.count("S").sum() == 3
    assert main([*words, "--output", str(ions)]) == 1
    assert "is the input" in capsys.readouterr().err and ions.read_bytes() == before

"""What goes wrong around the product: folders, Java, interruptions, and markup in a visitor's text."""

import errno
import os
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from benchmarks.driving import rest
from benchmarks.touring import shown
from core.archive import write_record
from core.chem.ion import Ion
from core.cli.main import main
from core.data import download
from core.data.sources import Source
from core.features.library import library
from core.paths import ROOT
from core.tables.write import write_table

MARKUP = "<b class=hers>x</b> ![a](hers) [c](hers) <img src=hers>"
FIT = ["fit", "table.csv", "--target", "y", "--learner", "linear", "--validation", "none", "--output", "fit"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def predict_page(salt):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=90)
    app.query_params["salt"] = salt
    assert not app.run().exception
    return app


def test_the_page_works_on_when_the_download_cannot_be_saved(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.delenv("ILSCREEN_DATA", raising=False)
    monkeypatch.setenv("ILSCREEN_CACHE", str(folder / "file" / "cache"))
    nowhere = Source("a.csv", "", "", "", "", 1, "0" * 64, "no address")
    monkeypatch.setattr(download, "sources", lambda: {"a.csv": nowhere})
    app = predict_page("[C4mim][BF4]")
    next(button for button in app.button if "measurements" in button.label).click().run()
    assert not app.exception
    assert "writable folder" in app.error[0].value
    assert any("Viscosity" in element.proto.body for element in app.get("html"))


def test_an_export_to_a_read_only_folder_names_the_file_that_she_asked_for(monkeypatch, capsys):
    def read_only(path, mode="r", *rest, opened=Path.open, **options):
        if "w" in mode:  # permissions would not stop a test that runs as root
            raise OSError(errno.EROFS, "Read-only file system", str(path))
        return opened(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", read_only)
    assert main(["predict", "[C4mim][BF4]", "--property", "density", "--output", "out.csv"]) == 1
    assert "ilscreen: out.csv cannot be written: Read-only file system" in capsys.readouterr().err


@pytest.mark.parametrize(
    "words", [FIT, ["screen", "--property", "density", "--output", "out.csv"], ["train"], ["study"]]
)
def test_a_read_only_folder_is_refused_before_the_long_work(monkeypatch, capsys, words):
    monkeypatch.setattr(os, "access", lambda path, mode, **options: not mode & os.W_OK)
    monkeypatch.setattr("threadpoolctl.threadpool_limits", None)  # where the long work would begin
    monkeypatch.setattr("core.training.rebuild.rebuild", None)
    assert main(words) == 1
    assert "is read-only" in capsys.readouterr().err


@pytest.mark.parametrize("broken", [False, True])
def test_without_a_working_java_only_uncommon_names_are_refused(folder, monkeypatch, broken):
    monkeypatch.setenv("PATH", str(folder))
    if broken:
        (folder / "java").write_text("#!/bin/sh\nexit 1\n")
        (folder / "java").chmod(0o700)
    assert not predict_page("1-butyl-3-methylimidazolium chloride").error
    message = predict_page("1-butylquinolinium 7-bromoicosanoate").error[0].value
    assert "need Java" in message and "SMILES" in message


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_an_interrupted_export_leaves_nothing(folder, name):
    def blocks():
        yield pd.DataFrame({"value": range(1000)})
        assert not (folder / name).exists()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_table(blocks(), name)
    assert not contents(folder)


@pytest.mark.parametrize("written", range(4))
def test_an_interrupted_fit_leaves_the_earlier_one_whole(folder, monkeypatch, written):
    paths = []

    def cut_off(path, content, write=Path.write_bytes):
        paths.append(path)
        if len(paths) <= written:
            return write(path, content)
        write(path, content[: len(content) // 2])
        raise KeyboardInterrupt

    pd.DataFrame({"x": range(30), "y": np.sqrt(range(30))}).to_csv("table.csv", index=False)
    assert main(FIT) == 0
    earlier = contents(folder)
    monkeypatch.setattr(Path, "write_bytes", cut_off)
    assert main([*FIT, "--seed", "1"]) == 130
    assert contents(folder) == earlier


def test_an_interrupted_training_leaves_the_earlier_arrays_whole(folder, monkeypatch):
    def half(file, **arrays):
        file.write(b"PK")
        raise KeyboardInterrupt

    write_record(folder / "ions.npz", library("anion"))
    earlier = contents(folder)
    monkeypatch.setattr(np, "savez_compressed", half)
    with pytest.raises(KeyboardInterrupt):
        write_record(folder / "ions.npz", library("cation"))
    assert contents(folder) == earlier


def test_a_moved_proton_is_told_on_the_page_and_for_a_table(capsys):
    drawn = "C[NH+]1C=CN=C1.[Cl-]"
    assert "was moved" in predict_page(drawn).info[0].value
    Path("table.csv").write_text(f"salt\n{drawn}\n")
    assert main(["predict", "--input", "table.csv", "--property", "density", "--output", "out.csv"]) == 0
    assert "was moved" in capsys.readouterr().err
    assert pd.read_csv("out.csv")["cation_smiles"][0] == Ion.from_smiles("Cn1cc[nH+]c1").smiles


@pytest.mark.parametrize("check", [[], ["--check"]])
def test_markup_and_formulas_in_her_table_stay_text_in_an_export(check):
    rows = [["salt", "mp / K", "=2+2"], ["[C4mim]Cl", "=1+1", MARKUP], ["=1+1", "300", "@A1"]]
    Path("table.csv").write_text("\n".join(map(",".join, rows)))
    for name in ("out.xlsx", "out.csv"):
        assert main(["predict", "--input", "table.csv", *check, "--output", name]) == 0
    sheet = list(openpyxl.load_workbook("out.xlsx").active)
    assert [[cell.value for cell in row[:3]] for row in sheet] == rows
    assert not any(cell.data_type == "f" or cell.hyperlink for row in sheet for cell in row)
    texts = pd.read_csv("out.csv", header=None, dtype=str).stack().dropna()
    assert "'=1+1" in set(texts) and not texts.str.match("[=@]").any()


HEADERS = ["salt", "Cation", "Anion", "T / °C", "T", "p (bar)", "mp / K", "η at 40 °C (cP)", "CMC (g/L)", ""]
CELLS = [
    "[C4mim]Cl",
    "C2mim",
    "BF4",
    "25",
    "1,234",
    "-5",
    "0",
    "1e400",
    "<3",
    "4-2",
    "9 K",
    "n.d.",
    "",
    "=1+1",
]


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from(HEADERS), max_size=3).map(lambda names: ["salt", *names]),
    st.lists(st.tuples(st.sampled_from(CELLS[:2]), st.lists(st.sampled_from(CELLS), max_size=4)), max_size=3),
    st.sampled_from([[], ["--check"]]),
)
def test_any_table_gives_results_or_a_message(capsys, header, rows, check):
    Path("table.csv").write_text("\n".join(map(";".join, [header, *([a, *b] for a, b in rows)])), "utf-8")
    wanted = ["--property", "melting_point", "--property", "viscosity", "--property", "cmc"]
    status = main(["predict", "--input", "table.csv", *wanted, *check, "--output", "out.csv"])
    assert ("ilscreen: " if status else "Wrote") in capsys.readouterr().err


def assert_only_text(page):
    assert page.locator(".hers, [src=hers], [href=hers], [data-testid=stException]").count() == 0


@pytest.mark.browser
@pytest.mark.parametrize(
    ("path", "fixed", "names"),
    [
        ("", {"tab": "Side by side"}, ["unit", "temperature_K", "vs1"]),
        ("trends", {}, ["x", "y", "with"]),
        ("diagnostics", {}, ["property", "question"]),
        ("screen", {"show": "candidates"}, ["where", "ions", "my_cations", "anion_families", "order"]),
        ("screen", {"show": "shortlist"}, ["shortlist"]),
        ("screen", {}, ["salt", "colour", "my_anions"]),
        ("studies", {}, ["study"]),
    ],
)
def test_markup_anywhere_in_the_address_stays_text(page, server, path, fixed, names):
    page.goto(f"{server}/{path}?{urlencode(fixed | dict.fromkeys(names, MARKUP))}")
    rest(page)
    assert_only_text(page)


@pytest.mark.browser
@pytest.mark.parametrize("task", ["predict", "check", "train"])
def test_markup_in_a_files_name_headers_and_cells_stays_text(page, server, task):
    rows = [f"[C{n}mim]Cl,{300 + n},{MARKUP},{n}" for n in range(2, 15)]
    content = "\n".join([f"salt,mp / K,{MARKUP},y {MARKUP}", f"{MARKUP},300,=1+1,1", *rows]).encode()
    page.goto(f"{server}/your_data?task={task}")
    rest(page)
    file = {"name": "![a](hers) <img src=hers>.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)
    shown(page, '[data-testid=stCaptionContainer]:has-text("![a](hers) <img src=hers>")')
    assert_only_text(page)

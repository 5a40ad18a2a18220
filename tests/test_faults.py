"""What goes wrong around the product: folders, Java, interruptions, and markup in a visitor's text."""

import errno
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.driving import rest
from benchmarks.touring import shown
from core.archive import write_record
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


def test_an_interrupted_fit_leaves_the_earlier_one_whole(folder, monkeypatch):
    def half(path, content, write=Path.write_bytes):
        write(path, content[: len(content) // 2])
        raise KeyboardInterrupt

    pd.DataFrame({"x": range(30), "y": np.sqrt(range(30))}).to_csv("table.csv", index=False)
    assert main(FIT) == 0
    earlier = contents(folder)
    monkeypatch.setattr(Path, "write_bytes", half)
    assert main(FIT) == 130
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

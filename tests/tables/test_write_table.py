import datetime
import io
import tempfile
from functools import partial

import openpyxl
import pandas as pd
import pytest

from core.errors import InputError
from core.tables.write import table_bytes, write_table

TEXTS = [
    "=1+1",
    "@SUM(A1)",
    "-2+cmd|x",
    "+SUM(A1)",
    "+1+1",
    "-CH3",
    "007",
    "-20 +/- 1",
    "-20 (dec.)",
    "<-20",
    "http://a.example",
    "<r>x</r>",
]
READERS = {"csv": pd.read_csv, "xlsx": partial(pd.read_excel, engine="openpyxl"), "parquet": pd.read_parquet}


@pytest.mark.parametrize("extension", READERS)
def test_blocks_make_one_table_with_every_digit(tmp_path, extension):
    table = pd.DataFrame({"T / °C": [1.23456789012, None, 3e-9], "salt": ["a, b", 'c"\nd', "é"], "ok": True})
    write_table((table[:1], table[1:]), tmp_path / f"t.{extension}")
    pd.testing.assert_frame_equal(READERS[extension](tmp_path / f"t.{extension}"), table, rtol=1e-12)


def test_text_in_a_workbook_stays_text(tmp_path):
    table = pd.DataFrame({"=header": [*TEXTS, 5, datetime.date(2024, 3, 1)]})
    write_table(table, tmp_path / "t.xlsx")
    for source in (tmp_path / "t.xlsx", io.BytesIO(table_bytes(table, "xlsx"))):
        *texts, number, day = openpyxl.load_workbook(source).active["A"]
        assert [(c.value, c.data_type, c.hyperlink) for c in texts] == [
            (t, "s", None) for t in ["=header", *TEXTS]
        ]
        assert (number.value, day.value) == (5, datetime.datetime(2024, 3, 1))


def test_only_what_would_run_is_marked_in_csv():
    read = pd.read_csv(io.BytesIO(table_bytes(pd.DataFrame({"=a": TEXTS}))), dtype=str)
    assert read["'=a"].tolist() == [f"'{text}" for text in TEXTS[:6]] + TEXTS[6:]


def test_a_download_touches_no_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert table_bytes(pd.DataFrame({"a": [1]}), "xlsx").startswith(b"PK")


def test_a_failure_leaves_the_earlier_file(tmp_path):
    (path := tmp_path / "t.xlsx").write_text("earlier")
    with pytest.raises(InputError, match="too long"):
        write_table(pd.DataFrame({"a": ["x" * 40_000]}), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]

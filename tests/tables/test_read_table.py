import csv
import io
import zipfile
from contextlib import suppress

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.tables import limits
from core.tables.questions import Question
from core.tables.read import SPILL, read_table, with_numbers

HEADER = ["No", "Ionic liquid", "T / °C", "Notes"]
ROWS = [
    ["007", "[C4mim][NTf2]", "25,5", "café; 5 µL"],
    ["8", "1,3-dimethylimidazolium chloride", "30", 'a "b"\nc'],
]


def delimited(rows, delimiter=",", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue()


def workbook(edit=lambda book: None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(file)
    return file.getvalue()


def cells(table):
    return [list(table.columns), *table.to_numpy().tolist()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "above",
    [[], [["Results, May"], []], [["Ionic liquids", "", "", ""], ["Operator", "Jo", "", ""]], [["sep=;"]]],
)
def test_as_excel_saves_it(encoding, delimiter, above):
    content = delimited([*above, HEADER, *ROWS, [""] * 4], delimiter).encode(encoding)
    assert cells(read_table(content)) == [HEADER, *ROWS]


def test_short_utf_8_is_not_taken_for_windows_1252():
    assert cells(read_table("salt,price\nx,0€".encode()))[1] == ["x", "0€"]


def test_another_encoding_is_named():
    assert cells(read_table("salt;проба\nx;один".encode("cp1251"), encoding="cp1251"))[1] == ["x", "один"]


@pytest.mark.parametrize(
    "lines",
    [
        ["[C4mim][NTf2]", "EMIM OTf"],
        ["1,3-dimethylimidazolium chloride", "1-butyl-2,3-dimethylimidazolium bromide"],
        ["[C4mim][NTf9]", "[N1,8,8,8]Cl"],
        ["bmimcl"],
    ],
)
def test_a_list_of_salts_keeps_its_first_line_and_its_commas(lines):
    assert read_table("\n".join(lines)).iloc[:, 0].tolist() == lines
    assert cells(read_table("\n".join(["salt", *lines]))) == [["salt"], *([line] for line in lines)]


def test_a_table_without_salts():
    assert cells(read_table("Trial 3\nx1,x2,yield\n1,2,3\n")) == [["x1", "x2", "yield"], ["1", "2", "3"]]
    assert len(read_table("1,2,3\n4,5,6\n")) == 2


def test_the_header_row_can_be_given():
    assert cells(read_table("a,b\n400,500\n1,2\n", header_row=2)) == [["400", "500"], ["1", "2"]]


def test_a_row_of_units_joins_the_header():
    table = read_table("salt,T,viscosity,id\n,°C,(cP),-\nx,25,50,1\n")
    assert cells(table) == [["salt", "T (°C)", "viscosity (cP)", "id"], ["x", "25", "50", "1"]]


def test_blank_lines_go_but_empty_rows_keep_their_place():
    table = read_table("```csv\nsalt,id\n\na,1\n   \n,\nb\n,\n```\n")
    assert cells(table)[1:] == [["a", "1"], ["", ""], ["b", ""]]


def test_no_column_is_lost_to_its_header():
    table = read_table(",salt,T,T,,\n0,a,1,2,,note\n")
    assert list(table.columns) == ["column 1", "salt", "T", "T (2)", "column 6"]


def test_surplus_cells_are_kept():
    assert read_table("salt,T\na,25,5\nb,30,\n")[SPILL].tolist() == ["5", ""]


def test_a_workbook_keeps_types_and_repeats_merged_cells():
    rows = [
        ["Title"],
        [],
        ["cation", "anion", "id", "T"],
        ["C4mim", "Cl", "007", 25],
        [None, "Br", "12", 30.5],
    ]
    content = workbook(lambda book: book["Data"].merge_cells("A4:A5"), Readme=[["Made in May"]], Data=rows)
    table = with_numbers(read_table(content))
    assert cells(table)[1:] == [["C4mim", "Cl", "007", 25], ["C4mim", "Br", "12", 30.5]]


def test_two_plausible_sheets_are_a_question():
    content = workbook(A=[["salt"], ["x"]], B=[["salt"], ["y"]])
    with pytest.raises(Question) as asked:
        read_table(content)
    assert asked.value.choices == ("A", "B")
    assert cells(read_table(content, "B")) == [["salt"], ["y"]]


def test_only_text_that_would_be_written_back_alike_becomes_a_number():
    table = with_numbers(read_table("a,b,c,d,e\n007,1.10,25,1e3,12345678901234567\n8,2,298.15,1,1\n"))
    assert cells(table)[1] == ["007", "1.10", 25, "1e3", "12345678901234567"]


def packed(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: "salt,T\n", "no rows"),
        (lambda: 'salt,T\na,1\n"b,2\nc,3\n', "Line 3"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\x81\x8d", "not"),
        (lambda: b"x" * (limits.MAX_BYTES + 1), "20 MB"),
        (lambda: "salt\n" + "x\n" * 100_001, "100,000 rows"),
        (lambda: "salt" + ",x" * 3000 + "\n1", "2,000 columns"),
        (lambda: workbook(A=[["salt"], ["x"]])[:900], "damaged"),
        (lambda: packed("word/document.xml", "x"), "not an xlsx"),
        (lambda: workbook(lambda book: book["A"].cell(90_000, 16_000, "x"), A=[["salt"]]), "columns"),
        (lambda: packed("xl/workbook.xml", '<row r="900000"><c><v>1</v></c></row>'), "rows"),
        (lambda: b"\xd0\xcf\x11\xe0", "password"),
        (lambda: b"PAR1 and no more", "damaged"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make())


def test_the_unpacked_size_is_capped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks"):
        read_table(packed("xl/workbook.xml", " " * 2**21))


@pytest.mark.parametrize(
    "text",
    [
        "salt,T / °C\n,-\n[C4mim]Cl,25",
        "salt,T / °C\n,°C\n[C4mim]Cl,25",
        "| salt | T / °C |\n|:---|---:|\n| [C4mim]Cl | 25 |",
    ],
)
def test_a_second_header_line_that_adds_nothing_is_passed_over(text):
    assert [[cell.strip() for cell in row] for row in cells(read_table(text))] == [
        ["salt", "T / °C"],
        ["[C4mim]Cl", "25"],
    ]


def test_parquet_is_held_to_the_same_rules_as_text():
    def parquet(*columns):
        pq.write_table(pa.table(list(columns), ["T"] * len(columns)), file := io.BytesIO())
        return file.getvalue()

    assert cells(read_table(parquet([1], [[2, 3]]))) == [["T", "T (2)"], [1, "[2 3]"]]
    with pytest.raises(InputError, match="empty"):
        read_table(parquet([]))


def test_the_largest_table_is_read():
    assert len(read_table("salt\n" + "x\n" * 100_000)) == 100_000


@given(
    st.lists(
        st.lists(
            st.text(st.characters(codec="cp1252", exclude_characters="\0\x1a`")), min_size=2, max_size=2
        ),
        min_size=1,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_cells_come_back_as_written(notes, delimiter, encoding):
    rows = [["salt", "a", "b"], *(["[C4mim]Cl", *(cell.lstrip(" ") for cell in row)] for row in notes)]
    assert cells(read_table(delimited(rows, delimiter).encode(encoding))) == rows


BOOK = workbook(A=[HEADER, *ROWS])
PIECES = st.sampled_from([*',;\t\n\r" ', "salt", "T / °C", "1,234", "25", "[C4mim]Cl", "°C", "\ufeff"])
DAMAGED = st.builds(
    lambda at, junk: BOOK[:at] + junk + BOOK[at + len(junk) :], st.integers(0, len(BOOK)), st.binary()
)


@pytest.mark.parametrize("sources", [st.binary(), st.lists(PIECES, max_size=40).map("".join), DAMAGED])
@given(data=st.data())
def test_anything_gives_a_table_or_a_message(sources, data):
    with suppress(InputError):
        table = with_numbers(
            read_table(data.draw(sources), header_row=data.draw(st.none() | st.integers(0, 3)))
        )
        assert isinstance(table, pd.DataFrame) and len(table) and table.columns.is_unique

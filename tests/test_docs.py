"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pandas as pd
import pytest

from core.cli.main import main
from core.data.measurements import installed
from core.paths import ROOT

DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# These download, rebuild or serve, so only their options are checked.
LONG = ("app", "data", "train", "study")


def blocks(document, *languages):
    return [code for kind, code in FENCE.findall(document.read_text(encoding="utf-8")) if kind in languages]


def commands(document):
    lines = "".join(blocks(document, "", "sh", "bash")).replace("\\\n", "").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if re.match(r"ilscreen\b", line)]


def having(find):
    return [pytest.param(document, id=document.name) for document in DOCUMENTS if find(document)]


@pytest.fixture
def table(tmp_path, monkeypatch):
    """The files that the examples name, with made-up numbers."""
    monkeypatch.chdir(tmp_path)
    rows = [
        {
            "SMILES": f"{'C' * n}[N+](C)(C)C.[{halide}-]",
            "T": 295 + n % 3,
            "pH": 6 + n % 2,
            "CMC (mM)": 2 ** (16 - n),
        }
        for n in range(6, 19)
        for halide in ("Cl", "Br")
    ]
    table = pd.DataFrame(rows)
    table.to_excel("cmc.xlsx", index=False)
    table.drop(columns="CMC (mM)").to_csv("new.csv", index=False)
    table[["SMILES"]].to_excel("salts.xlsx", index=False)
    table[["SMILES"]].assign(**{"mp / K": 450}).to_csv("lab.csv", index=False)
    return table


@pytest.mark.parametrize("document", having(commands))
def test_the_commands_run(document, table, monkeypatch):
    for name in LONG:
        monkeypatch.setattr(f"core.cli.{name}.run", lambda options: None)
    for words in commands(document):
        few = ["--cation", "C2mim", "P66614"] * (words[:1] == ["screen"] and "--cation" not in words)
        assert main(words + few) == 0, words


@pytest.mark.parametrize("document", having(lambda document: blocks(document, "python")))
def test_the_python_runs(document, table):
    code = "\n".join(blocks(document, "python"))
    if "data.measurements" in code and not installed():
        pytest.skip("set ILSCREEN_DATA to the measurements' folder")
    exec(compile(code, document.name, "exec"), {"table": table, "new_rows": table.head(3)})


def anchors(document):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", document.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda document: document.name)
def test_relative_links_resolve(document):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", document.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        file, _, anchor = link.partition("#")
        target = document.parent / file if file else document
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link

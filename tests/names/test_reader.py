"""The two lists of spellings are model-labelled."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chem.ion import Ion
from core.chem.protomers import usual_protomer
from core.chem.salt import Salt
from core.errors import InputError
from core.features.library import library
from core.names.common import common_rows, ilthermo_names
from core.names.reader import AmbiguousInput, read_ion, read_ions, read_salt, read_salts
from core.paths import ROOT

BMIM, CHOLINE, PF6 = "CCCCn1cc[n+](C)c1", "C[N+](C)(C)CCO", "F[P-](F)(F)(F)(F)F"
UNKNOWN_TRADE_NAME = "Basionics BC 01"


def rows(file_name):
    with Path(__file__).with_name(file_name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def salt(cation, anion):
    return Salt(Ion.from_smiles(cation), Ion.from_smiles(anion))


def expected(row):
    if row["cation_smiles"] and row["typed"] != UNKNOWN_TRADE_NAME:
        return salt(row["cation_smiles"], row["anion_smiles"])
    return AmbiguousInput if row["kind"] == "ambiguous" else InputError


def outcome(result):
    return result if isinstance(result, Salt) else type(result)


@pytest.fixture
def no_java(monkeypatch):
    monkeypatch.setenv("PATH", "")


@pytest.mark.parametrize("row", rows("spellings.csv"), ids=lambda row: row["typed"][:40])
def test_ordinary_spellings_need_no_java(row, no_java):
    assert outcome(read_salts([row["typed"]])[0]) == expected(row)


@pytest.mark.java
def test_all_spellings_in_one_batch():
    cases = rows("spellings.csv") + rows("more_spellings.csv")
    results = read_salts(row["typed"] for row in cases)
    found = {row["typed"]: outcome(result) for row, result in zip(cases, results, strict=True)}
    assert found == {row["typed"]: expected(row) for row in cases}


@pytest.mark.parametrize(
    ("text", "cation", "anion"),
    [
        (f"{PF6}.{BMIM}", BMIM, PF6),
        ("[PF6][BMIM]", BMIM, PF6),
        ("Choline dihydrogen phosphate", CHOLINE, "OP(=O)(O)[O-]"),
        ("choline acetate", CHOLINE, "CC(=O)[O-]"),
        ("1-dodecyl-3-methyl-1H-imidazol-1-ium bromide", "CCCCCCCCCCCCn1cc[n+](C)c1", "[Br-]"),
        ("[C4mim]Cl", BMIM, "[Cl-]"),
        ("[C4mim][NCS]", BMIM, "[N-]=C=S"),
        ("[C4mim]I3", BMIM, "I[I-]I"),
        ("[Li][Ac]", "[Li+]", "CC(=O)[O-]"),
        ("N1112Br", "CC[N+](C)(C)C", "[Br-]"),
        ("P44412Cl", "CCCC[P+](CCCC)(CCCC)CCCCCCCCCCCC", "[Cl-]"),
        ("[N11110]Br", "CCCCCCCCCC[N+](C)(C)C", "[Br-]"),
        ("[N2220]Br", "CC[NH+](CC)CC", "[Br-]"),
        ("[Pyr110]Br", "CCCCCCCCCC[N+]1(C)CCCC1", "[Br-]"),
        ("[hmim][PF6]", "CCCCCCn1cc[n+](C)c1", PF6),
        ("[C6(N111)2]Br2", "C[N+](C)(C)CCCCCC[N+](C)(C)C", "[Br-]"),
        ("[C6(mim)2]2+ 2Br-", "Cn1cc[n+](CCCCCC[n+]2ccn(C)c2)c1", "[Br-]"),
        ("[C4mim][ClCH2COO]", BMIM, "ClCC(=O)[O-]"),
        (f"{BMIM} PF6", BMIM, PF6),
        ("tri-n-decylmethylammonium chloride", "C[N+](CCCCCCCCCC)(CCCCCCCCCC)CCCCCCCCCC", "[Cl-]"),
        ("allylethyldimethylammonium bromide", "C=CC[N+](C)(C)CC", "[Br-]"),
        ("choline succinate (2:1)", CHOLINE, "[O-]C(=O)CCC(=O)[O-]"),
    ],
)
def test_texts_that_invite_a_misreading(text, cation, anion, no_java):
    assert read_salt(text) == salt(cation, anion)


@pytest.mark.parametrize(
    ("text", "cation", "anion"),
    [
        ("[hmim]Cl", "Cn1cc[nH+]c1", "[Cl-]"),
        ("[Hmim][PF6]", "Cn1cc[nH+]c1", PF6),
        ("[N11122]Br", "CCCCCCCCCCC[N+](C)(CC)CC", "[Br-]"),
        ("[N122102]Br", "CCCCCCCCCCCC[N+](CC)(CC)CCCCCCCCCC", "[Br-]"),
        ("[C4mpy]Br", "CCCC[N+]1(C)CCCC1", "[Br-]"),
        ("[C4mim]Cl2", BMIM, "[Cl-]"),
        ("[C4mim]Cl (1:2)", BMIM, "[Cl-]"),
        ("[C4mim][PF6] (wet)", BMIM, PF6),
        ("1-butyl-3-methylimidazolium dichloride", BMIM, "[Cl-]"),
        ("1-butyl-3-methylimidazolium chloride ([C2mim]Cl)", BMIM, "[Cl-]"),
        ("choline phosphate", CHOLINE, "OP(=O)(O)[O-]"),
        ("choline succinate (1:1)", CHOLINE, "OC(=O)CCC(=O)[O-]"),
        ("tridecylmethylammonium chloride", "CCCCCCCCCCCCC[NH2+]C", "[Cl-]"),
        ("InChI=1S/C2H7N.C2H4O2/c1-2-3;1-2(3)4/h2-3H2,1H3;1H3,(H,3,4)", "CC[NH3+]", "CC(=O)[O-]"),
        ("Cn1ccnc1.Cl", "Cn1cc[nH+]c1", "[Cl-]"),
    ],
)
def test_an_uncertain_reading_is_only_offered(text, cation, anion, no_java):
    with pytest.raises(AmbiguousInput, match="Did you mean") as raised:
        read_salt(text)
    assert salt(cation, anion) in raised.value.readings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[Na+].[Cl-]", "no organic ion"),
        ("CCO.O", "neutral"),
        ("[BMIM][EMIM]", "two cations"),
        ("CCCCN(C)(C)C.[Cl-]", r"\[N\+\]"),
        ("[BMIM][PF5]", "Did you mean PF6"),
        ("[BMIN][PF5]", "Did you mean BMIM.*with PF6"),
        ("EMIN TFSJ", "Did you mean EMIM.*with TFS"),
        ("1-butyl-3-methylimidazolum chlorde", "mean 1-butyl-3-methylimidazolium, with chloride"),
        ("tetrabutylammonium tribromide", "Tribromide"),
        ("[C4mim][Br3]", "Tribromide"),
        (f"{BMIM}.Br[Br-]Br", "Tribromide"),
        ("[N222][OAc]", "not a known cation"),
        ("[C1-4mim]Cl", "not a known cation"),
        ("[C2H3N]Cl", "not a known cation"),
        ("[Cnmim][NTf2]", "series"),
        ("[EMIM]Cl/AlCl3", "mixture"),
        ("[C4mim][BF4][PF6]", "mixture"),
        ("[bmim][PF6] 50%", "mixture"),
        ("choline chloride monohydrate", "hydrate"),
        ("1-butyl-3-methylimidazolium-2-carboxylate", "not a"),
        ("CHI3", "not a"),
        (
            "InChI=1S/C8H15N2.4ClH.Fe/c1-3-4-5-10-7-6-9(2)8-10;;;;;/h6-8H,3-5H2,1-2H3;4*1H;/q+1;;;;;+3/p-4",
            "metal",
        ),
        ("InChI=1S/C8H15N2.ClH/c1-3-4-5-10-7-6-9(2)8-10;", "not a valid InChI"),
        ("FHDQNOXQSTVAIC-UHFFFAOYSA-M", "InChIKey"),
        ("1-butylquinolinium 7-bromoicosanoate", "need Java"),
        (" ", "Nothing"),
        pytest.param("C" * 201 + "[NH3+].[Cl-]", "200 heavy atoms", id="large"),
        pytest.param("x" * 5001, "longer", id="long"),
        pytest.param("(" * 400 + "Cl" + ")" * 400, "brackets|SMILES", id="deep"),
    ],
)
def test_a_refusal_names_its_cause(text, cause, no_java):
    with pytest.raises(InputError, match=cause):
        read_salt(text)


@pytest.mark.parametrize(
    ("drawn", "meant"),
    [
        ("C[NH+]1C=CN=C1", "Cn1cc[nH+]c1"),
        ("[NH2+]1C=CN=C1", "c1c[nH+]c[nH]1"),
        ("C1CCC2=NCCC[NH+]2CC1", "C1CCC2=[NH+]CCCN2CC1"),
        ("C[NH+](C)C(=N)N(C)C", "CN(C)C(=[NH2+])N(C)C"),
        ("C[NH+]1CCCC1=O", "C[N+]1=C(O)CCC1"),
        ("CC[NH+](CC)CC", "CC[NH+](CC)CC"),
    ],
)
def test_a_proton_goes_to_the_most_basic_atom_with_a_remark(drawn, meant):
    remarks = []
    for text in (f"{drawn}.[Cl-]", f"[{drawn}][Cl]"):
        assert read_salt(text, None, lambda ion, remark: remarks.append(remark)) == salt(meant, "[Cl-]")
    assert read_ion(drawn) == Ion.from_smiles(meant)
    assert sum("was moved" in remark for remark in remarks) == 2 * (drawn != meant)


def test_no_known_ion_has_its_proton_moved():
    ions = [Ion(smiles) for smiles in {*library("cation").smiles, *common_rows(), *ilthermo_names()}]
    assert list(map(usual_protomer, ions)) == ions


def test_one_bad_row_costs_one_result():
    texts = [f"[C{n}mim]{anion}" for n in range(1, 21) for anion in ("Cl", "Br")]
    texts[17] = "IL-7"
    results = read_salts(texts)
    assert [i for i, result in enumerate(results) if not isinstance(result, Salt)] == [17]
    assert results[-1] == salt("C" * 20 + "n1cc[n+](C)c1", "[Br-]")


def test_cas_numbers_come_from_the_catalogue():
    calls = []

    def catalogue():
        calls.append(1)
        return {"79917-90-1": salt(BMIM, "[Cl-]")}

    assert read_salt("[C4mim][PF6]", catalogue) == salt(BMIM, PF6) and not calls
    texts = ["CAS 79917-90-1", "[bmim]Cl (79917-90-1)", "[emim]Cl (79917-90-1)", "79917-90-2", "65039-09-0"]
    alone, agreeing, disagreeing, mistyped, absent = read_salts(texts, catalogue)
    assert alone == agreeing == salt(BMIM, "[Cl-]") and len(calls) == 1
    assert isinstance(disagreeing, AmbiguousInput)
    assert "check digit" in str(mistyped) and "not in the catalogue" in str(absent)
    for missing in (None, dict):
        with pytest.raises(InputError, match="ilscreen data"):
            read_salt("79917-90-1", missing)


def test_the_sign_picks_the_ion():
    assert read_ion("Im", 1) == Ion.from_smiles("c1c[nH+]c[nH]1")
    assert read_ion("Im", -1) == Ion.from_smiles("c1c[n-]cn1")
    either, wrong = read_ions(["Im"])[0], read_ions(["NTf2"], 1)[0]
    assert len(either.readings) == 2
    assert "is an anion, where a cation" in str(wrong)
    assert read_ion("SO₄²⁻") == read_ion("[SO4]2-") == read_ion("sulphate")
    assert isinstance(read_ions(["SO4-"])[0], InputError)


def test_a_common_salt_imports_nothing_heavy():
    code = (
        "import sys; from core.names.reader import read_salt; read_salt('[C4mim][NTf2]'); "
        "print(sorted({'scipy', 'pandas', 'ilthermopy', 'py2opsin', 'rapidfuzz'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "[]"


PIECES = [
    *"[]()-+,.;:/ 01249CNPSH=%",
    "mim",
    "C4",
    "Cl",
    "NTf2",
    "methyl",
    "ammonium",
    "bis",
    "InChI=1S/",
    "[N+]",
]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_result_or_a_reason(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")
        assert isinstance(read_salts([text])[0], Salt | InputError)
        assert isinstance(read_ions([text])[0], Ion | InputError)

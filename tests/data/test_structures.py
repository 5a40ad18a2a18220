import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chem.ion import Ion
from core.data.structures import read_salt

EMIM = "CCn1cc[n+](C)c1"
CL = "[Cl-]"
WRONG_ATOM = "proton on the wrong atom"
STRAY_CO2 = "azolide drawn as a carboxylate"
NITRO = "[N+](=O)[O-]"


@pytest.mark.parametrize(
    ("drawn", "cation", "anion", "rule"),
    [
        (f"{CL}.{EMIM}", EMIM, CL, ""),
        (f"{EMIM} . {CL}.", EMIM, CL, ""),
        (f"{EMIM}.{EMIM}.O=S(=O)([O-])[O-]", EMIM, "O=S(=O)([O-])[O-]", ""),
        (f"{EMIM}.O=S(=O)([O-])[O-]", EMIM, "O=S(=O)([O-])[O-]", "charges unbalanced"),
        ("c1c[nH+]c[nH]1.OS(=O)(=O)C(F)(F)F", "c1c[nH+]c[nH]1", "[O-]S(=O)(=O)C(F)(F)F", "acid left neutral"),
        ("Cl.CCCCN", "CCCC[NH3+]", CL, "acid left neutral"),
        (f"CCCC[N+](C)CCO.{CL}", "CCCC[NH+](C)CCO", CL, "missing hydrogens"),
        (f"COC(=O)C([NH2+])C.{CL}", "COC(=O)C([NH3+])C", CL, "missing hydrogens"),
        (f"{EMIM}.CC(=O)[C-]C(C)=O", EMIM, "CC(=O)C=C(C)[O-]", "missing hydrogens"),
        (f"{EMIM}.CO[P+](=O)[O-]", EMIM, "CO[PH](=O)[O-]", "missing hydrogens"),
        (f"CC[NH+]1C=CN(C)C1.{CL}", EMIM, CL, "extra hydrogens"),
        (f"CCN1C=C[NH+](C)C1C.{CL}", "CCn1cc[n+](C)c1C", CL, "extra hydrogens"),
        (f"CCCC[SH+]1CCCC1.{CL}", "CCCC[S+]1CCCC1", CL, "extra hydrogens"),
        (f"C[NH+]1C=CN=C1.{CL}", "Cn1cc[nH+]c1", CL, WRONG_ATOM),
        (f"C1CCC2=NCCC[NH+]2CC1.{CL}", "C1CCC2=[NH+]CCCN2CC1", CL, WRONG_ATOM),
        (f"C[NH+]1CCCC1=O.{CL}", "CN1CCCC1=[OH+]", CL, WRONG_ATOM),
        (f"CCC[NH+]1C(C)=CC(C)N1C.{CL}", "CCC[n+]1c(C)cc(C)n1C", CL, "extra hydrogens"),
        (f"CCC[NH+]1CCC=C1C.{CL}", "CCC[N+]1=C(C)CCC1", CL, WRONG_ATOM),
        (f"CC[NH+]1CCNCC1.{CL}", "CCN1CC[NH2+]CC1", CL, WRONG_ATOM),
        (f"CC(O)[N+](C)(C)C.{CL}", "OCC[N+](C)(C)C", CL, "hydroxyethyl joined at the wrong end"),
        (f"{EMIM}.O=C(O{NITRO})c1nn[n-]n1", EMIM, f"c1({NITRO})nn[n-]n1", STRAY_CO2),
        (f"{EMIM}.[O-]C(=O)c1nc({NITRO})c({NITRO})[nH]1", EMIM, f"c1nc({NITRO})c({NITRO})[n-]1", STRAY_CO2),
        (f"{EMIM}.[c-]1c[nH]nn1", EMIM, "c1c[n-]nn1", WRONG_ATOM),
        (f"{EMIM}.[c-]1nc[nH]n1", EMIM, "c1nc[n-]n1", WRONG_ATOM),
        (f"{EMIM}.OC(=O)c1ccccc1[O-]", EMIM, "[O-]C(=O)c1ccccc1O", WRONG_ATOM),
        (f"{EMIM}.NC(CCC(=O)[O-])C(=O)O", EMIM, "NC(CCC(=O)O)C(=O)[O-]", WRONG_ATOM),
        (f"{EMIM}.[NH3+]C(CC(=O)[O-])C(=O)[O-]", EMIM, "NC(CC(=O)O)C(=O)[O-]", WRONG_ATOM),
        (f"{EMIM}.[Fe+3].{CL}.{CL}.{CL}.{CL}", EMIM, "Cl[Fe-](Cl)(Cl)Cl", "metal complex miswritten"),
        (f"{EMIM}.N#C[Au+]C#N", EMIM, "N#C[Au-]C#N", "metal complex miswritten"),
    ],
)
def test_a_drawing_is_read_as_the_salt_that_was_meant(drawn, cation, anion, rule):
    assert read_salt(drawn) == (Ion.from_smiles(cation).smiles, Ion.from_smiles(anion).smiles, "", rule)


@pytest.mark.parametrize(
    "cation", ["CCN1CC[N+](C)=C1C", "C[NH+]1CCOCC1", "c1cc[nH+]cc1", "C[N+](C)(C)CC(=O)O", "CCCCn1cc[nH+]c1"]
)
@pytest.mark.parametrize("anion", ["OC(=O)CCC(=O)[O-]", "NCC(=O)[O-]", "OP(=O)(O)[O-]", "[O-]c1ccccc1"])
def test_a_right_drawing_is_left_alone(cation, anion):
    assert read_salt(f"{cation}.{anion}") == (
        Ion.from_smiles(cation).smiles,
        Ion.from_smiles(anion).smiles,
        "",
        "",
    )


@pytest.mark.parametrize("cation", ["C[NH+]1CCN(C)CC1", "C[NH+]1CC=CCC1", "CC(O)C[NH3+]", "Cn1ccc[n+]1C"])
def test_the_near_relatives_of_a_misdrawn_ion_are_left_alone(cation):
    salt = f"{cation}.[O-]C(=O)c1ncc[nH]1"
    assert read_salt(salt) == (*(Ion.from_smiles(ion).smiles for ion in salt.split(".")), "", "")


@pytest.mark.parametrize(
    ("drawn", "rule"),
    [
        ("", "not a salt"),
        ("C1CC.[Cl-]", "unreadable structure"),
        ("CCCCCCCCOCCO", "not a salt"),
        ("[Li+].F[P-](F)(F)(F)(F)F", "not a salt"),
        (f"{EMIM}.{EMIM}.{CL}.[Br-]", "not a salt"),
        (f"CCCC[N+]1CCCCC1.{CL}", "radical or impossible group"),
        (f"N#C[N+]1(C)CCOCC1.{CL}", "radical or impossible group"),
    ],
)
def test_what_has_no_plain_reading_is_dropped(drawn, rule):
    assert read_salt(drawn) == ("", "", rule, "")


PIECES = [
    EMIM,
    CL,
    "Cl",
    "CCN",
    "[Fe+3]",
    "[Al+3]",
    "[N-]=C=S",
    "CC(=O)O",
    "C[NH+]1C=CN=C1",
    "[N+]",
    "(",
    "[H+]",
]


@given(st.lists(st.sampled_from(PIECES), max_size=6))
def test_any_text_is_dropped_or_gives_a_salt_that_needs_no_second_repair(pieces):
    reading = read_salt(".".join(pieces))
    assert bool(reading.dropped) != bool(reading.cation and reading.anion)
    if not reading.dropped:
        again = read_salt(f"{reading.cation}.{reading.anion}")
        assert again[:2] == reading[:2]

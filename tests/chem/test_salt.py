import pytest

from core.chem.ion import Ion
from core.chem.salt import Salt
from core.errors import InputError

BMIM, PF6 = "CCCCn1cc[n+](C)c1", "F[P-](F)(F)(F)(F)F"


def test_the_order_of_the_ions_does_not_matter():
    salt = Salt.from_smiles(f"{PF6}.{BMIM}")
    assert salt == Salt.from_smiles(f"{BMIM}.{PF6}") == Salt(Ion(BMIM), Ion(PF6))
    assert salt.formula == "C8H15F6N2P"
    assert salt.molar_mass == pytest.approx(284.18, abs=0.01)


@pytest.mark.parametrize(
    ("cation", "anion", "counts"),
    [
        (BMIM, "O=S(=O)([O-])[O-]", (2, 1)),
        ("[NH3+]CC[NH3+]", "[Cl-]", (1, 2)),
        ("[NH3+]CC[NH3+]", "O=S(=O)([O-])[O-]", (1, 1)),
        ("[NH3+]CC[NH3+]", "O=P([O-])([O-])[O-]", (3, 2)),
    ],
)
def test_charges_set_the_ratio(cation, anion, counts):
    salt = Salt(Ion.from_smiles(cation), Ion.from_smiles(anion))
    assert (salt.n_cation, salt.n_anion) == counts
    assert Salt.from_smiles(salt.smiles) == salt


@pytest.mark.parametrize(
    ("smiles", "cause"),
    [
        ("[Na+].[Cl-]", "no organic ion"),
        ("CCO.O", "neutral"),
        (BMIM, "lone cation"),
        (f"{BMIM}.C[N+](C)(C)C", "2 cations"),
        (f"{BMIM}.[Cl-].O", "neutral molecule"),
        (f"{BMIM}.{BMIM}.[Cl-].[Br-]", "mixture"),
        (f"{BMIM}.O=S(=O)([O-])[O-]", "add up to -1"),
    ],
)
def test_refusals_name_the_cause(smiles, cause):
    with pytest.raises(InputError, match=cause):
        Salt.from_smiles(smiles)


def test_swapped_ions_are_refused():
    with pytest.raises(InputError, match="is an anion"):
        Salt(Ion(PF6), Ion(BMIM))

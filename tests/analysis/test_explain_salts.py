import numpy as np
import pytest

from core.analysis import estimates
from core.analysis.estimates import Estimates
from core.analysis.explain.shipped import named
from core.analysis.explain.store import DIAGNOSTICS, load_diagnostics
from core.analysis.explain.themes import OTHER, by_theme, theme
from core.analysis.explain.why import explain_salt
from core.data.measurements import measurements
from core.errors import InputError
from core.features.pairs import Pairs
from core.features.table import DESCRIPTORS
from core.models.dataset import with_compounds
from core.models.storage import shipped_model
from core.names.reader import read_salt
from core.properties import PROPERTIES, Conditions
from core.training.diagnostics import write_diagnostics

AT = Conditions(temperature_K=333.15, pressure_MPa=2, wavelength_nm=486.1, salinity_M=0.1)
NEW = "CCCCCCCC[n+]1ccn(CCC(F)(F)F)c1.CCCS(=O)(=O)[O-]"


def shown(key, salt):
    return Estimates(Pairs.of_salts([salt])).at(key, AT).value[0]


@pytest.mark.parametrize("key", PROPERTIES)
def test_the_waterfall_ends_at_the_prediction(key):
    salt = read_salt(NEW)
    found = explain_salt(key, salt, AT)
    ends = [part.prediction for part in (found.by_input, found.by_ion, by_theme(found.by_input))]
    assert ends == pytest.approx([shown(key, salt)] * 3, 1e-4)


@pytest.mark.parametrize(
    ("descriptor", "expected"),
    [
        ("longest fluorinated chain", "fluorination"),
        ("chain CH2 groups", "alkyl chains"),
        ("OH groups", "hydrogen bonding"),
        ("molar refraction", "polarisability"),
        ("surface by lipophilicity, band 3 of 12", "polarity"),
        ("volume", "size"),
        ("ether oxygens", "functional groups"),
        ("something new", OTHER),
    ],
)
def test_a_descriptor_has_the_theme_that_a_chemist_would_give_it(descriptor, expected):
    assert theme(descriptor) == expected


def test_every_descriptor_has_a_theme():
    assert [name for name in DESCRIPTORS if theme(name) == OTHER] == []


def test_a_capped_glass_transition_shows_its_cap(monkeypatch):
    monkeypatch.setattr(estimates, "_HIGHEST_FRACTION", 0.3)
    salt = read_salt(NEW)
    found = explain_salt("glass_transition", salt, AT).by_input
    assert found.parts["input"][0] == "held below the melting point"
    assert found.prediction == pytest.approx(0.3 * shown("melting_point", salt), 1e-4)


@pytest.mark.parametrize("key", ["melting_point", "viscosity"])
def test_another_seed_changes_little(key):
    first, second = (
        explain_salt(key, read_salt(NEW), AT, seed).by_input.parts.set_index("input")["contribution"]
        for seed in (0, 1)
    )
    assert 0 < (first - second).abs().max() < 0.02 * first.abs().sum()
    assert first.corr(second) > 0.98


def test_a_heavy_anion_explains_a_high_density():
    salt = read_salt("[C4mim][NTf2]")
    found = explain_salt("density", salt, AT)
    shares = found.by_ion.parts.set_index("input")["contribution"]
    assert shares["anion"] > 100 and shares.idxmax() == "anion"
    assert found.by_input.parts["input"][0] == "anion: mass per volume"


def test_atoms_share_out_their_group():
    salt = read_salt("[C4mim][NTf2]")
    found = explain_salt("refractive_index", salt, AT)
    fluorines = found.atoms[1][[atom.GetSymbol() == "F" for atom in salt.anion.mol.GetAtoms()]]
    group = found.by_input.parts.set_index("input")["contribution"]["anion: fluorines on carbon"]
    assert group != 0 and fluorines == pytest.approx(np.full(6, group / 6))


def test_a_salt_without_a_tail_has_no_cmc_to_explain():
    with pytest.raises(InputError, match="tail of six carbons"):
        explain_salt("cmc", read_salt("[C2mim][BF4]"), AT)


@pytest.mark.measurements
def test_points_ship_without_names_and_get_the_right_ones(tmp_path):
    model = shipped_model("cytotoxicity")
    rows = with_compounds(measurements(model.key))
    rows = rows[rows["compound"].isin([".".join(ions) for ions in zip(*model.known.smiles, strict=True)])]
    # Each salt is marked by its prediction, so a name on the wrong point shows.
    marks = {compound: mark + 1.0 for mark, compound in enumerate(rows["compound"].unique())}
    assert rows["value"].duplicated().any()
    write_diagnostics(tmp_path, model, rows.assign(predicted=rows["compound"].map(marks)))
    text = (tmp_path / DIAGNOSTICS).read_text()
    assert not any(smiles in text for smiles in (*rows["cation"], *rows["anion"]))

    saved = load_diagnostics(tmp_path / DIAGNOSTICS)
    parity = named(saved, model).tables["parity"]
    assert dict(parity[["compound", "predicted"]].to_numpy()) == marks
    assert "[C4mim][BF4]" in set(parity["label"])

    saved.tables["parity"].loc[0, "value"] /= 2
    assert "label" not in named(saved, model).tables["parity"]

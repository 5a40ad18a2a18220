import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from core.analysis.second_opinions import MODELS, SecondOpinions
from core.analysis.studies import STUDY_FOLDERS
from core.chem.salt import Salt
from core.errors import InputError, ModelFileError
from core.models.paper_model import PaperModel
from core.paths import ROOT
from core.properties import Conditions

BMIM_BF4 = "CCCCn1cc[n+](C)c1.F[B-](F)(F)F"


def opinions(smiles, **conditions):
    return SecondOpinions(Salt.from_smiles(smiles)).at(Conditions(**conditions))


def test_the_models_give_textbook_values_in_the_products_units():
    known = {
        "melting_point": pytest.approx(270, abs=35),
        "density": pytest.approx(1437, rel=0.02),
        "viscosity": pytest.approx(51, rel=0.2),
        "heat_capacity": pytest.approx(566, rel=0.06),
        "refractive_index": pytest.approx(1.427, abs=0.003),
    }
    found = opinions("CCCCn1cc[n+](C)c1.O=S(=O)([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F")
    assert [each.value for each in found] == [known[key] for key in MODELS for _ in MODELS[key]]
    assert not any(each.beyond or each.unseen_elements for each in found)


def test_typical_errors_are_on_each_propertys_own_scale():
    errors = {each.key: each.error for each in opinions(BMIM_BF4)}
    assert 15 < errors["melting_point"] < 40
    assert 10 < errors["density"] < 80
    assert 10 < errors["heat_capacity"] < 80
    assert 0.05 < errors["viscosity"] < 0.4
    assert 0.002 < errors["refractive_index"] < 0.02


def test_warming_thins_the_liquid_and_leaves_its_melting_point():
    cool, warm = ({o.key: o.value for o in opinions(BMIM_BF4, temperature_K=t)} for t in (293.15, 343.15))
    assert warm["melting_point"] == cool["melting_point"]
    assert warm["viscosity"] < cool["viscosity"] / 3
    assert warm["refractive_index"] < cool["refractive_index"]


def test_an_opinion_says_what_its_model_never_saw():
    found = {each.key: each for each in opinions("CCn1cc[n+](C)c1.Cl[Fe-](Cl)(Cl)Cl", temperature_K=500)}
    assert found["density"].unseen_elements == ("Fe",)
    assert found["density"].beyond == ("temperature_K",)
    assert found["melting_point"].beyond == ()


def test_several_temperatures_are_refused():
    with pytest.raises(InputError, match="one value"):
        opinions(BMIM_BF4, temperature_K=[300, 310])


def test_a_damaged_model_is_named_with_its_remedy(tmp_path):
    path = tmp_path / "ilnet" / "density.npz"
    path.parent.mkdir()
    content = (STUDY_FOLDERS / "ilnet/density.npz").read_bytes()
    path.write_bytes(content[:5000] + b"damage" + content[5006:])
    with pytest.raises(ModelFileError, match=r"density\.npz .* `ilscreen study ilnet`"):
        PaperModel.load(path)


def test_opinions_need_no_library_that_trained_them():
    script = f"""
import sys
from core.analysis.second_opinions import Conditions, Salt, SecondOpinions
SecondOpinions(Salt.from_smiles({BMIM_BF4!r})).at(Conditions())
print(sorted({{"torch", "catboost", "xgboost", "lightgbm"}} & set(sys.modules)))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == "[]"


def test_the_panel_follows_the_salt():
    def page():
        import streamlit as st

        from core.chem.salt import Salt
        from core.properties import Conditions
        from core.ui.second_opinions import second_opinions_panel

        second_opinions_panel(Salt.from_smiles(st.session_state["smiles"]), Conditions())

    app, tables = AppTest.from_function(page, default_timeout=60), []
    for smiles in (BMIM_BF4, "CCn1cc[n+](C)c1.Cl[Fe-](Cl)(Cl)Cl"):
        app.session_state["smiles"] = smiles
        tables.append(app.run().dataframe[0].value.set_index("Property"))
    usual, iron = tables
    assert float(usual["Its answer"]["Density (kg/m³)"]) == pytest.approx(1202, rel=0.02)
    assert "Caution" not in usual
    assert iron["Caution"]["Density (kg/m³)"] == "never saw Fe"

import numpy as np
import pandas as pd
import pytest

from core.analysis.studies import STUDY_FOLDERS, Score, Study, read_study
from core.features.tabular.sets import Inputs
from core.models.tabular import TabularRecipe
from core.training.studies import melting_point, refractive_index
from core.training.studies.ilnet_rows import ilnet_rows
from core.training.studies.multitask import MultiTask
from core.training.studies.salt_rows import (
    explained_misses,
    fitted_on,
    points,
    row_scores,
    with_product_scores,
)


@pytest.mark.measurements
def test_the_ilnet_table_is_the_papers():
    rows = ilnet_rows()
    assert len(rows) == 23_982
    assert (rows["viscosity"].min(), rows["viscosity"].max()) == pytest.approx((3.16, 10_200))
    assert (rows["pressure_MPa"].min(), rows["pressure_MPa"].max()) == (0.1, 20)
    assert not rows["cation"][rows["series"].str.contains("ammonium")].str.contains("P").any()


@pytest.mark.measurements
def test_no_external_salt_is_trained_on():
    rows, external = melting_point.study_rows()
    assert (len(external), external["known"].sum()) == (39, 13)
    assert rows["compound"].is_unique
    assert not rows["compound"].isin(external["compound"]).any()


@pytest.mark.measurements
def test_the_refractive_index_rows_span_the_papers_conditions():
    rows = refractive_index.study_rows()
    assert len(rows) == pytest.approx(6098, rel=0.03)
    ends = rows[["temperature_K", "wavelength_nm"]].agg(["min", "max"])
    assert ends.to_numpy().T.tolist() == [[278.15, 368.1], [430.1, 822.7]]


def test_test_rows_do_not_reach_the_fit():
    rows = pd.DataFrame({"x": [0.0, 1, 2, 3], "value": [1.0, 3, 5, 1000], "compound": list("abcd")})
    recipe = TabularRecipe(Inputs(descriptors=("x",)), "linear")
    _, predicted = fitted_on(recipe, rows, np.array([-1, -1, -1, 0]))
    assert predicted["predicted"].tolist() == pytest.approx([1, 3, 5, 7])
    assert predicted["tested"].tolist() == [False, False, False, True]


def test_the_papers_weigh_rows_not_salts():
    rows = pd.DataFrame({"compound": list("aaab"), "value": [1.0, 1, 1, 2], "predicted": [1.0, 1, 1, 6]})
    assert row_scores(rows)["mae"] == 1


def test_a_miss_is_a_larger_error_or_a_smaller_r2():
    lines = [Score("A", "MAE", 2, 3), Score("B", "MAE", 2, 1), Score("C", "R²", 0.9, 0.8)]
    lines += [Score("D", "R²", 0.9, 0.95), Score("E", "MAE", None, 9)]
    explained = explained_misses((lines, "Why."), (lines[3:], "Met."))
    assert explained == ("A, MAE: 3 against 2; C, R²: 0.8 against 0.9. Why.",)


def test_the_products_figures_stand_only_beside_ours():
    study = Study(
        *"abcdef", (Score("A", "MAE", ours=3, unseen=4), Score("B", "MAE", ours=5, product_unseen=9))
    )
    lines = with_product_scores(study, {"MAE": 1}, {"MAE": 2}).scores
    assert [(line.product, line.product_unseen) for line in lines] == [(1, 2), (1, None)]


def test_plotted_points_lose_the_order_of_their_file():
    series = points("test", pd.Series([3.0, 1, 2]), pd.Series([30.0, 10, 20]))
    assert (list(series.x), list(series.y)) == ([1, 2, 3], [10, 20, 30])


def test_one_network_predicts_each_task_in_its_own_unit():
    pytest.importorskip("torch")
    rows = pd.DataFrame(np.random.default_rng(0).uniform(size=(300, 2)), columns=["a", "b"])
    rows = rows.assign(density=1000 + 400 * rows["a"], viscosity=10 ** (1 + rows["b"]), compound=rows.index)
    settings = {"steps": 400, "rate": 0.005}
    recipe = TabularRecipe(Inputs(descriptors=("a", "b")), "ilnet", settings, logarithmic=True)
    models = MultiTask(recipe, {"density": 30, "viscosity": 1}).fit_tasks(
        rows.assign(value=rows["density"])[:250]
    )
    for task, tolerance in (("density", 0.02), ("viscosity", 0.08)):
        assert (
            models[task].predict_rows(rows[250:])["predicted"] / rows[task][250:] - 1
        ).abs().mean() < tolerance


@pytest.mark.parametrize("name", ["refractive_index", "melting_point", "ilnet"])
def test_a_stored_study_has_every_figure_of_its_headline(name):
    assert None not in vars(read_study(STUDY_FOLDERS / name).scores[0]).values()

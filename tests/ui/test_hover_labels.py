"""Plotly reads tags in a hover label, so each figure that names a point is drawn and hovered over."""

import pandas as pd
import pytest

from core.analysis.explain.inputs import Diagnostics, Target
from core.analysis.explain.shapley import Explanation
from core.analysis.screening.tradeoff import Aim
from core.analysis.trends import CHAIN
from core.figures.diagnostics.accuracy import parity
from core.figures.diagnostics.waterfall import waterfall
from core.figures.numbers import Units
from core.figures.tradeoff import tradeoff_figure
from core.figures.trends import Axes, trend_figure
from core.properties import PROPERTIES

MARKUP = '<b>x</b> ![a](b) <a href="b">c</a> &lt; %{x}'
_HOVER_OVER_ALL = """() => {
  const plot = document.querySelector(".js-plotly-plot");
  return plot.data.flatMap((_, curveNumber) => [0, 1].flatMap((pointNumber) => {
    Plotly.Fx.unhover(plot);
    Plotly.Fx.hover(plot, [{ curveNumber, pointNumber }]);
    return [...plot.querySelectorAll(".hovertext")].map((label) => label.textContent);
  }));
}"""


def her_compounds():
    points = pd.DataFrame({"value": [1.0, 2.0], "predicted": [1.5, 2.5], "label": MARKUP})
    return parity(Diagnostics(Target("y"), {"parity": points}), Units()).figure


def her_descriptors():
    parts = pd.DataFrame({"input": [MARKUP], "value": 1.0, "typical": 2.0, "contribution": 3.0})
    return waterfall(Explanation(Target("y"), 1.0, parts), Units()).figure


def trend():
    numbers = {"x": [1, 2], "predicted": 1200.0, "low": 1100.0, "high": 1300.0, "measured": 1250.0}
    words = {"salt": MARKUP, "reference": MARKUP, "domain": "inside", "probably_solid": False}
    axes = Axes(PROPERTIES["density"], CHAIN, Units())
    return trend_figure([("salts", pd.DataFrame(numbers | words))], axes, 1, 400)


def tradeoff():
    numbers = {"cell": [0, 1], "density_kg_m3": [1000.0, 1100.0], "viscosity_mPa_s": [10.0, 20.0]}
    points = pd.DataFrame(numbers | {"salt": MARKUP, "on_front": [True, False]})
    return tradeoff_figure(points, (Aim("density", False), Aim("viscosity", False)), Units())


@pytest.mark.browser
@pytest.mark.parametrize("figure", [her_compounds, her_descriptors, trend, tradeoff])
def test_markup_in_a_hover_label_stays_text(page, figure):
    page.set_content(figure().to_html())
    page.wait_for_selector(".js-plotly-plot .trace", state="attached")
    labels = [text for text in page.evaluate(_HOVER_OVER_ALL) if "![a](b)" in text]
    assert labels and all(text.count(MARKUP) == text.count("![a](b)") for text in labels)

"""Her measurements beside the predictions: which agree, which are odd, and which the model cannot judge."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...data.measurements import measured
from ...errors import InputError
from ...models.domain import EDGE, VERDICTS
from ...models.model import Prediction
from ...models.uncertainty import COVERAGE
from ...properties import CONDITIONS, PROPERTIES, Conditions, Property, T
from ...quoting import quoted
from ...tables.columns import Answers, cell_texts, quantity_columns, read_quantity, spoken
from ...tables.headers import stated_temperature
from ...tables.numbers import Values
from ...tables.questions import Question
from ..results import rounded
from ..rows import Rows, read_rows
from .causes import likely_causes, misfit

AGREES, CONFIRMED, NEAR = "agrees", "agrees with literature", "a little outside"
UNFAMILIAR, UNFAMILIAR_CONDITIONS, ODD = "unfamiliar salt", "unfamiliar conditions", "odd measurement"
NO_VALUE, UNCHECKED = "no value", "not checked"
SIGMAS_PER_HALF_WIDTH = 1.645
_FAR = 3 / SIGMAS_PER_HALF_WIDTH  # the Williams plot's ±3, in half-widths
_SAME_AS_LITERATURE = 0.5  # half-widths


@dataclass(frozen=True)
class Check:
    entry: Property
    header: str
    table: pd.DataFrame  # a row for each of hers, in the product's units
    remarks: tuple[str, ...]  # what was assumed

    @property
    def flagged(self) -> pd.Series:
        """The rows that deserve a second look."""
        return ~self.table["verdict"].isin([AGREES, NO_VALUE]) | (self.table["cause"] != "")

    @property
    def summary(self) -> str:
        """Bounds such as "<-20" are left out of the count: they fall outside less often."""
        judged = self.table.dropna(subset=["yours", "deviation"])
        if judged.empty:
            return "No value could be compared."
        outside, salts = int((judged["deviation"].abs() > 1).sum()), judged["salt"].nunique()
        from scipy.special import bdtr

        # The rows of one salt miss together, so it is the salts that are independent.
        most = int(np.searchsorted(bdtr(np.arange(salts + 1), salts, 1 - COVERAGE), 0.95))
        expected = f"{(1 - COVERAGE) * len(judged):,.1f}".removesuffix(".0")
        return (
            f"{outside:,} of {len(judged):,} outside the 90% interval. Chance alone would put about "
            f"{expected} there, and seldom more than {round(most * len(judged) / salts):,}."
        )


def check_table(
    table: pd.DataFrame, keys: list[str], defaults: Conditions, answers: Answers
) -> tuple[Rows, list[Check]]:
    """Checks each of these properties that the table has a column for."""
    headers = quantity_columns(table, keys, answers)
    if not headers:
        raise Question(
            f"No header names a property. Which column holds the {spoken(keys[0])}?",
            "column",
            table.columns,
            keys[0],
        )
    rows = read_rows(table, conditions_of(headers), defaults, answers)
    return rows, [check(rows, key, header, answers) for key, header in headers.items()]


def conditions_of(keys: Collection[str]) -> list[str]:
    return [column for column in CONDITIONS if any(column in PROPERTIES[key].conditions for key in keys)]


def check(rows: Rows, key: str, header: str, answers: Answers) -> Check:
    """`header` names her column of this property."""
    entry, estimates = PROPERTIES[key], rows.estimates
    conditions, remarks = _conditions(rows, entry, header)
    prediction = estimates.at(key, conditions)
    bridges = {"g/mol": estimates.pairs.molar_mass, "kg/m³": estimates.at("density", conditions).value}
    sound = rows.table.iloc[rows.good]
    hers = read_quantity(sound, header, key, answers, bridges)
    if any(str(unit).endswith("²/s") for unit in set(hers.units)):
        remarks.append("Kinematic viscosities were multiplied by the predicted density.")
    cations, anions = estimates.pairs.smiles
    literature = measured(key, list(cations), list(anions), conditions)
    deviation = misfit(prediction, hers.low, hers.high)
    verdicts = _verdicts(prediction, estimates.of(key).verdicts, hers, literature["value"].to_numpy())
    doubted = np.isin(verdicts, [NEAR, UNFAMILIAR, UNFAMILIAR_CONDITIONS, ODD])
    causes = likely_causes(estimates, entry, conditions, hers, bridges, doubted, verdicts == NEAR)
    causes[np.isnan(prediction.value) & ~np.isnan(hers.low)] = "This property has no meaning for this salt."
    causes[hers.unreadable] = [
        f"{quoted(text)} is not a number in a known unit."
        for text in cell_texts(sound[header][hers.unreadable])
    ]
    middle = (hers.low + hers.high) / 2
    columns = {
        "salt": pd.factorize(cations + "." + anions)[0],
        "at_K": np.broadcast_to(conditions[T] if entry.conditions else np.nan, len(sound)).round(9),
        "yours": rounded(np.where(np.isfinite(middle), middle, np.nan)),
        "predicted": rounded(prediction.value),
        "low": rounded(prediction.interval[0]),
        "high": rounded(prediction.interval[1]),
        "domain": np.array(VERDICTS)[prediction.domain],
        "measured": rounded(literature["value"]),
        "reference": literature["reference"].to_numpy(),
        "deviation": deviation,
        "verdict": verdicts,
        "cause": causes.astype(str),
    }
    table = rows.spread(pd.DataFrame(columns)).fillna({"verdict": UNCHECKED, "domain": "", "reference": ""})
    table["cause"] = table["cause"].astype("str").fillna(pd.Series(rows.problems, dtype="str"))
    return Check(entry, header, table, tuple(remarks))


def _conditions(rows: Rows, entry: Property, header: str) -> tuple[Conditions, list[str]]:
    if T not in entry.conditions or not len(rows.good):
        return rows.conditions, []
    if (kelvin := stated_temperature(header)) is not None:
        if not CONDITIONS[T].accepts(kelvin):
            raise InputError(f"In the header {quoted(header)}: {CONDITIONS[T].refusal(kelvin)}")
        return replace(rows.conditions, temperature_K=kelvin), [
            f"Compared at {kelvin:g} K, as the header says."
        ]
    if "temperature" in rows.columns:
        return rows.conditions, []
    return rows.conditions, [f"The table gives no temperature, so {rows.conditions[T].max():g} K is assumed."]


def _verdicts(
    prediction: Prediction, of_salts: np.ndarray, hers: Values, literature: np.ndarray
) -> np.ndarray:
    size = np.abs(misfit(prediction, hers.low, hers.high))
    nearest = np.clip(literature, hers.low, hers.high)
    with np.errstate(invalid="ignore"):
        confirmed = (
            np.abs(prediction.deviation(nearest) - prediction.deviation(literature)) <= _SAME_AS_LITERATURE
        )
    unjudged = np.isnan(literature) & np.isfinite(size)  # no model is needed to doubt a negative viscosity
    cases = {
        NO_VALUE: np.isnan(hers.low) & ~hers.unreadable,
        UNCHECKED: np.isnan(size),
        AGREES: size <= 1,
        CONFIRMED: confirmed,
        UNFAMILIAR: unjudged & (of_salts >= EDGE),
        UNFAMILIAR_CONDITIONS: unjudged & (prediction.domain >= EDGE),
        NEAR: size <= _FAR,
    }
    return np.select(list(cases.values()), list(cases), ODD)

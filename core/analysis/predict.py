"""Predictions for a salt, a list of salts or her own table: every row comes back, in order."""

from collections.abc import Iterable, Mapping

import pandas as pd
from numpy.typing import ArrayLike

from ..chem.salt import Salt
from ..errors import InputError
from ..properties import CONDITIONS, SALINITY, WAVELENGTH, Conditions, P, T
from ..quoting import quoted
from ..tables.columns import Answers
from ..tables.questions import Question
from .results import conditions_for, property_keys, result_columns
from .rows import Rows, read_rows

OURS = "_ilscreen"  # ends the name of an added column where she has one of that name already


def predict(
    salts: str | Salt | Iterable[str | Salt] | pd.DataFrame,
    properties: str | Iterable[str] | None = None,
    *,
    temperature_K: ArrayLike = CONDITIONS[T].default,
    pressure_MPa: ArrayLike = CONDITIONS[P].default,
    wavelength_nm: ArrayLike = CONDITIONS[WAVELENGTH].default,
    salinity_M: ArrayLike = CONDITIONS[SALINITY].default,
    columns: Mapping[str, str] | None = None,
    units: Mapping[str, str] | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Predict `properties` (all of them by default), each with its 90% interval and domain verdict.

    A salt is an abbreviation, a name, a SMILES, an InChI or a CAS number. One that cannot be read keeps
    its row, with the reason in `problem`. Each condition is one number, or one for each salt; one salt
    may also be given many. A table's own condition columns go first. Where its headers leave something
    open, say so by role: `columns={"salt": "Sample"}`, `units={"temperature": "°C"}`, `decimal="comma"`.
    """
    keys = property_keys(properties)
    defaults = Conditions(temperature_K, pressure_MPa, wavelength_nm, salinity_M)
    table = salts if isinstance(salts, pd.DataFrame) else _listed(salts, defaults)
    try:
        rows = read_rows(table, conditions_for(keys), defaults, Answers(columns or {}, units or {}, decimal))
    except Question as question:
        answer = f'{question.topic}s={{"{question.role}": ...}}' if question.role else f"{question.topic}=..."
        raise InputError(
            f"{question} Pass {answer} with one of: {', '.join(map(quoted, question.choices))}."
        ) from None
    return joined(table, added_columns(rows, keys))


def added_columns(rows: Rows, keys: list[str]) -> pd.DataFrame:
    """The conditions used, unless she gave them in our form, the problem, and the results."""
    added = rows.spread(result_columns(rows.estimates, keys, rows.conditions))
    unstated = [c for c in conditions_for(keys) if rows.columns.get(CONDITIONS[c].key) != c]
    for place, column in enumerate(unstated):
        added.insert(place, column, rows.condition(column))
    added.insert(len(unstated) + 2, "problem", pd.array(rows.problems, dtype="str"))
    return added.fillna(dict.fromkeys(added.select_dtypes("str"), ""))


def joined(table: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """Her columns, under their own names and with her index, and then ours."""
    names = []
    for name in added.columns:
        while name in table.columns:
            name += OURS
        names.append(name)
    both = pd.concat([table.reset_index(drop=True), added.set_axis(names, axis=1)], axis=1)
    return both.set_axis(table.index)


def _listed(salts: object, conditions: Conditions) -> pd.DataFrame:
    if isinstance(salts, str | Salt):
        salts = [salts] * max(conditions[column].size for column in CONDITIONS)
    if isinstance(salts, Mapping | bytes) or not isinstance(salts, Iterable):
        raise InputError("Give a salt as text, a list of them, or a DataFrame.")
    texts = [salt.smiles if isinstance(salt, Salt) else salt for salt in salts]
    index = salts.index if isinstance(salts, pd.Series) else None
    return pd.DataFrame({"salt": pd.Series(texts, index, dtype="str")})

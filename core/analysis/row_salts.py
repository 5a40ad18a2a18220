"""The salt in each row of her table, from one column or from two of ions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..data.catalogue import catalogue
from ..errors import InputError
from ..features.library import library
from ..features.pairs import SIDES
from ..names.reader import read_ions, read_salts
from ..quoting import quoted
from ..tables.columns import Answers, cell_texts, structure_columns
from ..tables.limits import MAX_NEW_IONS, check_shape


@dataclass(frozen=True)
class RowSalts:
    columns: dict[str, str]  # her header for "salt", or for "cation" and "anion"
    salts: list[Salt | InputError]
    remarks: tuple[str, ...]  # on ions that are not quite what she wrote


class _Tally:
    """Hears of each ion as it is read, so that a huge list is refused without being read to its end."""

    def __init__(self) -> None:
        self.remarks: list[str] = []
        self._known = {smiles for side in SIDES for smiles in library(side).smiles}
        self._new: set[Ion] = set()

    def __call__(self, ion: Ion, remark: str) -> None:
        self.remarks += [remark] if remark else []
        if ion.smiles not in self._known:
            self._new.add(ion)
        if len(self._new) > MAX_NEW_IONS:
            raise InputError(
                f"The table has more than {MAX_NEW_IONS:,} ions that are not in the library. Split it."
            )


def read_row_salts(table: pd.DataFrame, answers: Answers) -> RowSalts:
    check_shape(*table.shape)
    if repeated := list(table.columns[table.columns.duplicated()]):
        raise InputError(f"The table has two columns named {quoted(repeated[0])}.")
    columns = structure_columns(table, answers, salts_by_cas)
    tally = _Tally()
    salts = _salts(table, columns, tally)
    more = [f"So it was in {len(tally.remarks) - 1:,} more."] if len(tally.remarks) > 1 else []
    return RowSalts(columns, salts, (*tally.remarks[:1], *more))


def salts_by_cas() -> dict[str, Salt]:
    return {row.cas: Salt(Ion(row.cation), Ion(row.anion)) for row in catalogue().itertuples() if row.cas}


def _salts(table: pd.DataFrame, columns: Mapping[str, str], tally: _Tally) -> list[Salt | InputError]:
    texts = {role: cell_texts(table[name]) for role, name in columns.items()}
    # The library's own SMILES need no reading, which is half the work for a long list of known ions.
    cations, anions = ({text: Ion(text) for text in library(side).smiles} for side in SIDES)
    if "salt" not in texts:
        sides = (
            _read(texts["cation"], cations, partial(read_ions, sign=1, listener=tally)),
            _read(texts["anion"], anions, partial(read_ions, sign=-1, listener=tally)),
        )
        return list(map(_paired, *sides))
    known = {}
    for text in set(texts["salt"]):
        first, _, second = text.partition(".")
        if first in cations and second in anions and cations[first].charge == -anions[second].charge:
            known[text] = _paired(cations[first], anions[second])
    return _read(texts["salt"], known, partial(read_salts, catalogue=salts_by_cas, listener=tally))


def _read(texts: list[str], known: Mapping[str, Any], reader: Callable[[list[str]], list[Any]]) -> list[Any]:
    others = [text for text in texts if text not in known]
    read = {**known, **dict(zip(others, reader(others), strict=True))}
    return [read[text] for text in texts]


def _paired(cation: Ion | InputError, anion: Ion | InputError) -> Salt | InputError:
    if isinstance(cation, Ion) and isinstance(anion, Ion):
        try:
            return Salt(cation, anion)
        except InputError as error:
            return error
    sides = zip(("Cation", "Anion"), (cation, anion), strict=True)
    return InputError(" ".join(f"{side}: {ion}" for side, ion in sides if isinstance(ion, InputError)))

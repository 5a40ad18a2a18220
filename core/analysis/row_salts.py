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
from ..names.structures import CHARGED_ATOM
from ..tables.columns import Answers, cell_texts, structure_columns
from ..tables.limits import MAX_NEW_IONS, check_shape
from ..tables.questions import quoted

_IONS_AT_ONCE = 1000


@dataclass(frozen=True)
class RowSalts:
    columns: dict[str, str]  # her header for "salt", or for "cation" and "anion"
    salts: list[Salt | InputError]


def read_row_salts(table: pd.DataFrame, answers: Answers) -> RowSalts:
    check_shape(*table.shape)
    if repeated := list(table.columns[table.columns.duplicated()]):
        raise InputError(f"The table has two columns named {quoted(repeated[0])}.")
    columns = structure_columns(table, answers, salts_by_cas)
    salts = _salts(table, columns)
    sound = (salt for salt in salts if isinstance(salt, Salt))
    _check_new_ions({ion.smiles for salt in sound for ion in (salt.cation, salt.anion)})
    return RowSalts(columns, salts)


def salts_by_cas() -> dict[str, Salt]:
    return {row.cas: Salt(Ion(row.cation), Ion(row.anion)) for row in catalogue().itertuples() if row.cas}


def _salts(table: pd.DataFrame, columns: Mapping[str, str]) -> list[Salt | InputError]:
    texts = {role: cell_texts(table[name]) for role, name in columns.items()}
    _refuse_early({text for column in texts.values() for text in column})
    # The library's own SMILES need no reading, which is half the work for a long list of known ions.
    cations, anions = ({text: Ion(text) for text in library(side).smiles} for side in SIDES)
    if "salt" not in texts:
        sides = (
            _read(texts["cation"], cations, partial(read_ions, sign=1)),
            _read(texts["anion"], anions, partial(read_ions, sign=-1)),
        )
        return list(map(_paired, *sides))
    known = {}
    for text in set(texts["salt"]):
        first, _, second = text.partition(".")
        if first in cations and second in anions and cations[first].charge == -anions[second].charge:
            known[text] = _paired(cations[first], anions[second])
    return _read(texts["salt"], known, partial(read_salts, catalogue=salts_by_cas))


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


def _refuse_early(texts: set[str]) -> None:
    """Counts drawn ions as it reads them, so that a huge list is refused without being read to its end."""
    drawn = {part for text in texts for part in text.split(".")}
    if len(drawn) <= MAX_NEW_IONS:
        return
    parts = sorted(part for part in _unknown(drawn) if CHARGED_ATOM.search(part))
    ions: set[str] = set()
    for start in range(0, len(parts) if len(parts) > MAX_NEW_IONS else 0, _IONS_AT_ONCE):
        ions |= {
            ion.smiles for ion in read_ions(parts[start : start + _IONS_AT_ONCE]) if isinstance(ion, Ion)
        }
        _check_new_ions(ions)


def _check_new_ions(smiles: set[str]) -> None:
    if len(_unknown(smiles)) > MAX_NEW_IONS:
        raise InputError(
            f"The table has more than {MAX_NEW_IONS:,} ions that are not in the library. Split it."
        )


def _unknown(smiles: set[str]) -> set[str]:
    return smiles.difference(*(library(side).smiles for side in SIDES))

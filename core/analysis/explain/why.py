"""Why a shipped model predicts what it does for one salt: by input, by ion, and by group of atoms."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...chem.salt import Salt
from ...errors import InputError
from ...features.groups import GROUPS, atom_groups
from ...features.pairs import SIDES, Pairs
from ...learners.comparison import Array
from ...models.storage import shipped_model
from ...properties import PROPERTIES, Conditions
from ...turns import in_turn, shared
from ..estimates import Estimates
from .inputs import Explainable
from .salt_model import SaltModel, input_name
from .shapley import Explanation, explain_row, typical_positions


@dataclass(frozen=True)
class SaltExplanation:
    """All contributions are on the target's scored scale, against typical salts at the same conditions."""

    by_input: Explanation
    by_ion: Explanation  # its parts are the cation, the anion and their pairing
    groups: pd.DataFrame  # side, group, atoms, typical, contribution; also the groups that the salt lacks
    atoms: tuple[Array, Array]  # for each atom of `Ion.mol`, an equal part of its group's contribution


@in_turn()
def explain_salt(key: str, salt: Salt, at: Conditions, seed: int = 0) -> SaltExplanation:
    model, pair = shipped_model(key), Pairs.of_salts([salt])
    if not pair.suits(model.predicts)[0]:
        raise InputError(
            f"{model.predicts.name} is predicted only where an ion has a tail of six carbons or a "
            "fluorinated one, so this salt has nothing to explain."
        )
    salts = SaltModel.of(model, pair)
    explainable = salts.explainable(salts.inputs(_typical_salts(key), at))
    row, background = salts.inputs(pair, at).iloc[0], explainable.inputs.to_numpy()
    by_input = explain_row(explainable, row, background, seed=seed)
    by_ion = _by_ion(explainable, row, background, by_input)
    groups = _groups(by_input)
    atoms = []
    for side, ion in zip(SIDES, (salt.cation, salt.anion), strict=True):
        own = groups[groups["side"] == side].iloc[atom_groups(ion.mol)]
        atoms.append((own["contribution"] / own["atoms"]).to_numpy())
    if ceiling := model.predicts.below:
        shown, name = (
            Estimates(pair).at(key, at).value[0],
            f"held below the {PROPERTIES[ceiling].name.lower()}",
        )
        by_input, by_ion = (_ending_at(part, shown, name) for part in (by_input, by_ion))
    return SaltExplanation(by_input, by_ion, groups, (atoms[0], atoms[1]))


@shared(len(PROPERTIES))
def _typical_salts(key: str) -> Pairs:
    """The conditions are the same for all, so they have no say in the choice."""
    model = shipped_model(key)
    salts = SaltModel.of(model)
    chosen = typical_positions(salts.explainable(salts.inputs(model.known, Conditions())))
    return model.known.take(np.array(chosen))


def _by_ion(model: Explainable, row: pd.Series, background: Array, whole: Explanation) -> Explanation:
    """An ion's share is what it does in place of the typical salts' own. The pairing is what remains."""
    shares = {}
    for side in SIDES:
        swapped = np.where(row.index.str.startswith(input_name(side, "")), row.to_numpy(), background)
        shares[side] = model.scores(swapped).mean() - whole.base
    shares["pairing"] = whole.parts["contribution"].sum() - sum(shares.values())
    return replace(whole, parts=pd.DataFrame({"input": shares.keys(), "contribution": shares.values()}))


def _groups(explanation: Explanation) -> pd.DataFrame:
    table = pd.MultiIndex.from_product([SIDES, GROUPS], names=["side", "group"]).to_frame(index=False)
    parts = explanation.parts.set_index("input").loc[list(map(input_name, table["side"], table["group"]))]
    return table.join(parts.reset_index(drop=True).rename(columns={"value": "atoms"}))


def _ending_at(explanation: Explanation, shown: float, reason: str) -> Explanation:
    if np.isclose(shown, explanation.prediction, rtol=1e-5):
        return explanation
    step = explanation.target.scored(shown) - explanation.target.scored(explanation.prediction)
    parts = pd.concat([pd.DataFrame({"input": [reason], "contribution": [step]}), explanation.parts])
    return replace(explanation, parts=parts.reset_index(drop=True))

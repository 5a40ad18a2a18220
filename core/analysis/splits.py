"""Ways to hold salts out. Each gives every row a fold; -1 is never tested."""

import hashlib
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..features.fingerprints import tanimoto
from ..features.library import describe

FOLDS = 5
_CLUSTER_DISTANCE = 0.6  # mean Tanimoto distance within a cluster: about one homologous series and its kin
Folds = NDArray[np.intp]


def hashed(identities: Iterable[str]) -> Folds:
    """The same identity falls in the same fold for every property."""
    codes, distinct = pd.factorize(np.array(list(identities), dtype=object))
    return np.array([int(hashlib.sha256(text.encode()).hexdigest(), 16) % FOLDS for text in distinct])[codes]


def by_cation_cluster(rows: pd.DataFrame) -> Folds:
    """Average-linkage clusters of cations, dealt largest first to the fold with the fewest salts."""
    from scipy.cluster.hierarchy import fcluster, linkage

    salts = rows.groupby("cation")["anion"].nunique()
    prints = describe(list(salts.index), "cation").fingerprints
    distances = 1 - tanimoto(prints, prints)[np.triu_indices(len(salts), 1)]
    clusters = pd.Series(fcluster(linkage(distances, "average"), _CLUSTER_DISTANCE, "distance"), salts.index)
    filled, fold_of = np.zeros(FOLDS), {}
    for cluster, size in salts.groupby(clusters).sum().sort_values(ascending=False, kind="stable").items():
        fold_of[cluster] = filled.argmin()
        filled[fold_of[cluster]] += size
    return rows["cation"].map(clusters).map(fold_of).to_numpy()


def by_compilation(rows: pd.DataFrame) -> Folds:
    """Tests the salts that the largest compilation lacks."""
    salts = rows["compound"]
    largest = salts.groupby(rows["source"]).nunique().idxmax()
    return np.where(salts.isin(salts[rows["source"] == largest]), -1, 0)


HEADLINE, COMPILATIONS = "unseen salts", "other compilations"
SPLITS: dict[str, Callable[[pd.DataFrame], Folds]] = {
    HEADLINE: lambda rows: hashed(rows["compound"]),
    "unseen cations": lambda rows: hashed(rows["cation"]),
    "unseen anions": lambda rows: hashed(rows["anion"]),
    "unseen cation clusters": by_cation_cluster,
    COMPILATIONS: by_compilation,
}

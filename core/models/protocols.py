"""What every recipe and fitted model offers, so that one path evaluates them all.

Rows are a DataFrame with `value`, `compound` (the identity that splits and weights go by) and
whatever inputs the recipe reads.
"""

from typing import Protocol

import pandas as pd


class Fitted(Protocol):
    def predict_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        """With the index of `rows`: `predicted`, and `low`, `high` and `deviation` if it gives intervals."""


class Recipe(Protocol):
    def fit(self, rows: pd.DataFrame) -> Fitted: ...

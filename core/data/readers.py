"""Each source file as rows in the product's columns and units, with nothing yet judged."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from ..properties import CONDITIONS, WAVELENGTH, ZERO_CELSIUS, P, T, find_property
from .sources import checked_path

Column = str | Callable[[pd.DataFrame], Any]
TEXT_COLUMNS = ("smiles", "name", "reference", "set", "note")


@dataclass(frozen=True)
class Layout:
    """`columns` maps ours to the file's. `set` tells laboratories apart, and `note` is the file's remark."""

    file: str
    columns: dict[str, Column]
    options: dict[str, str] = field(default_factory=dict)


def read_file(file: str, **options: str) -> pd.DataFrame:
    path = checked_path(file)
    if path.suffix == ".xlsx":
        return pd.read_excel(path, engine="calamine", **options)
    return pd.read_csv(path, **options)


def _ilthermo(stem: str, value: str, **more: Column) -> Layout:
    names = {"smiles": "il_smile", "name": "il_name", "reference": "references", "set": "id"}
    columns = {**names, "value": value, T: "temperature_K", P: "pressure_MPa", **more}
    return Layout(f"{stem}_ilthermo.xlsx", columns)


def _ilbert(stem: str, value: str, **more: Column) -> Layout:
    return Layout(f"{stem}_ilbert.csv", {"smiles": "Normalized SMILES", "value": value, **more})


def _d_line(table: pd.DataFrame) -> pd.Series:
    return table["wavelength_nm"].replace(589, CONDITIONS[WAVELENGTH].default)


def _runs(table: pd.DataFrame) -> pd.Series:
    """These files list a salt's laboratories one after another: a new one starts as T stops rising."""
    steps = table.groupby("IL")["T/K"].diff()
    cooling_run = (steps < 0).rolling(3).sum().eq(3)[::-1].rolling(2, min_periods=1).max()[::-1] == 1
    return ((steps <= 0) & ~cooling_run).groupby(table["IL"]).cumsum()


def _at_infinite_dilution(table: pd.DataFrame) -> pd.Series:
    """At other compositions the column mixes activities with their coefficients."""
    return table["Activityt_water"].where(table["Mole_frac_water"] < 0.02)


# Where two files hold the same measurement the first keeps it, so files that cite their papers lead.
# fmt: off
LAYOUTS = {
    "melting_point": (
        Layout("melting_ilthermo.csv", {
            "smiles": "smile 1", "name": "compound name 1", "value": "Normal melting temperature, K",
            "reference": "reference", "set": "setid", "note": "phases"}),
        Layout("melting_makarov.csv", {
            "smiles": "IL_SMILES", "name": "NAME", "value": "IL-Tm (K)", "set": "ARTICLEID"}),
    ),
    "glass_transition": (_ilbert("glass_transition", "Tg/K"),),
    "decomposition": (_ilbert("decomposition", "Td/K", set="ARTICLEID"),),
    "density": (
        _ilthermo("density", "density_Kg*m-3"),
        _ilbert("density", "d_kg m-3", set="IL", temperature_K="T/K", pressure_MPa=lambda t: t["P/bar"] / 10),
    ),
    "viscosity": (
        _ilthermo("viscosity", "viscosity_cP"),
        _ilbert("viscosity", "n_mPas(o)", set="Dataset ID", name="Anion", temperature_K="T/K"),
    ),
    "heat_capacity": (_ilbert("heat_capacity", "hc", set=_runs, temperature_K="T/K"),),
    "refractive_index": (_ilthermo("refractive_index", "refractive_index", wavelength_nm=_d_line),),
    "conductivity": (_ilthermo("conductivity", "conductivity_S-m"),),
    "surface_tension": (_ilbert("surface_tension", "s_mNm", set=_runs, temperature_K="T/K"),),
    "thermal_conductivity": (
        _ilbert("thermal_conductivity", "TC/W m-1 K-1", name="Name", set="IL",
                temperature_K="T/K", pressure_MPa="P/MPa"),
        Layout("thermal_conductivity_iltransr.xlsx",
               {"smiles": "IL SMILES", "value": "THCOND", T: "Temperature"}, {"sheet_name": "Sheet1"}),
    ),
    "co2_solubility": (
        Layout("co2_solubility.xlsx",
               {"smiles": "Canonical SMILES", "value": "Mole", "set": "Index",
                T: "T", P: lambda t: t["P"] / 1000},
               {"sheet_name": "ModelData"}),
    ),
    "water_affinity": (
        Layout("water_activity.csv", {
            "smiles": "IL_SMILES", "name": "Comp1", "value": _at_infinite_dilution, T: "Temperature",
            "reference": "Ref", "set": "Ref"}),
    ),
    "cytotoxicity": (
        Layout("cytotoxicity_ipc81.csv",
               {"smiles": "smiles", "name": "name", "value": lambda t: 10 ** t["logEC50"], "set": "no"},
               {"encoding": "latin-1"}),
    ),
    "cmc": (
        Layout("cmc.csv", {
            "smiles": "SMILES", "name": "Preferred_Name", "value": lambda t: t["CMC"] * 1000,
            T: lambda t: t["Temp_Celsius"] + ZERO_CELSIUS, "stated_mass": "Molecular_Weight",
            "note": "Additives", "additive_M": lambda t: pd.to_numeric(t["Conc. A."], errors="coerce")}),
    ),
}
# fmt: on


def raw_rows(key: str) -> pd.DataFrame:
    """Every row that gives a value of the property."""
    rows = pd.concat(map(_read, LAYOUTS[find_property(key).key]), ignore_index=True)
    return rows.dropna(subset="value").reset_index(drop=True)


def _read(layout: Layout) -> pd.DataFrame:
    table = read_file(layout.file, **layout.options)
    rows = pd.DataFrame(
        {
            ours: table[theirs] if isinstance(theirs, str) else theirs(table)
            for ours, theirs in layout.columns.items()
        }
    )
    for column in TEXT_COLUMNS:
        rows[column] = rows[column].astype("str").fillna("").str.strip() if column in rows else ""
    for column, condition in CONDITIONS.items():
        rows[column] = rows[column].astype(float) if column in rows else condition.default
    return rows.assign(value=rows["value"].astype(float), source=layout.file)

"""Writes docs/models.md from the shipped evaluation files: python -m benchmarks.models_manual"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from core.analysis.splits import HEADLINE, SPLITS
from core.models.domain import VERDICTS
from core.models.storage import EVALUATION, LIQUID, read_json, shipped_model
from core.paths import ROOT, TRAINED_MODELS
from core.properties import CONDITIONS, PROPERTIES, Property

MANUAL = ROOT / "docs" / "models.md"
TEMPLATE = Path(__file__).with_name("models_manual.md")


def manual() -> str:
    reports = {entry: read_json(TRAINED_MODELS / key / EVALUATION) for key, entry in PROPERTIES.items()}
    liquid = read_json(TRAINED_MODELS / LIQUID / EVALUATION)
    return TEMPLATE.read_text(encoding="utf-8").format(
        headline=_table(
            ["Property", "Error in", "Salts", "Mean", "Median", "Baseline's mean", "Ratio", "R²"],
            (_headline(entry, report["splits"][HEADLINE]) for entry, report in reports.items()),
        ),
        errors=_by_split(reports, "{model[mae]:.3g} ({ratio:.2f})"),
        coverage=_by_split(reports, "{coverage:.1%} (±{half_width:.3g})"),
        verdicts=_table(
            ["Property", "Inside", "Edge", "Outside", "Rows dropped in cleaning"],
            (
                [
                    entry.name,
                    *map(_error, [*map(report["by_verdict"].get, VERDICTS[1:4]), report["dropped_rows"]]),
                ]
                for entry, report in reports.items()
            ),
        ),
        laws=_table(["Property", "Law", "Trees", "Network", "Measured range"], map(_law, reports)),
        slopes=_table(
            ["Property", "Slope", "Salts", "Median", "Mean error", "Error of the median"],
            (
                [
                    entry.name,
                    name,
                    found["salts"],
                    *(f"{found[k]:.3g}" for k in ("median", "mae", "mae_of_median")),
                ]
                for entry, report in reports.items()
                for slope in shipped_model(entry.key).law.slopes
                if (found := report["slopes"].get(slope.name))
                for name in [f"{slope.name}, {slope.unit}".rstrip(", ")]
            ),
        ),
        dispersion=reports[PROPERTIES["refractive_index"]]["dispersion"],
        liquid=liquid,
        brier=next(score for kelvin, score in liquid["brier"].items() if kelvin == "298.15"),
        reliability=_table(
            ["Salts", "Mean chance given", "Share liquid"],
            (
                [row["salts"], f"{row['predicted']:.0%}", f"{row['observed']:.0%}"]
                for row in liquid["reliability"]
            ),
        ),
    )


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, ["---"] * len(header), *rows])


def _headline(entry: Property, score: dict[str, Any]) -> list[str]:
    ours = score["model"]
    errors = (f"{value:.3g}" for value in (ours["mae"], ours["median"], score["baseline"]["mae"]))
    unit = "log10" if entry.logarithmic else entry.unit or "no unit"
    return [entry.name, unit, f"{score['salts']:,}", *errors, f"{score['ratio']:.3f}", f"{ours['r2']:.2f}"]


def _by_split(reports: dict[Property, dict[str, Any]], cell: str) -> str:
    return _table(
        ["Property", *(name.capitalize() for name in SPLITS)],
        (
            [entry.name, *(cell.format(**splits[name]) if name in splits else "" for name in SPLITS)]
            for entry, report in reports.items()
            for splits in [report["splits"]]
        ),
    )


def _error(score: dict[str, float] | None) -> str:
    return f"{score['mae']:.3g} ({score['salts']:,})" if score else ""


def _law(entry: Property) -> list[str]:
    model = shipped_model(entry.key)
    ranges = [
        f"{low:.4g} to {high:.4g} {condition.unit}"
        for (column, condition), (low, *_, high) in zip(CONDITIONS.items(), model.domain.ranges, strict=True)
        if column in entry.conditions
    ]
    shares = (f"{share:.0%}" if share else "" for share in (model.tree_share, model.network_share))
    return [entry.name, model.law.formula, *shares, "; ".join(ranges)]


if __name__ == "__main__":
    MANUAL.write_text(manual(), encoding="utf-8")

"""Chapter 16: a first look at the heart patients, one column at a time."""

from typing import Any

import numpy as np

from lrcore import data
from lrcore.live import Explorer, Panels, choice
from lrcore.maths import train_test_split
from lrcore.panels.frames import Scale, chart
from lrcore.panels.lines import joined
from lrcore.panels.palette import CLASS_COLOURS, key

__all__ = ["one_column"]

MEANINGS = {
    "age": "Age in years",
    "sex": "The patient's sex",
    "chest_pain": "The kind of chest pain. Angina comes from a starved heart. "
    "Even those with none had been referred",
    "blood_pressure": "Blood pressure at rest, in mm Hg",
    "cholesterol": "Cholesterol in the blood, in mg/dl",
    "high_blood_sugar": "Whether fasting blood sugar is above 120 mg/dl",
    "resting_ecg": "The heart's electrical trace, or ECG, at rest",
    "max_heart_rate": "The highest pulse reached in an exercise test",
    "exercise_angina": "Whether the exercise test brought on angina",
    "st_depression": "How far exercise lowers the part of the ECG called ST",
    "st_slope": "The slope of the ECG's ST part at the peak of exercise",
    "vessels": "How many major vessels show up in fluoroscopy, a live X-ray",
    "thallium": "What a scan of blood flow in the heart muscle found",
    "severity": "The angiogram's grade, from 0 to 4",
}
MOST_VALUES = 5  # numbers with more are put in four ranges
BARS: list[dict[str, Any]] = [
    {"color": colour, "linewidth": 18, "solid_capstyle": "butt"} for colour in CLASS_COLOURS
]


def _span(values: Any) -> str:
    ends = dict.fromkeys([values.min(), values.max()])
    return " to ".join(end if isinstance(end, str) else f"{end:g}" for end in ends)


class Tally:
    """`counts` has a row for each group: without disease, and with it."""

    def __init__(self, column: Any, ill: Any) -> None:
        groups = column
        if column.nunique() > MOST_VALUES:
            groups = np.searchsorted(column.quantile([0.25, 0.5, 0.75]), column)
        self.column, self.gaps = column.name, column.isna().sum()
        self.groups = [_span(values) for _, values in column.groupby(groups)]
        self.counts = np.array([np.bincount(each, minlength=2) for _, each in ill.groupby(groups)])

    def draw(self, panels: Panels) -> None:
        axes, places = panels["main"], np.arange(len(self.groups))
        axes.set(title=self.column, ylim=(len(places) - 0.4, -0.6))
        axes.set_yticks(places, self.groups)
        ends = np.column_stack([0 * places, self.counts.cumsum(axis=1)])
        for label, style in enumerate(BARS):
            axes.plot(*joined(ends[:, label : label + 2], np.outer(places, [1, 1])), **style)
        for place, (_, well, total) in enumerate(ends):
            axes.text(total + 2, place, f"{1 - well / total:.0%} ill", va="center")

    def __str__(self) -> str:
        sizes = self.counts.sum(axis=1)
        shares = self.counts[:, 1] / sizes
        low, high = (
            f"{shares[k]:.0%} for “{self.groups[k]}” ({self.counts[k, 1]} of {sizes[k]})"
            for k in (shares.argmin(), shares.argmax())
        )
        words = f"{MEANINGS[self.column]}. The share with disease runs from {low} to {high}."
        if not self.counts.min(axis=1).any():
            words += " No bar is mixed: this column gives the label away."
        return words + f" Gaps: {self.gaps}." * bool(self.gaps)


def one_column() -> Explorer:
    """How many of the project's training patients have heart disease, by any one column."""
    table = data.heart_disease()
    train, _, ill, _ = train_test_split(table, table["disease"] == "yes", 0.25, 6, stratify=True)
    tallies = {name: Tally(train[name], ill) for name in MEANINGS}
    return Explorer(
        controls={"column": choice("column", list(MEANINGS))},
        compute=lambda column: tallies[column],
        panels={"main": chart("", Scale("training patients", (0, 1.05 * len(train))), Scale(""))},
        legend=[
            key(name, style | {"linewidth": 8})
            for name, style in zip(("no disease", "disease"), BARS, strict=True)
        ],
        left_margins={"main": 125},
        height=250,
    )

"""Which columns leave a fit without one best θ: those that separate, and those that repeat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrcore.maths import Ending, Run, standardise
from lrcore.maths.linear import triangular
from lrcore.maths.types import Matrix, Vector
from lrcore.writing import with_and

MOST_NAMED = 5
GIVES_AWAY = (
    "{columns} gives the label away: it splits the classes by itself. "
    "Drop it if it would not be known when you predict."
)


@dataclass(frozen=True)
class Cause:
    """A sentence whose {columns} and {label} are filled in once their names are known."""

    template: str
    columns: Sequence[int] = ()
    label: int = 1

    def worded(self, names: Sequence[str], classes: Sequence[str]) -> str:
        shown = [f"“{names[j]}”" for j in self.columns[:MOST_NAMED]]
        if len(self.columns) > MOST_NAMED:
            shown.append(f"{len(self.columns) - MOST_NAMED:,} more")
        return self.template.format(columns=with_and(shown), label=f"“{classes[self.label]}”")


def in_words(causes: Sequence[Cause], names: Sequence[str], classes: Sequence[str]) -> str:
    sentences = [cause.worded(names, classes) for cause in causes[:MOST_NAMED]]
    if rest := [j for cause in causes[MOST_NAMED:] for j in cause.columns]:
        sentences.append(Cause("Look at {columns} too.", rest).worded(names, classes))
    return " ".join(sentences)


def find_causes(features: Matrix, y: NDArray, weights: Vector | None, best: Run) -> list[Cause]:
    """Why `best`, an unpenalised run of `optimum`, has no standard errors."""
    if weights is not None:
        features, y = features[weights > 0], y[weights > 0]
    causes = []
    if best.ending is Ending.NO_FINITE_OPTIMUM:
        causes = _separating_alone(features, y) or [_separating_together(features, y, best)]
    return causes + _repeating(features)


def _separating_alone(features: Matrix, y: NDArray[np.bool_]) -> list[Cause]:
    """The columns in which one class's values end where the other's begin, or before."""
    classes = (~y[:, None], y[:, None])
    lows = [features.min(axis=0, where=rows, initial=np.inf) for rows in classes]
    highs = [features.max(axis=0, where=rows, initial=-np.inf) for rows in classes]
    edges, overlaps = np.maximum(*lows), np.minimum(highs[0] - lows[1], highs[1] - lows[0])
    causes = [Cause(GIVES_AWAY, [j]) for j in np.flatnonzero(overlaps < 0).tolist()]
    for j in np.flatnonzero(overlaps == 0).tolist():
        x, edge = features[:, j], edges[j]
        side, rows = ("above", x > edge) if x.max() > edge else ("below", x < edge)
        if rows.any():
            where = f"{side} {edge:.12g}" if np.ptp(x[rows]) else f"{x[rows][0]:.12g}"
            causes.append(_of_one_class(y[rows], "{columns} is " + where, [j]))
    return causes


def _separating_together(features: Matrix, y: NDArray, best: Run) -> Cause:
    """By its last step, the solver moves only the weights that would grow for ever."""
    step = best.thetas[-1] - best.thetas[max(best.steps - 1, 0)]
    reach = np.abs(step[1:]) * np.ptp(features, axis=0)
    moving = np.flatnonzero(reach >= 0.01 * reach.max())
    rows = np.abs(step[0] + features @ step[1:]) > 0.01
    if rows.any() and not features[np.ix_(rows, moving)].any() and len(set(y[rows])) == 1:
        where = "{columns} are all 0 (the baseline category)"
        return _of_one_class(y[rows], where, moving.tolist())
    return Cause(
        "Together, {columns} separate the classes.", moving[np.argsort(-reach[moving])].tolist()
    )


def _of_one_class(labels: NDArray, where: str, columns: list[int]) -> Cause:
    rows = f"All {len(labels):,} rows where {where} have"
    if len(labels) == 1:
        rows = f"The only row where {where} has"
    return Cause(rows + " the label {label}.", columns, int(labels[0]))


def _repeating(features: Matrix) -> list[Cause]:
    n, d = features.shape
    if d >= n:
        return [Cause(f"{n:,} rows are too few to fix {d + 1:,} coefficients.")]
    scaled = standardise(features)
    varies = np.abs(scaled).max(axis=0) > 0.5  # the largest of a column that varies is at least 1
    causes = []
    if not varies.all():
        constant = np.flatnonzero(~varies).tolist()
        causes.append(Cause("Drop {columns}: every row has the same value there.", constant))
    columns = np.flatnonzero(varies)
    _, lengths, axes = np.linalg.svd(triangular(scaled[:, varies]))
    null_space = axes[lengths < 1e-8 * np.sqrt(n)]
    tied = np.abs(null_space.T @ null_space) > 1e-7
    while tied.any():
        group = tied[tied.any(axis=1).argmax()]
        while (wider := tied[group].any(axis=0) | group).sum() > group.sum():
            group = wider
        spare = round(float(np.sum(null_space[:, group] ** 2)))
        template = "{columns} are tied: one can be worked out from the rest. Drop "
        causes.append(
            Cause(
                template + ("one." if spare <= 1 else f"{spare} of them."), columns[group].tolist()
            )
        )
        tied[group] = tied[:, group] = False
    return causes

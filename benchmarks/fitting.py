"""Fitting, predicting and AUC, timed beside scikit-learn and statsmodels in one run."""

import statistics
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np
import statsmodels.api as sm
from sklearn import linear_model
from sklearn.metrics import roc_auc_score

from lrcore import LogisticRegression, data, metrics
from lrcore.maths import (
    add_intercept,
    gradient_descent,
    loss,
    optimum,
    polynomial_features,
    sigmoid,
    standardise,
)

Job = Callable[[], object]
Table = tuple[np.ndarray, np.ndarray]

SEED = 11
GAP = 1e-10  # equal accuracy: J this near its minimum, so scores right to about five decimals
TOLERANCES = [10.0**-k for k in range(3, 11)]
LARGE = 1_000_000  # cells

SIZES = [(200, 2), (1_000, 10), (10_000, 30), (100_000, 30), (1_000_000, 30)]
L2_CASES = [
    *(("independent", *size) for size in SIZES),
    ("correlated", 50_000, 20),
    ("badly scaled", 50_000, 20),
    ("imbalanced", 50_000, 20),
    ("independent", 4_000, 50),
    ("correlated", 800, 120),
    ("correlated", 2_000, 500),
    ("correlated", 100, 2_000),
    ("penguins",),
    ("breast cancer",),
    ("digits",),
]
UNPENALISED_CASES = [
    ("penguins",),
    ("independent", 1_000, 10),
    ("correlated", 50_000, 20),
    ("badly scaled", 50_000, 20),
    ("imbalanced", 50_000, 20),
]
L1_CASES = [
    ("independent", 200, 2),
    ("independent", 10_000, 30),
    ("correlated", 20_000, 20),
    ("imbalanced", 20_000, 20),
    ("correlated", 100, 2_000),
    ("breast cancer",),
]
MEMORY_CASES = [
    ("independent", 1_000_000, 2),
    ("independent", 100_000, 30),
    ("independent", 1_000_000, 30),
    ("badly scaled", 50_000, 20),
    ("imbalanced", 50_000, 20),
    ("correlated", 2_000, 500),
    ("correlated", 100, 2_000),
    ("correlated", 700, 700),
]


@cache
def table(kind: str, n: int = 0, d: int = 0) -> Table:
    """A real data set (breast cancer standardised), or a seeded one of the given kind."""
    if not n:
        real = getattr(data, kind.replace(" ", "_"))()
        return standardise(real.X) if kind == "breast cancer" else real.X, real.y
    rng = np.random.default_rng([SEED, n, d])
    X = rng.normal(size=(n, d))
    if kind == "correlated":  # neighbouring columns have correlation 0.9
        for j in range(1, d):
            X[:, j] = 0.9 * X[:, j - 1] + np.sqrt(1 - 0.9**2) * X[:, j]
    z = X @ rng.normal(size=d)
    z = 2 * z / z.std() - (6 if kind == "imbalanced" else 0)
    if kind == "badly scaled":
        X = (X + rng.uniform(0, 5, d)) * np.logspace(-2, 3, d)
    return X, (rng.random(n) < sigmoid(z)).astype(int)


def label(case: tuple) -> str:
    n, d = table(*case)[0].shape
    return f"{case[0]}, {n:,} × {d:,}"


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def race(*jobs: Job) -> list[float]:
    """The median time of each job. They take turns, so a busy moment slows them all alike."""
    rounds = int(np.clip(0.6 / sum(map(seconds, jobs)), 3, 101))
    times = [[seconds(job) for job in jobs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def ms(duration: float) -> str:
    return f"{1000 * duration:,.{2 if duration < 0.01 else 0}f} ms"


def markdown(title: str, headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return f"### {title}\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)


def J(theta: np.ndarray, X: np.ndarray, y: np.ndarray, alpha: float, penalty: str) -> float:
    return loss(theta, add_intercept(X), y, alpha, penalty)


def theta_of(model: LogisticRegression | linear_model.LogisticRegression) -> np.ndarray:
    return np.concatenate([model.intercept_, model.coef_[0]])


def rivals(
    X: np.ndarray, y: np.ndarray, alpha: float, penalty: str, least: float
) -> dict[str, Job]:
    """scikit-learn's solvers, each at the loosest tolerance that brings J within GAP of `least`.

    A solver is dropped once it takes twice as long as one that has already got there.
    """
    n, d = X.shape
    if penalty == "l1":
        solvers = ["newton-cd-gram", "newton-cd", "liblinear", "saga"]
        solvers = solvers[1:] if d > 1000 else solvers
    else:
        solvers = ["newton-cholesky", "lbfgs", "newton-cg", "liblinear"]
        solvers = solvers[1:] if d > 1000 else solvers[:3] if X.size > 5 * LARGE else solvers
    found, limit = {}, 2.0 + X.size / LARGE
    for solver in solvers:
        for tol in TOLERANCES[2 if X.size > 5 * LARGE else 0 :]:
            model = linear_model.LogisticRegression(
                alpha=n * alpha if penalty == "l1" else 2 * n * alpha,
                l1_ratio=float(penalty == "l1"),
                solver=solver,
                tol=tol,
                max_iter=min(5000, 200 * LARGE // X.size + 50),
                random_state=0,
                **({"intercept_scaling": 10_000} if solver == "liblinear" else {}),  # frees b
            )
            took = seconds(partial(model.fit, X, y))
            gap = J(theta_of(model), X, y, alpha, penalty) - least
            if gap < -GAP:
                raise AssertionError(f"{solver} found a J lower than lrcore's by {-gap:.1e}")
            if gap <= GAP:
                found[solver], limit = partial(model.fit, X, y), min(limit, 2 * took + 0.01)
            if gap <= GAP or took > limit:
                break
    return found


def penalised_row(case: tuple, alpha: float, penalty: str) -> list[str]:
    X, y = table(*case)
    fit = partial(LogisticRegression(alpha, penalty).fit, X, y)
    others = rivals(X, y, alpha, penalty, J(theta_of(fit()), X, y, alpha, penalty))
    ours, *theirs = race(fit, *others.values())
    if not others:
        return [label(case), ms(ours), "none reached this accuracy", "–"]
    best, solver = min(zip(theirs, others, strict=True))
    return [label(case), ms(ours), f"{ms(best)} ({solver})", f"{best / ours:.1f}×"]


def unpenalised_row(case: tuple) -> list[str]:
    X, y = table(*case)
    design = add_intercept(X)

    def ours() -> np.ndarray:
        return LogisticRegression().fit(X, y).standard_errors_

    def theirs() -> np.ndarray:
        return sm.Logit(y, design).fit(disp=False).bse

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-5)
    return compared(label(case), ours, theirs)


def compared(name: str, ours: Job, theirs: Job) -> list[str]:
    mine, other = race(ours, theirs)
    return [name, ms(mine), ms(other), f"{other / mine:.1f}×"]


def prediction_rows(n: int, d: int) -> list[list[str]]:
    X, y = table("independent", n, d)
    ours = LogisticRegression().fit(X[:1000], y[:1000])
    theirs = linear_model.LogisticRegression().fit(X[:1000], y[:1000])
    p = ours.predict_proba(X)[:, 1]
    return [
        compared(
            f"`predict_proba`, {n:,} × {d}",
            partial(ours.predict_proba, X),
            partial(theirs.predict_proba, X),
        ),
        compared(
            f"AUC, {n:,} scores", partial(metrics.roc_auc, y, p), partial(roc_auc_score, y, p)
        ),
    ]


def memory_row(case: tuple) -> list[str]:
    X, y = table(*case)
    cells = [label(case), f"{X.nbytes / 1e6:,.1f} MB"]
    for alpha, penalty in [(0.001, "l2"), (0.01, "l1"), (0.0, "l2")]:
        tracemalloc.start()
        LogisticRegression(alpha, penalty).fit(X, y)
        cells.append(f"{tracemalloc.get_traced_memory()[1] / X.nbytes:.2f}×")
        tracemalloc.stop()
    return cells


def slider_rows() -> list[list[str]]:
    features, y = table("penguins")
    features = standardise(features)
    moons = data.moons()
    columns = standardise(polynomial_features(moons.X, 8))
    shape = " × ".join(map(str, columns.shape))
    jobs: dict[str, Job] = {
        "200 steps of descent, penguins": partial(
            gradient_descent, add_intercept(features), y, 0.1, 200
        ),
        "`optimum`, penguins": partial(optimum, features, y),
        f"`optimum`, moons to degree 8 ({shape}), L2": partial(optimum, columns, moons.y, 1e-4),
        "the same, L1": partial(optimum, columns, moons.y, 1e-4, "l1"),
    }
    return [[name, ms(took)] for name, took in zip(jobs, race(*jobs.values()), strict=True)]


def report() -> str:
    against = ["Data", "lrcore", "scikit-learn's quickest", "Speed-up"]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # solvers at loose tolerances, and separable wide tables
        sections = [
            f"Times are medians of interleaved repeats. Each scikit-learn solver runs at the "
            f"loosest tolerance that brings J within {GAP:g} of its minimum; ours at its default.",
            markdown(
                "L2 fit, alpha = 0.001", against, (penalised_row(c, 1e-3, "l2") for c in L2_CASES)
            ),
            markdown(
                "L1 fit, alpha = 0.005", against, (penalised_row(c, 5e-3, "l1") for c in L1_CASES)
            ),
            markdown(
                "Unpenalised fit with standard errors",
                ["Data", "lrcore", "statsmodels", "Speed-up"],
                map(unpenalised_row, UNPENALISED_CASES),
            ),
            markdown(
                "Predicting and scoring",
                ["Job", "lrcore", "scikit-learn", "Speed-up"],
                (row for size in SIZES[::2] for row in prediction_rows(*size)),
            ),
            markdown(
                "Peak memory that `fit` allocates, as a multiple of X",
                ["Data", "X", "L2", "L1", "Unpenalised"],
                map(memory_row, MEMORY_CASES),
            ),
            markdown("The maths of one slider frame", ["Job", "Time"], slider_rows()),
        ]
    table.cache_clear()
    return "\n\n".join(sections)


if __name__ == "__main__":
    print(report())

"""The Berkeley admissions: where the gap between the sexes comes from, and four models of it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lrcore import data
from lrcore.live import Explorer, Panels, choice, int_slider, switch
from lrcore.maths import add_intercept, aic, deviance, logit, optimum, sigmoid
from lrcore.maths.types import Matrix
from lrcore.panels.frames import Scale, chart
from lrcore.panels.lines import joined
from lrcore.panels.palette import GREY, INK, PURPLE, THIN, THIN_RIVAL, key, varied
from lrcore.writing import with_and, written

DEPARTMENTS = "ABCDEF"
PLACES = np.arange(len(DEPARTMENTS))
TOGETHER = len(DEPARTMENTS) + 0.4  # the place of all six
BESIDE = (-0.13, 0.13)  # so that one sex does not hide the other
WOMEN: dict[str, Any] = {
    "marker": "D",
    "ms": 6.5,
    "color": PURPLE,
    "mec": "white",
    "mew": 0.5,
    "ls": "",
}
MEN: dict[str, Any] = {"marker": "s", "ms": 7, "color": INK, "mec": "white", "mew": 0.5, "ls": ""}
SEEN: dict[str, Any] = {"marker": "o", "ms": 5, "color": GREY, "ls": ""}
FITTED = (THIN_RIVAL, THIN)  # women, men
MODELS = {"sex": "sex", "department": "department", "both": "both", "interaction": "products"}
ADDS = {"both": ("sex", "department"), "products": ("the products", "both")}  # what, to which
ADMITTED = Scale("admitted (%)", (0, 100))


def _counts() -> Matrix:
    """By department, then sex (female, male), then outcome (rejected, admitted)."""
    return data.admissions()["applicants"].to_numpy().reshape(-1, 2, 2)


class Intake:
    """Who gets in when the women's choices have `moved` some per cent of the way to the men's."""

    def __init__(self, counts: Matrix, moved: int, split: bool) -> None:
        applied = counts.sum(axis=2)
        real = applied / applied.sum(axis=0)
        self.moved, self.split, self.rates = moved, split, counts[..., 1] / applied
        self.shares = real + moved / 100 * (real[:, 1:] - real)  # of each sex, by department
        self.admitted = (self.shares * self.rates).sum(axis=0)  # the share of women, and of men

    def draw(self, panels: Panels) -> None:
        for sex, style in enumerate((WOMEN, MEN)):
            places, shares = PLACES + BESIDE[sex], 100 * self.shares[:, sex]
            stems = joined(np.outer(places, [1, 1]), np.outer(shares, [0, 1]))
            panels["applied"].plot(*stems, color=style["color"], linewidth=2)
            panels["applied"].plot(places, shares, **style)
            overall = TOGETHER + 1.5 * BESIDE[sex], 100 * self.admitted[sex]
            panels["admitted"].plot(*overall, **varied(style, ms=10))
            if self.split:
                panels["admitted"].plot(places, 100 * self.rates[:, sex], **style)

    def __str__(self) -> str:
        women, men = self.admitted
        opening = f"With the women's choices moved {self.moved}% of the way to the men's, "
        words = (
            f"{opening * bool(self.moved)}{women:.1%} of women and {men:.1%} of men get in: a log "
            f"odds ratio of {written(float(logit(men) - logit(women)))} for men."
        )
        if self.split:
            ahead = np.sum(self.rates[:, 1] > self.rates[:, 0])
            words += f" Men do better in only {ahead} of the {len(self.rates)} departments."
        return words


def confounding() -> Explorer:
    """Each department keeps its rates of admission, while the women apply more like the men."""
    names: dict[float, str] = dict(enumerate(DEPARTMENTS))
    six = Scale("department", (-0.6, 5.6), names)
    seven = Scale(
        "department", (-0.6, TOGETHER + 0.7), names | {TOGETHER: "all six"}, guide=TOGETHER - 0.7
    )
    return Explorer(
        controls={
            "moved": int_slider("apply like men (%)", 0, 0, 100),
            "split": switch("each department"),
        },
        compute=partial(Intake, _counts()),
        panels={
            "admitted": chart("Who got in", seven, ADMITTED),
            "applied": chart("Where they applied", six, Scale("share of that sex (%)", (0, 36))),
        },
        legend=[key("women", WOMEN), key("men", MEN)],
        presets={"as it was": {"split": True}, "the same choices": {"split": True, "moved": 100}},
    )


@dataclass(frozen=True)
class Fit:
    name: str
    z: Matrix  # by department and sex
    parameters: int
    deviance: float

    @property
    def aic(self) -> float:
        return aic(self.deviance, self.parameters)

    def draw(self, panels: Panels) -> None:
        across = PLACES[:, None] + [-0.42, 0.42]
        for sex in (1, 0):
            panels["p"].plot(*joined(across, 100 * sigmoid(self.z[:, [sex]])), **FITTED[sex])
        panels["gap"].plot(*joined(across, np.diff(self.z)), **FITTED[1])


def _fits(counts: Matrix) -> dict[str, Fit]:
    department, man, y = np.indices(counts.shape).reshape(3, -1)
    sex, others = man[:, None], department[:, None] == PLACES[1:]
    columns: dict[str, list[np.ndarray]] = {
        "sex": [sex],
        "department": [others],
        "both": [sex, others],
        "products": [sex, others, sex * others],
    }

    def fit(name: str) -> Fit:
        features = np.hstack(columns[name]).astype(float)
        theta, X = optimum(features, y, weights=counts.ravel()).theta, add_intercept(features)
        z = (X @ theta).reshape(counts.shape)[..., 0]
        return Fit(name, z, len(theta), deviance(theta, X, y, counts.ravel()))

    return {name: fit(name) for name in columns}


class Admissions:
    """The log odds that were seen, the gap between the sexes with its interval, and the models."""

    def __init__(self) -> None:
        counts = _counts()
        self.fits, self.seen = _fits(counts), np.log(counts[..., 1] / counts[..., 0])
        self.gaps = self.seen[:, 1] - self.seen[:, 0]
        self.reach = 1.96 * np.sqrt((1 / counts).sum(axis=(1, 2)))

    def setup(self, panels: Panels) -> None:
        for sex, style in enumerate((WOMEN, MEN)):
            panels["p"].plot(PLACES + BESIDE[sex], 100 * sigmoid(self.seen[:, sex]), **style)
        panels["gap"].vlines(PLACES, self.gaps - self.reach, self.gaps + self.reach, color=GREY)
        panels["gap"].plot(PLACES, self.gaps, **SEEN)

    def describe(self, fit: Fit) -> str:
        words = f"{fit.parameters} parameters: deviance {fit.deviance:,.1f}, AIC {fit.aic:,.1f}. "
        if fit.name in ADDS:
            added, smaller = ADDS[fit.name][0], self.fits[ADDS[fit.name][1]]
            change = fit.aic - smaller.aic
            words += (
                f"On adding {added}, the deviance falls by {smaller.deviance - fit.deviance:.1f} "
                f"and AIC {'rises' if change > 0 else 'falls'} by {abs(change):.1f}. "
            )
        missed = np.abs(fit.z[:, 1] - fit.z[:, 0] - self.gaps) > self.reach
        if not missed.any():
            return f"{words}The model's gap is inside every interval."
        names = with_and([DEPARTMENTS[place] for place in PLACES[missed]])
        return f"{words}The model's gap is outside the interval in {names}."


def interaction() -> Explorer:
    """Four models of the admissions, beside the gap between the sexes in each department."""
    seen = Admissions()
    departments = Scale("department", (-0.5, 5.5), dict(enumerate(DEPARTMENTS)))
    gap = Scale("log odds ratio for men", (-1.8, 1), guide=0)
    return Explorer(
        controls={"model": choice("model", MODELS, "department")},
        compute=lambda model: seen.fits[model],
        panels={
            "p": chart("Who got in", departments, ADMITTED),
            "gap": chart("The gap between the sexes", departments, gap),
        },
        legend=[
            key("women", WOMEN),
            key("men", MEN),
            key("model: men, and gap", FITTED[1]),
            key("model: women", FITTED[0]),
            key("gap seen, with 95% interval", SEEN),
        ],
        setup=seen.setup,
        describe=seen.describe,
    )

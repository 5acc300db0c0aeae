"""Chapter 07: flexible models, the penalties that restrain them, and how to descend with one."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from lrcore import data
from lrcore.live import Explorer, Panels, choice, int_slider, log_slider, remembered, slider, switch
from lrcore.maths import (
    Scaler,
    add_intercept,
    gradient,
    gradient_descent,
    losses,
    optimum,
    polynomial_features,
    sample_cost,
    standardise,
    train_test_split,
)
from lrcore.maths.types import Matrix, Penalty, Vector
from lrcore.panels import landscape, loss_curve, plane, weights
from lrcore.panels.palette import (
    BEST,
    CLASS_COLOURS,
    GREY,
    GUIDE,
    HELD_OUT,
    MODEL,
    NOW,
    PURPLE,
    RIVAL,
    class_keys,
    key,
    varied,
)

__all__ = [
    "polynomial_degree",
    "regularization",
    "diamond_and_circle",
    "penalised_descent",
    "coefficient_paths",
]

PENALTIES: tuple[Penalty, ...] = ("l1", "l2")
TOP_DEGREE = 6
# The α at which the loss curves are traced. Each fit is the start for the next.
ANCHORS = np.logspace(1, -6, 22)

_ZERO_KEY = {"marker": "o", "ms": 5, "mfc": "white", "mec": MODEL["color"], "ls": ""}
_LOSS_KEYS = (("training", MODEL), ("validation", HELD_OUT))


def _columns(degree: int) -> int:
    """How many products two features have, up to this degree."""
    return degree * (degree + 3) // 2


@dataclass(frozen=True)
class Fit:
    """A polynomial model, and its mean cost on each set, without the penalty."""

    theta: Vector
    training: float
    validation: float


class _Moons:
    """Two moons with every polynomial column, scaled. A lower degree takes the first few."""

    def __init__(self) -> None:
        self.train = data.moons(n=120, noise=0.45, seed=5)
        self.valid = data.moons(n=400, noise=0.45, seed=6)
        self._scaler = Scaler.fit(polynomial_features(self.train.X, TOP_DEGREE))
        self._X_train, self._X_valid = self._design(self.train.X), self._design(self.valid.X)
        self._X_grid = np.empty((0, 0))

    def _design(self, points: Matrix) -> Matrix:
        columns = self._scaler.transform(polynomial_features(points, TOP_DEGREE))
        return np.asfortranarray(add_intercept(columns))

    def fit(
        self, degree: int, alpha: float = 0.0, penalty: Penalty = "l2", start: Vector | None = None
    ) -> Fit:
        size = 1 + _columns(degree)
        theta = optimum(self._X_train[:, 1:size], self.train.y, alpha, penalty, start=start).theta
        training = sample_cost(self._X_train[:, :size] @ theta, self.train.y).mean()
        validation = sample_cost(self._X_valid[:, :size] @ theta, self.valid.y).mean()
        return Fit(theta, float(training), float(validation))

    def setup(self, axes: Axes) -> None:
        plane.setup(axes, self.train.X, self.train.feature_names)
        axes.set_title("The boundary")
        self._X_grid = self._design(plane.grid(axes))

    def draw(self, axes: Axes, theta: Vector, held_out: bool = False) -> None:
        scores = self._X_grid[:, : len(theta)] @ theta
        shown = self.valid if held_out else self.train
        plane.shade_curved(axes, scores)
        plane.samples(axes, shown.X, shown.y, held_out)
        plane.boundary_curved(axes, scores)


def _draw_losses(axes: Axes, places: Vector, fits: list[Fit], now: int) -> None:
    """The training and validation curves, each with a dot at the present fit."""
    top = axes.get_ylim()[1]
    for name, style in _LOSS_KEYS:
        heights = np.array([getattr(fit, name) for fit in fits])
        dot = {"marker": "o", "ms": 9 if style is MODEL else 7, "mec": "white", "markevery": [now]}
        axes.plot(places, np.minimum(heights, 10 * top), **varied(style, **dot))
        if heights[now] > top:
            loss_curve.now(axes, places[now], heights[now], style)


def polynomial_degree() -> Explorer:
    """More polynomial features fit the training set ever better, and new points ever worse."""
    moons, degrees = _Moons(), np.arange(1, TOP_DEGREE + 1)
    fits = [moons.fit(int(degree)) for degree in degrees]
    best = 1 + int(np.argmin([fit.validation for fit in fits]))

    def setup(panels: Panels) -> None:
        moons.setup(panels["data"])
        panels["loss"].set(xlim=(0.7, TOP_DEGREE + 0.3), ylim=(0, 1.4), xticks=degrees)
        panels["loss"].set(xlabel="degree", ylabel="loss", title="The loss at each degree")

    def draw(panels: Panels, state: tuple[int, bool, Fit]) -> None:
        degree, held_out, fit = state
        moons.draw(panels["data"], fit.theta, held_out)
        _draw_losses(panels["loss"], degrees, fits, degree - 1)

    def describe(state: tuple[int, bool, Fit]) -> str:
        degree, _, fit = state
        verdict = {
            -1: "It underfits: the boundary is too stiff to follow the moons.",
            0: "No other degree does better on new points.",
            1: "It overfits: its extra bends follow noise in the training points.",
        }[int(np.sign(degree - best))]
        return (
            f"Degree {degree}, {_columns(degree)} weights, the largest of size "
            f"{np.abs(fit.theta[1:]).max():,.1f}. Training loss {fit.training:.2f}, validation "
            f"loss {fit.validation:.2f}. {verdict}"
        )

    return Explorer(
        controls={
            "degree": int_slider("degree", 3, 1, TOP_DEGREE),
            "held_out": switch("show the validation points"),
        },
        compute=lambda degree, held_out: (degree, held_out, fits[degree - 1]),
        panels=("data", "loss"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[*class_keys(moons.train.class_names), *(key(*entry) for entry in _LOSS_KEYS)],
        height=330,
    )


@dataclass(frozen=True)
class Regularized:
    alpha: float
    degree: int
    penalty: Penalty
    fit: Fit
    path: list[Fit]  # one for each of the ANCHORS


def regularization() -> Explorer:
    """Degree, alpha and L1 or L2: the boundary, both losses, and every weight."""
    moons = _Moons()

    @remembered
    def path(degree: int, penalty: Penalty) -> list[Fit]:
        fits: list[Fit] = []
        for alpha in ANCHORS:
            # Carry on in the direction that the last two fits were moving.
            start = 2 * fits[-1].theta - fits[-2].theta if len(fits) > 1 else None
            fits.append(moons.fit(degree, alpha, penalty, start))
        return fits

    for degree in range(1, TOP_DEGREE + 1):
        path(degree, "l2")  # now, so that the first drag of the degree slider does not wait

    def compute(alpha: float, degree: int, penalty: Penalty) -> Regularized:
        fits = path(degree, penalty)
        place = float(np.interp(-np.log(alpha), -np.log(ANCHORS), np.arange(len(ANCHORS))))
        before, after, share = fits[int(place)], fits[int(np.ceil(place))], place % 1
        start = (1 - share) * before.theta + share * after.theta
        return Regularized(alpha, degree, penalty, moons.fit(degree, alpha, penalty, start), fits)

    def setup(panels: Panels) -> None:
        moons.setup(panels["data"])
        panels["loss"].set(xscale="log", xlim=(5e-7, 20), ylim=(0, 1), xticks=[1e-6, 1e-4, 0.01, 1])
        panels["loss"].set(xlabel="alpha (α)", ylabel="loss, without the penalty")
        panels["loss"].set_title("The loss at each α")
        panels["loss"].minorticks_off()
        _setup_weights(panels["weights"])

    def draw(panels: Panels, state: Regularized) -> None:
        moons.draw(panels["data"], state.fit.theta)
        now = int(np.count_nonzero(state.alpha < ANCHORS))
        fits = [*state.path[:now], state.fit, *state.path[now:]]
        _draw_losses(panels["loss"], np.insert(ANCHORS, now, state.alpha), fits, now)
        weights.bars(panels["weights"], _bar_height(state.fit.theta[1:]))

    def describe(state: Regularized) -> str:
        w = state.fit.theta[1:]
        return (
            f"Degree {state.degree}, {state.penalty.upper()}, α = {state.alpha:.3g}. Training "
            f"loss {state.fit.training:.2f}, validation loss {state.fit.validation:.2f}. "
            f"Non-zero weights: {np.count_nonzero(w)} of {len(w)}. {_diagnosis(state)}"
        )

    strength = log_slider("alpha (α)", 1e-5, ANCHORS[-1], ANCHORS[0])
    strength.readout_format = ".1e"  # 0.00000100 would not fit
    return Explorer(
        controls={
            "alpha": strength,
            "degree": int_slider("degree", TOP_DEGREE, 1, TOP_DEGREE),
            "penalty": choice("penalty", {"L2": "l2", "L1": "l1"}),
        },
        compute=compute,
        panels=("data", "loss", "weights"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *class_keys(moons.train.class_names),
            *(key(*entry) for entry in _LOSS_KEYS),
            key("exactly 0", _ZERO_KEY),
        ],
        presets={
            "underfit": {"alpha": 1},
            "about right": {"alpha": 1e-3},
            "overfit": {"alpha": 1e-6},
            "sparse": {"alpha": 10**-2.5, "penalty": "l1"},
        },
        left_margins={"weights": 72},
    )


def _bar_height(w: Vector) -> Vector:
    """Logarithmic away from 0. matplotlib's own such scale is slow to draw on."""
    return np.arcsinh(3 * w)


def _setup_weights(axes: Axes) -> None:
    """Room for every weight, in a band for each degree."""
    weights.setup(axes, _columns(TOP_DEGREE), largest=9)
    ticks = np.array([-1000, -100, -10, -1, 0, 1, 10, 100, 1000])
    axes.set_yticks(_bar_height(ticks), [f"{tick}".replace("-", "−") for tick in ticks])
    edges = np.array([_columns(degree) for degree in range(TOP_DEGREE + 1)]) - 0.5
    for left, right in zip(edges[1::2], edges[2::2], strict=True):
        axes.axvspan(left, right, color=GREY, alpha=0.1, linewidth=0)
    axes.set_xticks((edges[:-1] + edges[1:]) / 2, map(str, range(1, TOP_DEGREE + 1)))
    axes.set(xlabel="degree of the feature", title="The weights")
    axes.tick_params("x", length=0)


def _diagnosis(state: Regularized) -> str:
    """Where this fit stands on its own validation curve."""
    validation = [fit.validation for fit in state.path]
    if not state.fit.theta[1:].any():
        return "Underfit: only the intercept is left, so every point gets the same p."
    if state.fit.validation > min(validation) + 0.03:
        if state.alpha > ANCHORS[np.argmin(validation)]:
            return "Underfit: the penalty holds the weights too tightly. Lower α."
        return "Overfit: the weights are free to chase noise. Raise α."
    if state.degree < 3:
        return "Underfit: no α does much better, as this degree is too low to follow the moons."
    return "About right: no α does much better on new points."


class _Penguins:
    """Two standardised features, of which the first adds little to the second."""

    labels = ("w₁ (bill length)", "w₂ (body mass)")

    def __init__(self) -> None:
        birds = data.penguins("bill_length_mm", "body_mass_g")
        self.features, self.y = standardise(birds.X), birds.y
        self.X = add_intercept(self.features)


def diamond_and_circle() -> Explorer:
    """Each penalty's best weights lie where its shape just touches a contour of the loss."""
    penguins = _Penguins()
    free = optimum(penguins.features, penguins.y).theta
    limits = ((-0.75, 1.15), (-0.6, 1.3))
    turn = np.linspace(0, 2 * np.pi, 97)
    shapes = {
        "l1": np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]]),
        "l2": np.column_stack([np.cos(turn), np.sin(turn)]),
    }
    ground = np.empty(0)

    def height(w: Matrix) -> Vector:
        return losses(np.insert(w, 0, free[0], axis=1), penguins.X, penguins.y)

    @cache
    def map_height(points: bytes) -> Vector:  # both panels show the same map
        return height(np.frombuffer(points).reshape(-1, 2))

    def compute(alpha: float) -> tuple[float, dict[str, Vector]]:
        runs = {p: optimum(penguins.features, penguins.y, alpha, p, start=free) for p in PENALTIES}
        return alpha, {penalty: run.theta[1:] for penalty, run in runs.items()}

    def setup(panels: Panels) -> None:
        nonlocal ground
        for name, title in (("l1", "L1: a diamond"), ("l2", "L2: a circle")):
            axes = panels[name]
            landscape.setup(axes, lambda w: map_height(w.tobytes()), limits, penguins.labels)
            axes.plot(*free[1:], **BEST)
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.axvline(0, color=GREY, linewidth=0.8)
            axes.set(title=title, aspect="equal")
            axes.apply_aspect()
        ground = map_height(plane.grid(panels["l1"]).tobytes())

    def draw(panels: Panels, state: tuple[float, dict[str, Vector]]) -> None:
        for penalty, w in state[1].items():
            outline = shapes[penalty] * np.linalg.norm(w, 1 if penalty == "l1" else 2)
            shape = Polygon(outline, facecolor=(PURPLE, 0.15), edgecolor=PURPLE, linewidth=2)
            panels[penalty].add_artist(shape)
            plane.boundary_curved(panels[penalty], ground - height(w[None]), style=contour)
            panels[penalty].plot(*w, **NOW)

    def describe(state: tuple[float, dict[str, Vector]]) -> str:
        alpha, w = state
        if alpha == 0:
            story = "With no penalty, both sit at the minimum of the loss."
        elif not w["l1"].any():
            story = "The diamond has shrunk to a point: L1 has dropped both features."
        elif not w["l1"].all():
            story = "The contour touches the diamond at a corner: L1 has dropped bill length."
        else:
            story = "The contour touches the diamond along a side, so L1 still uses both features."
        l1, l2 = (", ".join(map(_exactly, w[penalty])) for penalty in PENALTIES)
        return f"α = {alpha:.3f}. L1 gives w = ({l1}) and L2 gives w = ({l2}). {story}"

    contour = varied(MODEL, linewidth=1.6)
    return Explorer(
        controls={"alpha": slider("alpha (α)", 0.12, 0, 0.25, 0.002)},
        compute=compute,
        panels=PENALTIES,
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            key("same penalty", varied(RIVAL, linestyle="-")),
            key("same loss", contour),
            key("best with the penalty", NOW),
            key("best without", BEST),
        ],
        presets={"on a side": {"alpha": 0.05}, "at a corner": {"alpha": 0.12}},
        height=370,
    )


def _exactly(weight: float) -> str:
    """A weight in a caption, where 0 is never the result of rounding."""
    return "0" if weight == 0 else f"{weight:.2g}".replace("-", "−")


def penalised_descent() -> Explorer:
    """Three ways to step with a penalty, at any eta and alpha."""
    penguins, steps, start, reach = _Penguins(), 40, np.array([0.0, 0.5, -0.3]), 1.1
    X, y = penguins.X, penguins.y
    titles = {"sign": "L1: sign steps", "soft": "L1: soft-thresholding", "l2": "L2: plain steps"}
    styles = (
        varied(RIVAL, linestyle="-", linewidth=1.1, marker="o", ms=3.5, mew=0, zorder=3),
        varied(MODEL, linewidth=1.3),
    )

    def descend(eta: float, alpha: float, penalty: Penalty) -> Matrix:
        run = gradient_descent(X, y, eta, steps, alpha, penalty, start=start)
        return run.thetas[np.minimum(np.arange(steps + 1), run.steps)]  # an ended run stays put

    def sign_steps(eta: float, alpha: float) -> Matrix:
        thetas = [start]
        for _ in range(steps):
            thetas.append(thetas[-1] - eta * gradient(thetas[-1], X, y, alpha, "l1"))
        return np.array(thetas)

    def compute(eta: float, alpha: float) -> tuple[float, float, dict[str, Matrix]]:
        runs = (sign_steps(eta, alpha), descend(eta, alpha, "l1"), descend(eta, alpha, "l2"))
        return eta, alpha, {name: run[:, 1:] for name, run in zip(titles, runs, strict=True)}

    def setup(panels: Panels) -> None:
        for name, title in titles.items():
            panels[name].set(xlim=(-1, steps + 1), ylim=(-reach, reach), title=title)
            panels[name].set(xlabel="step", ylabel="weight", yticks=[-1, 0, 1])
            panels[name].axhline(0, **GUIDE)

    def draw(panels: Panels, state: tuple[float, float, dict[str, Matrix]]) -> None:
        for name, w in state[2].items():
            for values, style in zip(np.clip(w, -20, 20).T, styles, strict=True):
                panels[name].plot(values, **style)

    def describe(state: tuple[float, float, dict[str, Matrix]]) -> str:
        eta, alpha, w = state
        l2 = _fate(w["l2"], eta)
        if eta * alpha > 1 + 1e-9:
            factor = f"{1 - 2 * eta * alpha:.3g}".replace("-", "−")
            l2 = f"explodes: its penalty multiplies w by {factor} each step"
        sign, soft = (
            f"{_fate(w[name], eta)}; {_ZEROS[np.count_nonzero(w[name][-1] == 0)]}"
            for name in ("sign", "soft")
        )
        return (
            f"η = {eta:.3g}, α = {alpha:.3g}, η·α = {eta * alpha:.3g}. "
            f"L1 by sign steps {sign}. L1 by soft-thresholding {soft}. L2 {l2}."
        )

    return Explorer(
        controls={
            "eta": log_slider("eta (η)", 1, 0.01, 10),
            "alpha": log_slider("alpha (α)", 10**-0.8, 0.001, 10),
        },
        compute=compute,
        panels=tuple(titles),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[key(*entry) for entry in zip(penguins.labels, styles, strict=True)],
        presets={
            "L1 wants a zero": {},
            "L2 overshoots": {"eta": 0.1, "alpha": 10**0.94},
            "L2 explodes": {"eta": 10**-0.92, "alpha": 10**0.94},
        },
    )


_ZEROS = ("no weight ends at 0", "one weight ends at exactly 0", "both weights end at exactly 0")


def _fate(w: Matrix, eta: float) -> str:
    """What the weights are doing late in a run."""
    moves = np.diff(w[len(w) // 2 :], axis=0)
    if np.abs(moves[-8:]).max() < 0.003 * eta:
        return "settles"
    turns = np.count_nonzero(moves[1:] * moves[:-1] < 0, axis=0)
    return "zigzags" if turns.max() > 1 else "is still on its way"


def coefficient_paths() -> Explorer:
    """All 30 weights of the breast cancer model, as alpha grows."""
    tumours = data.breast_cancer()
    measured, _, y, _ = train_test_split(tumours.X, tumours.y)
    features, alphas = standardise(measured), np.logspace(0, -3, 46)

    def trace(penalty: Penalty) -> Matrix:
        thetas = [optimum(features, y, alphas[0], penalty).theta]
        for alpha in alphas[1:]:
            thetas.append(optimum(features, y, alpha, penalty, start=thetas[-1]).theta)
        return np.array(thetas)

    paths = {penalty: trace(penalty) for penalty in PENALTIES}

    def compute(alpha: float) -> tuple[float, dict[str, Vector]]:
        nearest = np.abs(np.log(alphas / alpha)).argmin()
        runs = {p: optimum(features, y, alpha, p, start=paths[p][nearest]) for p in PENALTIES}
        return alpha, {penalty: run.theta[1:] for penalty, run in runs.items()}

    def setup(panels: Panels) -> None:
        titles = ("L1: weights drop out", "L2: weights shrink")
        for penalty, title in zip(PENALTIES, titles, strict=True):
            axes = panels[penalty]
            axes.plot(alphas, paths[penalty][:, 1:], color=GREY, linewidth=0.9)
            axes.set(xscale="log", xlim=(8e-4, 1.25), xlabel="alpha (α)", ylabel="weight")
            axes.set_title(title)
            axes.minorticks_off()

    dots = [
        {"marker": m, "ms": 6, "ls": "", "color": c}
        for m, c in zip("v^", CLASS_COLOURS, strict=True)
    ]

    def draw(panels: Panels, state: tuple[float, dict[str, Vector]]) -> None:
        alpha = state[0]
        for penalty, w in state[1].items():
            axes = panels[penalty]
            axes.plot([alpha, alpha], axes.get_ylim(), **GUIDE)
            for chosen, style in zip((w < 0, w > 0, w == 0), (*dots, _ZERO_KEY), strict=True):
                axes.plot(np.full(chosen.sum(), alpha), w[chosen], **style)

    def describe(state: tuple[float, dict[str, Vector]]) -> str:
        alpha, w = state
        kept = {penalty: np.count_nonzero(w[penalty]) for penalty in PENALTIES}
        largest = np.argsort(-np.abs(w["l1"]))[: min(kept["l1"], 3)]
        names = ", ".join(tumours.feature_names[j] for j in largest)
        named = f"{', led by' if kept['l1'] > 3 else ':'} {names}" if names else ""
        return (
            f"α = {alpha:.3g}. L1 keeps {kept['l1']} of the {len(w['l1'])} features{named}. "
            f"L2 keeps {kept['l2']}, and its largest weight has size {np.abs(w['l2']).max():.2f}."
        )

    return Explorer(
        controls={"alpha": log_slider("alpha (α)", 0.01, alphas[-1], alphas[0])},
        compute=compute,
        panels=PENALTIES,
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *(key(f"points to {n}", dot) for n, dot in zip(tumours.class_names, dots, strict=True)),
            key("exactly 0", _ZERO_KEY),
        ],
        height=330,
    )

"""Chapter 10: standard errors, outliers, collinearity, XOR, noise features and flat tails."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrcore import data
from lrcore.live import (
    Explorer,
    Panels,
    Pointer,
    choice,
    int_slider,
    log_slider,
    remembered,
    slider,
)
from lrcore.maths import Ending, Run, Scaler, optimum, sigmoid
from lrcore.maths.types import Matrix, Penalty, Vector
from lrcore.panels import plane
from lrcore.panels.palette import (
    BEST,
    GREEN,
    GREY,
    GUIDE,
    HELD_OUT,
    MODEL,
    NOW,
    PURPLE,
    RIVAL,
    class_keys,
    class_style,
    key,
    varied,
)

__all__ = [
    "repeated_studies",
    "dragged_outlier",
    "twin_features",
    "xor_underfit",
    "noise_features",
    "flat_tails",
]

_THIN = varied(MODEL, linewidth=0.9)
_MASSES = np.linspace(2.5, 6.5, 25)


def _joined(across: Any, up: Any) -> tuple[Vector, Vector]:
    """Many lines, one a row, as a single line with gaps: far quicker to draw."""
    rows = np.broadcast_arrays(across, up)
    across, up = (np.column_stack([part, np.full(len(part), np.nan)]).ravel() for part in rows)
    return across, up


def _accuracy(theta: Vector, features: Matrix, y: NDArray) -> float:
    return float(np.mean((theta[0] + features @ theta[1:] >= 0) == y))


def _weighed_penguins() -> tuple[Vector, NDArray, Vector]:
    """Each bird's mass in kilograms, its label, and the θ that fits them."""
    birds = data.penguins("body_mass_g")
    return birds.X[:, 0] / 1000, birds.y, optimum(birds.X / 1000, birds.y).theta


def _setup_mass_curves(axes: Any, title: str) -> None:
    axes.set(xlim=(2.5, 6.5), ylim=(0, 1), xticks=[3, 4, 5, 6], yticks=[0, 0.5, 1])
    axes.set(xlabel="body mass (kg)", ylabel="p (male)", title=title)


@dataclass(frozen=True)
class Studies:
    level: float
    birds: int
    thetas: Matrix
    reach: Vector  # half the width of each study's interval for the weight
    caught: NDArray  # whether that interval holds the true weight


def repeated_studies() -> Explorer:
    """A hundred studies of a world whose true weight is known, each with its own interval."""
    mass, _, truth = _weighed_penguins()
    count, shown = 100, 12
    true_style = varied(HELD_OUT, zorder=4)
    hit, miss = varied(MODEL, color=GREY, linewidth=1.3), varied(MODEL, color=PURPLE, linewidth=2.8)

    @remembered
    def study(birds: int) -> tuple[Matrix, Vector]:
        rng, thetas, errors = np.random.default_rng(0), [], []
        for _ in range(count):
            x = rng.choice(mass, birds)
            run = optimum(x[:, None], rng.random(birds) < sigmoid(truth[0] + truth[1] * x))
            assert run.standard_errors is not None  # the sexes overlap in every one of these
            thetas.append(run.theta)
            errors.append(run.standard_errors[1])
        return np.array(thetas), np.array(errors)

    def compute(level: float, birds: int) -> Studies:
        thetas, errors = study(birds)
        reach = NormalDist().inv_cdf(0.5 + level / 200) * errors
        return Studies(level, birds, thetas, reach, np.abs(thetas[:, 1] - truth[1]) <= reach)

    def setup(panels: Panels) -> None:
        _setup_mass_curves(panels["curves"], f"The first {shown} fits")
        panels["intervals"].set(xlim=(-1, count + 2), ylim=(-0.3, 3.1), yticks=[0, 1, 2, 3])
        panels["intervals"].set(xlabel="study", ylabel="weight on mass", title="The intervals")

    def draw(panels: Panels, state: Studies) -> None:
        b, w = state.thetas.T
        curves = sigmoid(b[:shown, None] + w[:shown, None] * _MASSES)
        panels["curves"].plot(*_joined(_MASSES, curves), **varied(_THIN, color=GREY))
        panels["curves"].plot(_MASSES, sigmoid(truth[0] + truth[1] * _MASSES), **true_style)
        places, ends = np.arange(1, count + 1), w[:, None] + np.outer(state.reach, [-1, 1])
        for rows, style in ((state.caught, hit), (~state.caught, miss)):
            panels["intervals"].plot(*_joined(places[rows, None], ends[rows]), **style)
        panels["intervals"].plot([-1, count + 2], [truth[1]] * 2, **true_style)

    def describe(state: Studies) -> str:
        return (
            f"{count} studies of {state.birds:,} birds each. {state.caught.sum()} of their "
            f"{state.level:g}% intervals catch the true weight, {truth[1]:.2f}. "
            f"On average an interval reaches {state.reach.mean():.2f} to either side."
        )

    return Explorer(
        controls={
            "level": slider("level (%)", 95, 50, 99.5, 0.5),
            "birds": choice("birds a study", {"83": 83, "333": 333, "1,332": 1332}, 333),
        },
        compute=compute,
        panels=("curves", "intervals"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[key("the truth", true_style), key("a study", hit), key("a miss", miss)],
    )


@dataclass(frozen=True)
class Outlier:
    x: Vector  # the extra sample comes last
    noise: float
    theta: Vector
    without: Vector  # θ for the same noise, without the extra sample


def dragged_outlier() -> Explorer:
    """Forty samples with a little noise, and one more of class 0 that can go anywhere."""
    rng, far = np.random.default_rng(1), 12
    y = np.r_[np.arange(40) % 2, 0]
    exact, wobble = rng.normal(2 * y[:-1] - 1, 0.7), rng.standard_normal(40)
    clean = optimum(exact[:, None], y[:-1]).theta
    grid = np.linspace(-far - 1, far + 1, 261)

    @remembered
    def without_it(noise: float) -> Vector:
        return optimum((exact + noise * wobble)[:, None], y[:-1]).theta

    def compute(position: float, noise: float) -> Outlier:
        x = np.r_[exact + noise * wobble, position]
        return Outlier(x, noise, optimum(x[:, None], y).theta, without_it(noise))

    def setup(panels: Panels) -> None:
        panels["fit"].set(xlim=(-far - 1, far + 1), ylim=(-0.08, 1.08), yticks=[0, 0.5, 1])
        panels["fit"].set(xlabel="x", ylabel="p", title="The fit (drag the gold sample)")
        panels["pull"].set(xlim=(-far - 1, far + 1), ylim=(-2, far + 1), yticks=[0, 4, 8, 12])
        panels["pull"].set(xlabel="x", ylabel="(p − y) x", title="Each sample's pull on w")
        panels["pull"].axhline(0, **GUIDE)

    def draw(panels: Panels, state: Outlier) -> None:
        for (b, w), style in ((state.without, RIVAL), (state.theta, MODEL)):
            panels["fit"].plot(grid, sigmoid(b + w * grid), **style)
        pulls = (sigmoid(state.theta[0] + state.theta[1] * state.x) - y) * state.x
        for name, heights in (("fit", y), ("pull", pulls)):
            plane.samples(panels[name], np.column_stack([state.x, heights])[:-1], y[:-1])
            panels[name].plot(state.x[-1], heights[-1], **NOW)

    def describe(state: Outlier) -> str:
        noise = f"Noise of {state.noise:.3g} on all 40 samples makes it {state.without[1]:.1f}. "
        return (
            f"The clean data gives w = {clean[1]:.1f}. {noise if state.noise else ''}"
            f"One more sample of class 0, at x = {state.x[-1]:z.1f}, "
            f"gives w = {state.theta[1]:z.1f}."
        )

    def drag(pointer: Pointer) -> None:
        explorer.set(position=round(pointer.x, 1))

    explorer = Explorer(
        controls={
            "position": slider("position", 10, -far, far, 0.1),
            "noise": slider("noise", 0, 0, 0.2, 0.002),
        },
        compute=compute,
        panels=("fit", "pull"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *class_keys(("class 0", "class 1")),
            key("extra sample (class 0)", NOW),
            key("fit with it", MODEL),
            key("without it", RIVAL),
        ],
        presets={
            "small noise": {"position": -1, "noise": 0.1},
            "far and right": {"position": -10},
            "far and wrong": {"position": 10},
        },
        on_pointer=drag,
    )
    return explorer


def twin_features() -> Explorer:
    """Body mass from two scales that nearly agree, with new weighing errors for each fit."""
    mass, y, alone = _weighed_penguins()
    errors = np.random.default_rng(0).standard_normal((6, len(y)))
    fit_style, far = varied(NOW, ms=7), 16

    def compute(error: float, alpha: float) -> tuple[float, float, Matrix]:
        tables = (np.column_stack([mass, mass + error / 1000 * row]) for row in errors)
        start = np.r_[alone[0], alone[1] / 2, alone[1] / 2]
        return error, alpha, np.array([optimum(t, y, alpha, start=start).theta for t in tables])

    def setup(panels: Panels) -> None:
        ends = np.array([-far, far])
        panels["weights"].set(xlim=ends, ylim=ends, xticks=[-10, 0, 10], yticks=[-10, 0, 10])
        panels["weights"].set(xlabel="w₁ (first scale)", ylabel="w₂ (second scale)")
        panels["weights"].set_title(f"The weights of {len(errors)} fits")
        panels["weights"].plot(ends, alone[1] - ends, **GUIDE)
        _setup_mass_curves(panels["curves"], f"Their {len(errors)} curves, overlaid")

    def draw(panels: Panels, state: tuple[float, float, Matrix]) -> None:
        b, w1, w2 = state[2].T
        panels["weights"].plot(w1, w2, **fit_style)
        curves = sigmoid(b[:, None] + np.outer(w1 + w2, _MASSES))
        panels["curves"].plot(*_joined(_MASSES, curves), **_THIN)

    def describe(state: tuple[float, float, Matrix]) -> str:
        error, alpha, thetas = state
        b, w1, w2 = thetas.T
        p = sigmoid(b + 5 * (w1 + w2))
        return (
            f"The scales differ by about {error:.0f} g, and α = {alpha:g}. Across the fits, w₁ "
            f"runs from {w1.min():z.2f} to {w1.max():z.2f}, and w₁ + w₂ from {min(w1 + w2):.2f} "
            f"to {max(w1 + w2):.2f}. A bird of 5 kg on both scales gets p from {p.min():.3f} "
            f"to {p.max():.3f}."
        )

    return Explorer(
        controls={
            "error": log_slider("error (g)", 20, 10, 1000),
            "alpha": choice("penalty", {"none": 0.0, "L2, α = 0.001": 0.001}),
        },
        compute=compute,
        panels=("weights", "curves"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            key("a fit", fit_style),
            key(f"w₁ + w₂ = {alone[1]:.2f}", GUIDE),
            key("a fit's curve", _THIN),
        ],
    )


def xor_underfit() -> Explorer:
    """More samples do not help a straight line on XOR. One more feature does."""
    sizes = range(20, 421, 4)
    pool, fresh = data.xor(sizes[-1]), data.xor(2000, seed=1)
    grid: dict[str, Matrix] = {}

    def columns(points: Matrix, product: bool) -> Matrix:
        return np.column_stack([points, points.prod(axis=1)]) if product else points

    def fit(n: int, product: bool) -> tuple[Vector, float, float]:
        features, y = columns(pool.X[:n], product), pool.y[:n]
        theta = optimum(features, y, alpha=0.001).theta  # a few samples may be separable
        held_out = _accuracy(theta, columns(fresh.X, product), fresh.y)
        return theta, _accuracy(theta, features, y), held_out

    @remembered
    def learning_curve(product: bool) -> list[tuple[Vector, float, float]]:
        return [fit(n, product) for n in sizes]

    def compute(n: int, product: bool) -> tuple[int, bool, Vector, float, float]:
        return n, product, *fit(n, product)

    def setup(panels: Panels) -> None:
        plane.setup(panels["data"], pool.X, pool.feature_names)
        panels["data"].set_title("The boundary")
        grid["points"] = plane.grid(panels["data"])
        panels["score"].set(xlim=(0, 440), ylim=(0.2, 1.04), yticks=[0.25, 0.5, 0.75, 1])
        panels["score"].set(xlabel="training samples", ylabel="accuracy", title="The accuracy")
        panels["score"].axhline(0.5, **GUIDE)

    def draw(panels: Panels, state: tuple[int, bool, Vector, float, float]) -> None:
        n, product, theta, _, held_out = state
        if product:
            scores = theta[0] + columns(grid["points"], product) @ theta[1:]
            plane.shade_curved(panels["data"], scores)
            plane.boundary_curved(panels["data"], scores)
        else:
            plane.shade(panels["data"], theta)
            plane.boundary(panels["data"], theta)
        plane.samples(panels["data"], pool.X[:n], pool.y[:n])
        panels["score"].plot(sizes, [row[2] for row in learning_curve(product)], **HELD_OUT)
        panels["score"].plot(n, held_out, **NOW)

    def describe(state: tuple[int, bool, Vector, float, float]) -> str:
        n, product, _, training, held_out = state
        why = (
            "The product x₁·x₂ is negative in the corners of class 1, so one weight finds them."
            if product
            else "No straight line can put opposite corners together, however many samples it sees."
        )
        return f"{n} samples: {training:.0%} right in training, {held_out:.0%} on new ones. {why}"

    return Explorer(
        controls={
            "n": int_slider("samples", 200, sizes[0], sizes[-1], sizes.step),
            "product": choice("features", {"x₁, x₂": False, "add x₁·x₂": True}),
        },
        compute=compute,
        panels=("data", "score"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            *class_keys(pool.class_names),
            key("boundary", MODEL),
            key("on new samples", HELD_OUT),
            key("guessing", GUIDE),
        ],
    )


@dataclass(frozen=True)
class Crowded:
    count: int
    run: Run
    training: float
    held_out: float


def noise_features() -> Explorer:
    """Sixty penguins, their two real features, and ever more columns of random numbers."""
    birds, rng, rows, counts = data.penguins(), np.random.default_rng(0), 60, range(0, 201, 4)
    table = np.column_stack([birds.X, rng.standard_normal((len(birds.y), counts[-1]))])
    train, test = np.split(rng.permutation(len(birds.y)), [rows])
    table = Scaler.fit(table[train]).transform(table)
    settings: dict[str, tuple[float, Penalty]] = {
        "none": (0.0, "l2"),
        "L2": (0.1, "l2"),
        "L1": (0.1, "l1"),
    }
    real, noise = varied(MODEL, color=GREEN, linewidth=1.4), varied(MODEL, color=GREY, linewidth=1)
    real_tip = varied(BEST, ms=11)

    def fit(count: int, penalty: str) -> Crowded:
        features = table[:, : 2 + count]
        run = optimum(features[train], birds.y[train], *settings[penalty])
        scores = (_accuracy(run.theta, features[part], birds.y[part]) for part in (train, test))
        return Crowded(count, run, *scores)

    @remembered
    def every_fit(penalty: str) -> list[Crowded]:
        return [fit(count, penalty) for count in counts]

    def compute(count: int, penalty: str) -> tuple[Crowded, list[Crowded]]:
        return fit(count, penalty), every_fit(penalty)

    def setup(panels: Panels) -> None:
        panels["score"].set(xlim=(-6, 206), ylim=(0.45, 1.03), yticks=[0.5, 0.75, 1])
        panels["score"].set(xlabel="noise features", ylabel="accuracy", title="The accuracy")
        panels["score"].axvline(rows - 2, **GUIDE)
        panels["weights"].set(xlim=(-6, 208), ylim=(-1.1, 1.1), yticks=[-1, 0, 1])
        panels["weights"].set(xlabel="feature", ylabel="weight ÷ the largest", title="The weights")

    def draw(panels: Panels, state: tuple[Crowded, list[Crowded]]) -> None:
        now, fits = state
        panels["score"].plot(counts, [each.training for each in fits], **MODEL)
        panels["score"].plot(counts, [each.held_out for each in fits], **HELD_OUT)
        panels["score"].plot([now.count] * 2, [now.training, now.held_out], **NOW)
        w = now.run.theta[1:] / np.abs(now.run.theta[1:]).max()
        places, stems = np.arange(1, len(w) + 1)[:, None], np.outer(w, [0, 1])
        panels["weights"].plot([0, len(w)], [0, 0], **noise)
        panels["weights"].plot(*_joined(places[2:], stems[2:]), **noise)
        panels["weights"].plot(*_joined(places[:2], stems[:2]), **real)
        panels["weights"].plot(places[:2, 0], w[:2], **real_tip)

    def describe(state: tuple[Crowded, list[Crowded]]) -> str:
        now = state[0]
        words = (
            f"{rows} birds, 2 real features and {now.count} of noise: {now.training:.0%} right in "
            f"training, {now.held_out:.0%} on the other {len(test)} birds."
        )
        if now.count:
            words += f" The model uses {np.count_nonzero(now.run.theta[3:])} of the noise features."
        if now.run.ending is Ending.NO_FINITE_OPTIMUM:
            words += " The training birds are separable, so J has no minimum."
        return words

    return Explorer(
        controls={
            "count": int_slider("noise features", 100, counts[0], counts[-1], counts.step),
            "penalty": choice("penalty", list(settings)),
        },
        compute=compute,
        panels=("score", "weights"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            key("training", MODEL),
            key("new birds", HELD_OUT),
            key("as many features as birds", GUIDE),
            key("real feature", real_tip),
            key("noise", noise),
        ],
    )


def flat_tails() -> Explorer:
    """Two samples whose scores differ by 1, seen as probabilities and as odds."""
    grid, marks = np.linspace(-8, 8, 161), [varied(class_style(y), ms=9 + y) for y in (0, 1)]
    views: dict[str, Callable[[Vector], Vector]] = {"p": sigmoid, "odds": np.exp}

    def setup(panels: Panels) -> None:
        panels["p"].set(ylim=(-0.06, 1.06), yticks=[0, 0.5, 1], ylabel="p")
        panels["odds"].set(yscale="log", ylim=(2e-4, 5e3), ylabel="p / (1 − p)")
        panels["odds"].set_yticks([0.001, 0.1, 10, 1000], ["0.001", "0.1", "10", "1,000"])
        panels["odds"].minorticks_off()
        for name, title in (("p", "The probability"), ("odds", "The odds, on a log scale")):
            panels[name].set(xlim=(-8, 8), xticks=[-8, -4, 0, 4, 8], xlabel="score z", title=title)
            panels[name].plot(grid, views[name](grid), **varied(MODEL, linewidth=1.4))

    def draw(panels: Panels, z: float) -> None:
        for name, view in views.items():
            panels[name].plot([-8, 8], view(np.full(2, z + 0.5)), **varied(RIVAL, linewidth=1.4))
            for score, mark in zip(np.array([z, z + 1]), marks, strict=True):
                panels[name].plot(score, view(score), **mark)

    def describe(z: float) -> str:
        low, middle, high = sigmoid(z + np.array([0, 0.5, 1]))
        ratio = high / (1 - high) / (low / (1 - low))
        return (
            f"From z = {z:z.1f} to {z + 1:z.1f}, p rises by {high - low:.4f}, from {low:.4f} to "
            f"{high:.4f}, and the odds are multiplied by {ratio:.2f}. "
            f"A threshold of {middle:.4f} tells the two samples apart."
        )

    def drag(pointer: Pointer) -> None:
        explorer.set(z=round(pointer.x - 0.5, 1))

    explorer = Explorer(
        controls={"z": slider("score z", 4, -7.5, 6.5, 0.1)},
        compute=lambda z: z,
        panels=("p", "odds"),
        setup=setup,
        draw=draw,
        describe=describe,
        legend=[
            key("score z", marks[0]),
            key("score z + 1", marks[1]),
            key("a threshold between them", RIVAL),
        ],
        presets={"the middle": {"z": -0.5}, "the tail": {"z": 6.5}},
        on_pointer=drag,
    )
    return explorer

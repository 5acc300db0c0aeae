"""Three classes at once."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
lazy from sklearn.datasets import load_iris

from lrcore.chapters.ch11_scikit_learn.figures.fitting import fitted
from lrcore.live import Explorer, Panels, log_slider
from lrcore.maths import logit, softmax
from lrcore.maths.types import Matrix, Vector
from lrcore.panels import plane
from lrcore.panels.frames import titled
from lrcore.panels.palette import MODEL, THREE_COLOURS, THREE_STYLES, key, paled

DEPTHS = {0.5: 0.12, 0.9: 0.3}  # of the colour, where a class's p is above this


def _borders(b: Vector, W: Matrix) -> Matrix:
    """One path along the three rays that leave the point where all three scores tie."""
    centre = np.linalg.solve(W[1:] - W[0], b[0] - b[1:])
    points = []
    for i, j, loser in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        along = (W[i] - W[j])[::-1] * [-1, 1]  # this way, scores i and j stay tied
        along *= np.sign(along @ (W[i] - W[loser])) / np.linalg.norm(along)
        points += [centre, centre + 20 * along, [np.nan, np.nan]]
    return np.array(points)


class Softmax:
    def __init__(self, features: Matrix, y: NDArray, alpha: float) -> None:
        self.features, self.y, self.alpha = features, y, alpha
        self.model = fitted(features, y, alpha=alpha, solver="newton-cholesky")[0]

    def probabilities(self, features: Matrix) -> Matrix:
        return softmax(features @ self.model.coef_.T + self.model.intercept_)

    def draw(self, panels: Panels) -> None:
        axes, model = panels["main"], self.model
        log_odds = logit(self.probabilities(plane.grid(axes)))
        for k, colour in enumerate(THREE_COLOURS):
            sure = [plane.region(log_odds[:, k], float(logit(p))) for p in DEPTHS]
            plane.tint(axes, sure, [paled(colour, depth) for depth in DEPTHS.values()])
            axes.plot(*self.features[self.y == k].T, **THREE_STYLES[k])
        axes.plot(*_borders(model.intercept_, model.coef_).T, **MODEL)

    def __str__(self) -> str:
        y, p = self.y, self.probabilities(self.features)
        return (
            f"With alpha={self.alpha:g}, {np.mean(p.argmax(axis=1) == y):.0%} of the {len(y)} "
            f"flowers are right, and the winning class has p = {p.max(axis=1).mean():.2f} on "
            "average. Each boundary is straight: it is where the two highest scores tie."
        )


def three_classes() -> Explorer:
    """The softmax model on all three irises, from their sepals."""
    iris = load_iris()
    sepals, names = iris.data[:, :2], ("sepal length (cm)", "sepal width (cm)")
    return Explorer(
        controls={"alpha": log_slider("alpha", 1, 0.01, 100)},
        compute=partial(Softmax, sepals, iris.target),
        panels={"main": titled("Pale: p > 0.5. Deep: p > 0.9", plane.setup, sepals, names)},
        legend=[
            key(str(name), THREE_STYLES[k] | {"ms": 7}) for k, name in enumerate(iris.target_names)
        ],
    )

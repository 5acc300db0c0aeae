"""Softmax on ten digits: each class's weights as a picture, and the confusion matrix."""

from functools import partial
from itertools import islice

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from numpy.typing import NDArray
lazy from sklearn.datasets import load_digits

from lrcore.live import Explorer, Panels, int_slider
from lrcore.maths import add_intercept, one_hot, softmax_steps, train_test_split
from lrcore.maths.types import Matrix
from lrcore.panels.frames import Scale, chart, titled
from lrcore.panels.palette import CLASS_COLOURS, GREEN, INK, PURPLE, key, paled
from lrcore.panels.shapes import Shapes, Stamps, numeral
from lrcore.writing import written

STEPS, ETA, ALPHA = 150, 1.0, 0.001
SHADES = 6  # of each sign; a pixel of the palest is left white
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_ORIGINS = np.array([(9 * (digit % 5), 14 * (digit // 5)) for digit in range(10)])
_GRID = np.array([(x, y) for y, x in np.ndindex(8, 8)])
_PIXELS = (_ORIGINS[:, None] + _GRID).reshape(-1, 2)
_CELLS = np.array([(predicted, true) for true, predicted in np.ndindex(10, 10)])


class Reading:
    """Each digit's weights after so many steps, and how they read the held-back pictures."""

    def __init__(self, Thetas: list[Matrix], X: Matrix, y: NDArray, step: int) -> None:
        predicted = (X @ Thetas[step]).argmax(axis=1)
        self.step, self.total, self.weights = step, len(y), Thetas[step][1:].T
        self.counts = one_hot(y, 10).T @ one_hot(predicted, 10)

    def draw(self, panels: Panels) -> None:
        counts = self.counts
        depth = self.weights.ravel() / (np.abs(self.weights).max() or 1)
        _tiles(panels["weights"], _PIXELS, depth, CLASS_COLOURS)
        used = counts.ravel() > 0
        sign = np.where(np.eye(10), 1, -1)
        _tiles(
            panels["confusion"], _CELLS - 0.5, (0.35 * sign * (counts > 0)).ravel(), (PURPLE, GREEN)
        )
        numbers = [numeral(f"{count:.0f}") for count in counts.ravel()[used]]
        panels["confusion"].add_artist(
            Stamps(numbers, [to_rgb(INK)] * len(numbers), _CELLS[used], 9)
        )

    def __str__(self) -> str:
        counts, step, total = self.counts, self.step, self.total
        words = f"Step {step}: {counts.trace():.0f} of {total} held-back pictures are right. "
        if not step:
            return (
                words + "Every weight is 0, so all ten scores tie, and the first digit is chosen."
            )
        slips = counts * (1 - np.eye(10))
        true, predicted = divmod(int(slips.argmax()), 10)
        middle = self.weights[0].reshape(8, 8)[3:5, 3:5].mean()
        return words + (
            f"The largest count off the diagonal is {slips.max():.0f}, for {true} read as "
            f"{predicted}. The four middle weights of the digit 0 average {written(middle)}: "
            f"ink there counts {'against' if middle < 0 else 'for'} it."
        )


def _setup_pictures(axes: Axes, portraits: Matrix) -> None:
    """A box for each digit's weights, under its name and its mean picture."""
    axes.set(xlim=(-0.3, 44.3), ylim=(22.5, -6), xticks=[], yticks=[], frame_on=False)
    for name, (x, top) in enumerate(_ORIGINS):
        axes.text(x + 1.5, top - 1.5, str(name), ha="center")
        axes.plot(*((x, top) + 8 * _SQUARE[[0, 1, 2, 3, 0]]).T, color="#c4c8d0", lw=1.5)
    corners = (_ORIGINS[:, None] + (3.5, -4.4) + _GRID / 2).reshape(-1, 2)
    _tiles(axes, corners, portraits.ravel(), (INK, INK), side=0.5)


def ten_digits() -> Explorer:
    """Descent on 8 × 8 pictures of handwritten digits, judged on a fifth that is held back."""
    pixels, digit = load_digits(return_X_y=True)
    X, X_held, y, y_held = train_test_split(add_intercept(pixels / 16), digit)
    steps = softmax_steps(np.zeros((65, 10)), X, one_hot(y), ETA, ALPHA)
    portraits = np.array([X[y == name, 1:].mean(axis=0) for name in range(10)])
    predicted = Scale("predicted digit", (-0.5, 9.5), range(10))
    true = Scale("true digit", (9.5, -0.5), range(10))
    swatches = [{"marker": "s", "ms": 9, "color": colour, "ls": ""} for colour in CLASS_COLOURS]
    return Explorer(
        controls={"step": int_slider("step", 0, 0, STEPS)},
        compute=partial(Reading, list(islice(steps, STEPS + 1)), X_held, y_held),
        panels={
            "weights": titled("Each digit's mean and weights", _setup_pictures, portraits),
            "confusion": chart("Held-back pictures", predicted, true),
        },
        legend=[key("ink here raises the score", swatches[1]), key("lowers it", swatches[0])],
        play="step",
        presets={"trained": {"step": STEPS}},
        left_margins={"weights": 8},
        height=310,
    )


def _tiles(
    axes: Axes, corners: Matrix, depth: Matrix, colours: tuple[str, str], side: float = 1
) -> None:
    """Squares, tinted by a `depth` from −1 to 1. Those of one shade make one shape."""
    shade = np.round(SHADES * depth)
    levels = np.unique(shade[shade != 0])
    squares = [
        Path.make_compound_path_from_polys(corners[shade == k, None] + side * _SQUARE)
        for k in levels
    ]
    tints = [paled(colours[int(k > 0)], abs(k) / SHADES) for k in levels]
    axes.add_artist(Shapes(squares, tints, smooth=False))

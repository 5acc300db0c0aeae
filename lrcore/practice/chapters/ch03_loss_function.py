"""Practice for chapter 03: the loss of a whole data set."""

from functools import partial

import numpy as np

from lrcore.maths import sigmoid
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Exercise, Mistake, Question, cases


def loss(theta: Vector, X: Matrix, y: Vector) -> float:
    """J(θ): the mean over the samples of log(1 + eᶻ) − yz."""
    z = X @ theta
    costs = np.logaddexp(0, z) - y * z  # logaddexp(0, z) is log(e⁰ + eᶻ), with no overflow
    return costs.mean()


def _textbook(p: Vector, y: Vector, nudge: float = 0.0) -> float:
    return -(y * np.log(p + nudge) + (1 - y) * np.log(1 - p + nudge)).mean()


def _by_cases(p: Vector, y: Vector) -> float:
    return -np.log(np.where(y == 1, p, 1 - p)).mean()


def _clipped(theta: Vector, X: Matrix, y: Vector, tiny: float) -> float:
    return _textbook(np.clip(sigmoid(X @ theta), tiny, 1 - tiny), y)


def _nudged(theta: Vector, X: Matrix, y: Vector, tiny: float) -> float:
    return _textbook(sigmoid(X @ theta), y, nudge=tiny)


_TINY = [2.0**-52, *(10.0**-power for power in range(5, 17))]

EXERCISES = [
    Exercise(
        name="loss",
        task="Return J(θ), the mean log loss, as one number that stays right however confident "
        "the model is. X already has its column of ones.",
        answer=loss,
        cases=cases.models(),
        edge_cases=cases.confident_models(),
        hints=[
            "Start with the scores, one for each sample: `z = X @ theta`.",
            "One sample costs log(1 + eᶻ) − yz. Written in z, it never takes the logarithm of 0.",
            "`np.logaddexp(0, z)` is log(1 + eᶻ) without overflow. Subtract `y * z`, then average.",
        ],
        mistakes=[
            Mistake(
                "The sign is flipped: that is the mean log-likelihood, which is never positive "
                "and which we want to be high. The loss is its negative.",
                lambda theta, X, y: -loss(theta, X, y),
            ),
            Mistake(
                "That is the sum of the costs, n times too large. J is their mean, so that it "
                "does not grow just because there are more samples.",
                lambda theta, X, y: len(y) * loss(theta, X, y),
            ),
            Mistake(
                "That is the log-likelihood. Two steps remain: change its sign, and divide by n.",
                lambda theta, X, y: -len(y) * loss(theta, X, y),
            ),
            Mistake(
                "You divide by the number of parameters. The mean is over the samples: n is "
                "`len(y)`, the number of rows of X.",
                lambda theta, X, y: loss(theta, X, y) * len(y) / len(theta),
            ),
            Mistake(
                "That is half of J. The ½ belongs to squared error; log loss has none.",
                lambda theta, X, y: loss(theta, X, y) / 2,
            ),
            Mistake(
                "These are the samples' separate costs. J is one number: their mean.",
                lambda theta, X, y: np.logaddexp(0, X @ theta) - y * (X @ theta),
            ),
            Mistake(
                "A column of shape (n, 1) has met a vector of shape (n,), and numpy broadcast "
                "them to an n × n table that pairs every label with every score. Keep both flat.",
                lambda theta, X, y: loss(theta, X, y[:, None]),
                lambda theta, X, y: loss(theta, X, y[:, None]) * len(y),
            ),
            Mistake(
                "Only the samples with y = 1 are charged. One with y = 0 costs −log(1 − p).",
                lambda theta, X, y: -np.mean(y * np.log(sigmoid(X @ theta))),
            ),
            Mistake(
                "The two cases are swapped. y = 1 goes with −log p, and y = 0 with −log(1 − p).",
                lambda theta, X, y: loss(theta, X, 1 - y),
            ),
            Mistake(
                "Your logarithm has the wrong base. J uses the natural logarithm, `np.log`.",
                lambda theta, X, y: loss(theta, X, y) / np.log(2),
                lambda theta, X, y: loss(theta, X, y) / np.log(10),
            ),
            Mistake(
                "That is squared error, the loss of linear regression. Log loss charges −log of "
                "the probability that the model gave to the true label.",
                lambda theta, X, y: np.mean((sigmoid(X @ theta) - y) ** 2),
                lambda theta, X, y: np.mean((sigmoid(X @ theta) - y) ** 2) / 2,
            ),
            Mistake(
                "Right on paper, but it gives NaN or ∞ on a confident prediction. From z = 37 on, "
                "p rounds to exactly 1, so log(1 − p) is −∞, and 0 × ∞ is NaN. Work from the "
                "score: a sample costs `np.logaddexp(0, z) - y * z`.",
                lambda theta, X, y: _textbook(sigmoid(X @ theta), y),
                lambda theta, X, y: _by_cases(sigmoid(X @ theta), y),
            ),
            Mistake(
                "Keeping p away from 0 and 1 avoids NaN, but it caps the cost, so J goes flat "
                "just where the model is most wrong. Work from the score, and no guard is needed: "
                "`np.logaddexp(0, z) - y * z`.",
                *(partial(guard, tiny=tiny) for guard in (_clipped, _nudged) for tiny in _TINY),
            ),
            Mistake(
                "Nearly there: the formula is right, but the exponential overflows to ∞ beyond "
                "709, and unscaled features reach such scores easily. `np.logaddexp(0, z)` gives "
                "log(1 + eᶻ) without ever forming eᶻ.",
                lambda theta, X, y: np.mean(np.log1p(np.exp(X @ theta)) - y * (X @ theta)),
                lambda theta, X, y: np.mean(np.log1p(np.exp((1 - 2 * y) * (X @ theta)))),
            ),
        ],
    ),
]

QUESTIONS: list[Question] = []

"""Practice for chapter 04: the gradient of the loss."""

import numpy as np

from lrcore.maths import sigmoid
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Exercise, Mistake, Question, cases


def gradient(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """∇J = Xᵀ(p − y) / n: each sample pulls in proportion to its error."""
    p = sigmoid(X @ theta)
    return X.T @ (p - y) / len(y)


def _with_sigmoid_slope(theta: Vector, X: Matrix, y: Vector) -> Vector:
    p = sigmoid(X @ theta)
    return X.T @ ((p - y) * p * (1 - p)) / len(y)


def _uncancelled(theta: Vector, X: Matrix, y: Vector) -> Vector:
    p = sigmoid(X @ theta)
    return X.T @ (((1 - y) / (1 - p) - y / p) * p * (1 - p)) / len(y)


def _with_overflowing_sigmoid(theta: Vector, X: Matrix, y: Vector) -> Vector:
    odds = np.exp(X @ theta)
    return X.T @ (odds / (1 + odds) - y) / len(y)


EXERCISES = [
    Exercise(
        name="gradient",
        task="Return ∇J(θ), with one entry for each entry of θ. X already has its column of ones.",
        answer=gradient,
        cases=cases.models(),
        edge_cases=cases.confident_models(),
        hints=[
            "Start with each sample's error, p − y, where `p = sigmoid(X @ theta)`.",
            "Entry j of the gradient is the mean, over the samples, of the error times column j.",
            "`X.T @ errors` makes all those sums at once. Then divide by the number of samples.",
        ],
        mistakes=[
            Mistake(
                "The sign is flipped: the error is p − y, not y − p. The gradient points uphill, "
                "and descent subtracts it; with yours, every step would climb.",
                lambda theta, X, y: -gradient(theta, X, y),
            ),
            Mistake(
                "That is the sum of the pulls, n times too large. J is a mean, so its gradient "
                "is a mean too: divide by `len(y)`.",
                lambda theta, X, y: len(y) * gradient(theta, X, y),
            ),
            Mistake(
                "That is the gradient of the log-likelihood. For J, change its sign (the error "
                "is p − y) and divide by n.",
                lambda theta, X, y: -len(y) * gradient(theta, X, y),
            ),
            Mistake(
                "You divide by the number of parameters. The mean is over the samples: n is "
                "`len(y)`, the number of rows of X.",
                lambda theta, X, y: gradient(theta, X, y) * len(y) / len(theta),
            ),
            Mistake(
                "That is twice the gradient. The 2 comes from differentiating a square, and log "
                "loss has none.",
                lambda theta, X, y: 2 * gradient(theta, X, y),
            ),
            Mistake(
                "The sigmoid is missing, so this is linear regression's gradient. The error "
                "compares y with the probability σ(Xθ), not with the score Xθ.",
                lambda theta, X, y: X.T @ (X @ theta - y) / len(y),
            ),
            Mistake(
                "You use the predicted class where the probability belongs. Then a sample on the "
                "right side never pulls, however close to the boundary it is. Keep p as it is.",
                lambda theta, X, y: X.T @ ((X @ theta >= 0) - y) / len(y),
            ),
            Mistake(
                "There is an extra factor p(1 − p). The chain rule does bring in σ′ = p(1 − p), "
                "but the logarithm's derivative divides by the same thing, leaving just p − y.",
                _with_sigmoid_slope,
            ),
            Mistake(
                "A column of shape (n, 1) has met a vector of shape (n,), and numpy broadcast "
                "p − y to an n × n table. Keep both flat, so that there is one error a sample.",
                lambda theta, X, y: gradient(theta, X, y[:, None]),
                lambda theta, X, y: gradient(theta[:, None], X, y),
                lambda theta, X, y: gradient(theta, X, y[:, None]).mean(axis=1),
                lambda theta, X, y: gradient(theta[:, None], X, y).mean(axis=1),
            ),
            Mistake(
                "The numbers are right, but they stand in a column. `theta - eta * gradient` "
                "would then broadcast to a square table. Return a flat vector, shaped like θ.",
                lambda theta, X, y: gradient(theta, X, y)[:, None],
            ),
            Mistake(
                "The intercept's entry is missing. It needs no special care: the column of ones "
                "in X gives it the mean error.",
                lambda theta, X, y: gradient(theta, X, y)[1:],
            ),
            Mistake(
                "The entries have been merged into one number. The gradient has a slope for each "
                "parameter, so add up over the samples only, as `X.T @ errors` does.",
                lambda theta, X, y: gradient(theta, X, y).sum(),
                lambda theta, X, y: gradient(theta, X, y).mean(),
            ),
            Mistake(
                "X needs transposing. Each entry of the gradient pairs one column of X with the "
                "n errors, and `X.T` turns those columns into rows.",
                lambda theta, X, y: X @ (sigmoid(X @ theta) - y) / len(y),
                lambda theta, X, y: X.dot(sigmoid(X @ theta) - y) / len(y),
            ),
            Mistake(
                "Right on paper, but on a confident prediction p rounds to exactly 1 and you "
                "divide by 1 − p = 0, which ends in NaN. Cancel p(1 − p) first: p − y is left.",
                _uncancelled,
            ),
            Mistake(
                "The gradient is right, but your sigmoid gives ∞/∞ = NaN on a large score. "
                "Write it as 1 / (1 + e⁻ᶻ).",
                _with_overflowing_sigmoid,
            ),
        ],
    ),
]

QUESTIONS: list[Question] = []

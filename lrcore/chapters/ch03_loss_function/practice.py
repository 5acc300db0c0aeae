"""Practice for chapter 03: the loss of a whole data set."""

from collections.abc import Callable

import numpy as np

from lrcore.maths import sample_cost, sigmoid
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip, cases
from lrcore.practice.guards import GUARDED_COSTS


def log_likelihood(p: Vector, y: Vector) -> float:
    """The sum of the logarithms of the probabilities given to the true labels."""
    return np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


def _likelihood(p: Vector, y: Vector) -> float:
    return np.prod(p**y * (1 - p) ** (1 - y))


def curvature(theta: Vector, X: Matrix, s: Vector) -> float:
    """The mean of p(1 − p) times the square of the rate at which each score changes."""
    p, v = sigmoid(X @ theta), X @ s
    return np.mean(p * (1 - p) * v**2)


def _curvature_without_the_square(theta: Vector, X: Matrix, s: Vector) -> float:
    p, v = sigmoid(X @ theta), X @ s
    return np.mean(p * (1 - p) * v)


def _mean_weighted(theta: Vector, X: Matrix, values: Vector) -> float:
    p = sigmoid(X @ theta)
    return np.mean(p * (1 - p) * values)


def loss(theta: Vector, X: Matrix, y: Vector) -> float:
    """J(θ): the mean over the samples of log(1 + eᶻ) − yz."""
    z = X @ theta
    costs = np.logaddexp(0, z) - y * z  # logaddexp(0, z) is log(e⁰ + eᶻ), with no overflow
    return costs.mean()


def _through_p(cost: Callable[[Vector, Vector], Vector]) -> Callable[..., float]:
    """The mean of a cost that is worked out from p and y."""
    return lambda theta, X, y: float(np.mean(cost(sigmoid(X @ theta), y)))


EXERCISES = [
    Exercise(
        name="log-likelihood",
        title="The log-likelihood",
        called="my_log_likelihood",
        task="`p` holds each sample's probability of class 1, strictly between 0 and 1, and `y` "
        "its label. Return the log-likelihood. It must work for thousands of samples.",
        answer=log_likelihood,
        cases=[(p, y) for y, p in cases.scored_labels(ties=False)],
        edge_cases=[(np.tile([0.3, 0.6], 1500), np.tile([1, 0], 1500))],
        hints=[
            "The true label's probability is p where y is 1, and 1 − p where y is 0.",
            "Take each sample's logarithm first, y log p + (1 − y) log(1 − p), and then add up.",
        ],
        mistakes=[
            Mistake(
                "That is the likelihood itself. Take the logarithm of each factor, and add.",
                _likelihood,
            ),
            Mistake(
                "The sign is flipped. A probability's logarithm is never positive; the minus "
                "sign comes later, when we turn this into a loss.",
                lambda p, y: -log_likelihood(p, y),
            ),
            Mistake(
                "You divide by n, as J does. The logarithm of a product is a plain sum, with no "
                "mean and no minus sign.",
                lambda p, y: log_likelihood(p, y) / len(y),
                lambda p, y: -log_likelihood(p, y) / len(y),
            ),
            Mistake(
                "p is the probability of class 1, which is not always the true label. A sample "
                "with y = 0 adds log(1 − p).",
                lambda p, y: np.log(p).sum(),
                lambda p, y: y @ np.log(p),
            ),
            Mistake(
                "The two cases are swapped. y = 1 goes with log p, and y = 0 with log(1 − p).",
                lambda p, y: log_likelihood(p, 1 - y),
            ),
            Mistake(
                "You add up the probabilities. Take each one's logarithm first, and add those.",
                lambda p, y: np.sum(np.where(y == 1, p, 1 - p)),
                lambda p, y: np.log(np.sum(np.where(y == 1, p, 1 - p))),
            ),
            Mistake(
                "You multiply the logarithms. The logarithm of a product is their sum.",
                lambda p, y: np.prod(np.log(np.where(y == 1, p, 1 - p))),
            ),
            Mistake(
                "These are the samples' separate terms. Add them up, to get one number.",
                lambda p, y: y * np.log(p) + (1 - y) * np.log(1 - p),
            ),
            Mistake(
                "Right on paper, but with thousands of samples the product underflows to 0 "
                "before you take its logarithm. Take the logarithms first, and add them.",
                lambda p, y: np.log(_likelihood(p, y)),
            ),
        ],
    ),
    Exercise(
        name="loss",
        title="The loss",
        called="my_loss",
        task="Return J(θ) as one number. `X` has its column of ones. Your answer must stay right "
        "for scores as large as ±800.",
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
                _through_p(lambda p, y: -y * np.log(p)),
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
                _through_p(lambda p, y: (p - y) ** 2),
                _through_p(lambda p, y: (p - y) ** 2 / 2),
            ),
            Mistake(
                "Right on paper, but it gives NaN or ∞ on a confident prediction. From z = 37 on, "
                "p rounds to exactly 1, so log(1 − p) is −∞, and 0 × ∞ is NaN. Work from the "
                "score: a sample costs `np.logaddexp(0, z) - y * z`.",
                _through_p(lambda p, y: -y * np.log(p) - (1 - y) * np.log(1 - p)),
                _through_p(lambda p, y: -np.log(np.where(y == 1, p, 1 - p))),
            ),
            Mistake(
                "Keeping p away from 0 and 1 avoids NaN, but it caps the cost, so J goes flat "
                "just where the model is most wrong. Work from the score, and no guard is needed: "
                "`np.logaddexp(0, z) - y * z`.",
                *map(_through_p, GUARDED_COSTS),
            ),
            Mistake(
                "Nearly there: the formula is right, but the exponential overflows to ∞ beyond "
                "709, and unscaled features reach such scores easily. `np.logaddexp(0, z)` gives "
                "log(1 + eᶻ) without ever forming eᶻ.",
                lambda theta, X, y: np.mean(np.log1p(np.exp(X @ theta)) - y * (X @ theta)),
                lambda theta, X, y: np.mean(np.log1p(np.exp((1 - 2 * y) * (X @ theta)))),
            ),
            Mistake(
                "The term yz is wrong. Each sample's cost subtracts its own `y * z`: check the "
                "sign, and that you use `*` rather than `@`.",
                lambda theta, X, y: np.mean(np.logaddexp(0, X @ theta) + y * (X @ theta)),
                lambda theta, X, y: np.mean(np.logaddexp(0, X @ theta) - y @ (X @ theta)),
            ),
            Mistake(
                "`np.logaddexp` raises e to both arguments. For 1 + eᶻ pass 0, because e⁰ = 1.",
                lambda theta, X, y: np.mean(np.logaddexp(1, X @ theta) - y * (X @ theta)),
            ),
            Mistake(
                "The stable formula takes the score, not the probability. Leave out the sigmoid, "
                "and use `z = X @ theta` as it is.",
                _through_p(sample_cost),
            ),
        ],
    ),
    Exercise(
        name="curvature",
        title="Find the bug",
        called="my_curvature",
        task="This should give the curvature of J along the step `s`. But it sometimes returns a "
        "negative number, which we proved impossible. Mend it.",
        may_call=[sigmoid],
        answer=curvature,
        planted_bug=_curvature_without_the_square,
        cases=[(theta, X, -cases.numbers(len(theta), seed=7)) for theta, X, _ in cases.models()],
        hints=[
            "Walking along −s should give the same curvature as walking along s. Does it?",
            "Each derivative in r brings out one factor of v, and curvature takes two derivatives.",
        ],
        mistakes=[
            Mistake(
                "That hides the sign, but the size is still wrong. Differentiating twice brings "
                "out the rate v twice.",
                lambda theta, X, s: _mean_weighted(theta, X, np.abs(X @ s)),
                lambda theta, X, s: abs(_mean_weighted(theta, X, X @ s)),
            ),
            Mistake(
                "The square covers too much. Square each sample's v, and leave p(1 − p) as it is.",
                lambda theta, X, s: _mean_weighted(theta, X, X @ s) ** 2,
                lambda theta, X, s: np.mean(
                    (sigmoid(X @ theta) * sigmoid(-X @ theta) * (X @ s)) ** 2
                ),
            ),
            Mistake(
                "`v * 2` doubles v, and keeps its sign. The square is `v ** 2`.",
                lambda theta, X, s: _mean_weighted(theta, X, 2 * X @ s),
                id="doubled",
            ),
            Mistake(
                "That is n times too large. J is a mean, so its curvature is a mean too.",
                lambda theta, X, s: len(X) * curvature(theta, X, s),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="logarithm-and-peak",
        prompt="One w makes the likelihood highest. Where is the log-likelihood highest?",
        right=Choice(
            "At the very same w",
            "A larger number always has a larger logarithm, so the winner stays the winner.",
            id="same",
        ),
        wrong=[
            Choice(
                "At a slightly smaller w",
                "The logarithm does squash things, but it squashes the heights. It leaves w "
                "alone, and never changes which of two heights is greater.",
                id="smaller",
            ),
            Choice(
                "At the least likely w",
                "These logarithms are negative, but their order is not reversed: log 0.1 is "
                "above log 0.01. It takes a minus sign to turn a peak into a valley.",
                id="reversed",
            ),
        ],
        figure="likelihood",
        control="w",
        setting={"w": 1.85},
        shows="Both curves peak",
        try_it="Drag weight w to the top of the product's curve, and look at its logarithm.",
    ),
    Question(
        name="lowest-loss-and-mistakes",
        prompt="You find the θ with the lowest J. How many of the birds does it get wrong?",
        right=Choice(
            "More than some other θ gets wrong",
            "A count of mistakes cares only which side of ½ each p falls. J cares how far, so "
            "it will not rescue a near miss if the other birds would pay more for it.",
            id="more",
        ),
        wrong=[
            Choice(
                "The fewest that any θ can manage",
                "The two tend to fall together, but J also asks how sure the model was. One "
                "confident mistake can cost more than several hesitant ones.",
                id="fewest",
            ),
            Choice(
                "Not a single one of them",
                "Some females outweigh some males, so every θ gets a few birds wrong. The lowest "
                "J is a compromise, well above 0.",
                id="none",
            ),
        ],
        figure="fit_by_hand",
        control="w",
        setting={"b": 0.25, "w": 1.7},
        shows="2 of the 12 birds",
        try_it="Press “lowest J” and read the caption. Then press “a rival”, or set "
        "weight w and intercept b yourself.",
    ),
    Question(
        name="squared-error-convex",
        prompt="J is a bowl. What shape is the mean of (p − y)², as θ varies?",
        right=Choice(
            "A dip, with flat ground far out",
            "It climbs away from its low ground, but can never pass 1. To level off, it has to "
            "curve downwards.",
            id="not-convex",
        ),
        wrong=[
            Choice(
                "A bowl, ever steeper far out",
                "Each term is a bowl in p, but we move θ. The sigmoid in between flattens the "
                "bowl's sides.",
                id="bowl",
            ),
            Choice(
                "A bowl, but for one feature only",
                "The trouble is not the number of features. Even one bird's squared error is an "
                "S-shaped curve of its score, and its upper part curves downwards.",
                id="one-feature",
            ),
        ],
        figure="two_landscapes",
        control="w",
        setting={"b": 8, "w": -9},
        shows="not convex",
        try_it="Press “sure and wrong”, or lower “weight w”. Compare each walk with its chord.",
    ),
]

_Q = np.array([1 - 0.119, 0.182, 1 - 0.378, 0.5])
_J = -np.log(_Q).mean()
_BASELINE = -0.04 * np.log(0.04) - 0.96 * np.log(0.96)

PROBLEMS = [
    Problem(
        name="four-birds-loss",
        asks=("the likelihood", "J"),
        answer=(_Q.prod(), _J),
        slips=[
            Slip((None, 4 * _J), "That is the sum of the costs. J is their mean.", id="sum"),
            Slip((None, -_J), "J is minus the mean logarithm, and never negative.", id="sign"),
            Slip(
                (None, _J / np.log(10)),
                "That is the logarithm to base 10. Use the natural one: ln on a calculator.",
                id="base-10",
            ),
            Slip(
                (None, -np.log([0.119, 0.182, 0.378, 0.5]).mean()),
                "Birds 1 and 3 are female, so their true label has the probability 1 − p.",
                id="female-as-male",
            ),
        ],
    ),
    Problem(
        name="reading-a-log-likelihood",
        asks=("their J", "the constant's J"),
        answer=(132 / 400, _BASELINE),
        slips=[
            Slip((-132 / 400, None), "Flip the sign: J is never negative.", id="sign"),
            Slip((132, None), "That is the sum of the costs. J is their mean.", id="sum"),
            Slip(
                (None, np.log(2)),
                "That is the best constant's loss for equal classes. Here it says p = 0.04.",
                id="equal-classes",
            ),
            Slip(
                (None, -0.04 * np.log(0.04)),
                "That charges only the faulty parts. The other 96% each cost −log 0.96.",
                id="one-class",
            ),
        ],
    ),
]

"""Practice for chapter 11: scikit-learn."""

from typing import Any

import numpy as np

from lrcore.maths import optimum, sigmoid, standardise
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip, cases


def c_from_alpha(alpha: float, n: int, penalty: str) -> float:
    """scikit-learn sums the costs, and halves the L2 penalty but not the L1."""
    return 1 / (2 * n * alpha) if penalty == "l2" else 1 / (n * alpha)


def both_columns(intercept: Vector, coef: Matrix, features: Matrix) -> Matrix:
    """b is `intercept[0]` and w is `coef[0]`. Class 0's column comes first."""
    p = sigmoid(intercept[0] + features @ coef[0])
    return np.column_stack([1 - p, p])


def odds_ratios(features: Matrix, y: Vector) -> Vector:
    """Turn off the default penalty, which pulls every odds ratio towards 1."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(alpha=0).fit(features, y)
    return np.exp(model.coef_[0])


def _odds_ratios_with(features: Matrix, y: Vector, **settings: Any) -> Vector:
    from sklearn.linear_model import LogisticRegression

    return np.exp(LogisticRegression(**settings).fit(features, y).coef_[0])


def _with_the_default_penalty(features: Matrix, y: Vector) -> Vector:
    return _odds_ratios_with(features, y)


def softmax(z: Vector) -> Vector:
    """Subtracting the largest score changes no probability, and nothing can then overflow."""
    powers = np.exp(z - np.max(z))
    return powers / powers.sum()


def _overlapping(n: int, d: int) -> tuple[Matrix, Vector]:
    """Classes that overlap, in units small enough for any penalty to show."""
    y = cases.labels(n, seed=n)
    return (0.3 * (cases.numbers((n, d), seed=n + 1) + 0.6 * y[:, None])).round(2), y


_BUG_AS_SHOWN = """from sklearn.linear_model import LogisticRegression


def my_odds_ratios(features, y):
    model = LogisticRegression().fit(features, y)
    return np.exp(model.coef_[0])"""

EXERCISES = [
    Exercise(
        name="c-from-alpha",
        title="Translate",
        called="my_c",
        task="An older scikit-learn has only `C`. Return the `C` that matches our "
        "`alpha` on `n` training samples, with no class weights. `penalty` is "
        '`"l1"` or `"l2"`, and `alpha` is above 0.',
        answer=c_from_alpha,
        cases=[(0.1, 10, "l2"), (0.2, 10, "l1"), (0.01, 333, "l2"), (2.0, 50, "l1")],
        hints=[
            "Take two steps: from our α to scikit-learn's `alpha`, and from that to C.",
            "Its `alpha` is 2nα for L2, and nα for L1. C is 1 divided by that.",
        ],
        mistakes=[
            Mistake(
                "The n is missing. scikit-learn sums the costs where we take their mean.",
                lambda alpha, n, penalty: c_from_alpha(alpha, 1, penalty),
                lambda alpha, n, penalty: 1 / alpha,
                id="no-n",
            ),
            Mistake(
                "Only the L2 penalty is halved in scikit-learn, so the 2 belongs to L2 alone.",
                lambda alpha, n, penalty: 1 / (2 * n * alpha),
                lambda alpha, n, penalty: 1 / (n * alpha),
                lambda alpha, n, penalty: c_from_alpha(alpha, n, "l1" if penalty == "l2" else "l2"),
                id="half",
            ),
            Mistake(
                "Your C grows with α, but a stronger penalty needs a smaller C. Divide 1 by the "
                "whole product, in brackets.",
                lambda alpha, n, penalty: 1 / c_from_alpha(alpha, n, penalty),
                lambda alpha, n, penalty: 1 / 2 * n * alpha if penalty == "l2" else 1 / n * alpha,
                id="upside-down",
            ),
            Mistake(
                "The n is on the wrong side. More samples make the summed cost larger, so the "
                "same α needs a smaller C.",
                lambda alpha, n, penalty: n**2 * c_from_alpha(alpha, n, penalty),
                id="n-above",
            ),
        ],
    ),
    Exercise(
        name="both-columns",
        title="Be the library",
        called="my_predict_proba",
        task="`intercept` and `coef` are a fitted scikit-learn model's `intercept_` and `coef_`, "
        "with shapes (1,) and (1, d). Return what its `predict_proba(features)` would: a row for "
        "each sample, and a column for each class. You may call `sigmoid`.",
        answer=both_columns,
        may_call=[sigmoid],
        cases=[
            (np.array([-1.0]), np.array([[0.5]]), np.array([[-2.0], [1.0], [4.0]])),
            (np.array([0.7]), cases.numbers((1, 2), seed=1), cases.numbers((5, 2), seed=2)),
            (np.array([-0.4]), cases.numbers((1, 3), seed=3), cases.numbers((4, 3), seed=4)),
        ],
        hints=[
            "`features` has no column of ones. The scores are `intercept[0] + features @ coef[0]`.",
            "Class 0 has probability 1 − p. `np.column_stack([u, v])` makes u and v into columns.",
        ],
        mistakes=[
            Mistake(
                "That is only column 1, p. scikit-learn puts 1 − p before it, for class 0.",
                lambda intercept, coef, features: both_columns(intercept, coef, features)[:, 1],
                lambda intercept, coef, features: both_columns(intercept, coef, features)[:, 1:],
                id="only-p",
            ),
            Mistake(
                "The columns are swapped. Class 0 comes first, so they are 1 − p and then p.",
                lambda intercept, coef, features: both_columns(-intercept, -coef, features),
                id="swapped",
            ),
            Mistake(
                "You have a row for each class. Turn it round with `.T`, or use `np.column_stack`.",
                lambda intercept, coef, features: both_columns(intercept, coef, features).T,
                id="transposed",
            ),
            Mistake(
                "The intercept is missing. It is not in `coef`, so add it to every score.",
                lambda intercept, coef, features: both_columns(0 * intercept, coef, features),
                id="no-intercept",
            ),
        ],
    ),
    Exercise(
        name="scikit-odds-ratios",
        title="Find the bug",
        called="my_odds_ratios",
        task="This should return each feature's odds ratio, as chapter 10 would report it. Its "
        "answers are all too close to 1. Mend it, still using scikit-learn.",
        answer=odds_ratios,
        planted_bug=_with_the_default_penalty,
        starter=_BUG_AS_SHOWN,
        cases=[
            (np.repeat([[0.0], [1.0]], 3, axis=0), np.array([0, 0, 1, 0, 1, 1])),  # odds ½, then 2
            _overlapping(40, 2),
            _overlapping(60, 3),
        ],
        tolerance=0.02,  # solvers stop in slightly different places
        hints=[
            "An odds ratio near 1 is a weight near 0. What pulls weights towards 0?",
            "scikit-learn penalises by default. Which value of `alpha` means no penalty?",
        ],
        mistakes=[
            Mistake(
                "That is a stronger penalty, so the odds ratios are now even closer to 1. "
                "Go the other way, to `alpha=0`.",
                lambda features, y: _odds_ratios_with(features, y, alpha=10),
                lambda features, y: _odds_ratios_with(features, y, alpha=100),
                lambda features, y: _odds_ratios_with(features, y, alpha=1e6),
                id="smaller-c",
            ),
            Mistake(
                "No penalty is `alpha=0`. It is the older C that runs the other way, to `np.inf`.",
                lambda features, y: _odds_ratios_with(features, y, alpha=np.inf),
                lambda features, y: _odds_ratios_with(features, y, C=0),
                id="zero-c",
            ),
            Mistake(
                "That weakens the penalty, but some is left. `alpha=0` removes it.",
                lambda features, y: _odds_ratios_with(features, y, alpha=0.1),
                lambda features, y: _odds_ratios_with(features, y, alpha=0.01),
                id="finite-c",
            ),
            Mistake(
                "Those are the right weights. An odds ratio is e to the power of a weight.",
                lambda features, y: optimum(features, y).theta[1:],
                id="weights",
            ),
            Mistake(
                "The penalty has gone, but standardising gives the odds ratio for one standard "
                "deviation, not one unit. Fit the features as they are.",
                lambda features, y: odds_ratios(standardise(features), y),
                id="per-deviation",
            ),
            Mistake(
                "Standardising changes the unit of each odds ratio, and leaves the penalty on. "
                "Keep the features as they are, and change `alpha`.",
                lambda features, y: _odds_ratios_with(standardise(features), y),
                id="standardised",
            ),
        ],
    ),
    Exercise(
        name="softmax",
        title="Softmax",
        called="my_softmax",
        task="`z` holds one sample's K scores. Return its K probabilities, even when a score is "
        "as large as 1,000 and `np.exp(z)` overflows.",
        answer=softmax,
        cases=[(np.array([0.0, 1.0]),), (np.array([1.0, 2.0, -1.0]),), (cases.numbers(6),)],
        edge_cases=[
            (np.array([1000.0, 999.0, 0.0]),),
            (np.array([-1000.0, -1001.0]),),
            (np.array([1000.0, -1000.0, -1000.0]),),
        ],
        hints=[
            "Raise e to the power of each score, then divide by the total of those powers.",
            "Adding one number to every score changes nothing. Subtract `np.max(z)` first.",
        ],
        mistakes=[
            Mistake(
                "The formula is right, but e to the 1,000 overflows, and ∞ / ∞ is NaN. Only "
                "differences matter, so subtract the largest score from them all first.",
                lambda z: np.exp(z) / np.exp(z).sum(),
                id="overflow",
            ),
            Mistake(
                "Shifting the scores is right, but this shift still lets a power overflow, or all "
                "of them vanish. Subtract the largest score: the largest power is then 1.",
                lambda z: np.exp(z - z.mean()) / np.exp(z - z.mean()).sum(),
                lambda z: np.exp(z - 1000) / np.exp(z - 1000).sum(),
                id="wrong-shift",
            ),
            Mistake(
                "Clipping makes different scores equal, which changes the answer. Subtract the "
                "largest score instead: that keeps every difference.",
                lambda z: softmax(np.clip(z, -700, 700)),
                id="clipped",
            ),
            Mistake(
                "A sigmoid of each score gives numbers that do not add up to 1. The classes must "
                "share one total.",
                lambda z: 1 / (1 + np.exp(-z)),
                id="sigmoids",
            ),
            Mistake(
                "Scores can be negative, and probabilities cannot. Apply `np.exp` before you "
                "divide by the total.",
                lambda z: z / z.sum(),
                id="no-exp",
            ),
            Mistake(
                "The sign is flipped, so the lowest score wins. The softmax uses `np.exp(z)`.",
                lambda z: softmax(-z),
                id="sign",
            ),
            Mistake(
                "You subtract the largest score on only one side of the fraction. Shift the "
                "scores once, and use them above and below.",
                lambda z: np.exp(z - z.max()) / np.exp(z).sum(),
                lambda z: np.exp(z) / np.exp(z - z.max()).sum(),
                id="half-shifted",
            ),
            Mistake(
                "These add up to 1, but the softmax shares out `np.exp(z)`, not the sigmoid of z.",
                lambda z: softmax(-np.logaddexp(0, -z)),
                id="shared-sigmoids",
            ),
            Mistake(
                "Dividing the scores changes their differences, and so the answer. Subtract the "
                "largest score instead.",
                lambda z: softmax(z / z.max()),
                id="divided",
            ),
        ],
    ),
]

_ROWS, _C = 200, 0.5

PROBLEMS = [
    Problem(
        name="alpha-from-c",
        asks="α",
        answer=1 / (2 * _ROWS * _C),
        decimals=4,
        slips=[
            Slip(1 / (_ROWS * _C), "That is for L1. scikit-learn halves its L2 penalty."),
            Slip(1 / (2 * _C), "The n is missing. scikit-learn sums the costs; we take the mean."),
            Slip(1 / _C, "That is scikit-learn's alpha. For ours, divide by 2n as well."),
            Slip(_C / (2 * _ROWS), "A larger C is a weaker penalty, so C goes below the line."),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="default-model",
        prompt="We write bill depth in metres, and both libraries fit with their default "
        "settings. How does scikit-learn's weight on it compare with ours?",
        right=Choice(
            "It is many times smaller",
            "In metres the weight must be a thousand times larger to do the same job. "
            "scikit-learn adds an L2 penalty unless you turn it off, which makes that too costly.",
            id="smaller",
        ),
        wrong=[
            Choice(
                "It is much the same",
                "Any good solver finds the same minimum of the same J. But scikit-learn's "
                "default J includes a penalty, and ours does not.",
                id="same",
            ),
            Choice(
                "It is many times larger",
                "Ours does grow a thousandfold, to make up for the small numbers. scikit-learn's "
                "cannot, as a penalty is on by default.",
                id="larger",
            ),
        ],
        figure="changing_units",
        control="unit",
        try_it="Drag unit from 1 mm to 1000 mm, and compare the two boundaries.",
        setting={"unit": 1000},
        shows="weight of 0.00 per mm",
    ),
    Question(
        name="same-alpha",
        prompt="Our model of 100 penguins has α = 0.05. Which alpha gives the same model in "
        "scikit-learn?",
        right=Choice(
            "One far above 0.05",
            "The sum of 100 costs is 100 times their mean. To count for as much beside it, the "
            "penalty must grow too.",
            id="larger",
        ),
        wrong=[
            Choice(
                "The same one, 0.05",
                "Only the name is the same. Beside a sum of 100 costs, the same penalty counts "
                "for far less.",
                id="same",
            ),
            Choice(
                "One far below 0.05",
                "Summing makes the costs count for more, not less. A smaller alpha would weaken "
                "the penalty further.",
                id="smaller",
            ),
        ],
        figure="parameter_explorer",
        control="alpha",
        try_it="Drag alpha until the caption says that lrcore's α is 0.05.",
        setting={"alpha": 10},
        shows="with α = 0.05, agrees",
    ),
    Question(
        name="larger-c",
        prompt="In older code, a model overfits with C = 1. Which change makes its weights "
        "smaller?",
        right=Choice(
            "Lowering C to 0.01",
            "C is 1 divided by alpha, so a small C is a strong penalty. Here alpha becomes 100.",
            id="lower-c",
        ),
        wrong=[
            Choice(
                "Raising C to 100",
                "That is how alpha works, but C runs the other way: C = ∞ means no penalty at all.",
                id="raise-c",
            ),
            Choice(
                "Allowing twice the steps",
                "More steps can only bring the solver closer to the same minimum. To move the "
                "minimum, change the penalty.",
                id="more-steps",
            ),
        ],
        figure="parameter_explorer",
        control="alpha",
        try_it="Drag alpha from 1 up to 100, and watch w₁ and w₂.",
        setting={"alpha": 100},
        shows="θ = (−0.85, 0.14, 0.18)",
    ),
]

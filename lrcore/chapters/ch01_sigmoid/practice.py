"""Practice for chapter 01: the sigmoid and the boundary."""

import numpy as np

from lrcore import maths
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip, cases


def sigmoid(z: Vector) -> Vector:
    """σ(z) = 1 / (1 + e⁻ᶻ), for a number or for each entry of an array."""
    return 1 / (1 + np.exp(-z))


def log_odds(p: Vector) -> Vector:
    """log(p / (1 − p)): the score that the sigmoid turns into p."""
    return np.log(p / (1 - p))


def probabilities(theta: Vector, X: Matrix) -> Vector:
    """p = σ(Xθ), one for each row of X."""
    z = X @ theta
    return 1 / (1 + np.exp(-z))


def predict(theta: Vector, X: Matrix, threshold: float) -> Vector:
    """1 where the probability reaches the threshold, and 0 elsewhere."""
    p = 1 / (1 + np.exp(-(X @ theta)))
    return (p >= threshold).astype(int)


def _thresholding_the_score(theta: Vector, X: Matrix, threshold: float) -> Vector:
    z = X @ theta
    return (z >= threshold).astype(int)


_MODELS = [(theta, X) for theta, X, _ in cases.models()]
_LADDER = np.array([[1.0, -2.0], [1.0, -0.5], [1.0, 0.2], [1.0, 1.0], [1.0, 2.5]])
_DECISIONS = [
    (np.array([0.1, 1.0]), _LADDER[1:3], 0.5),
    *((np.array([0.1, 1.0]), _LADDER, threshold) for threshold in (0.2, 0.9)),
    *cases.with_argument(_MODELS[2:], 0.33, 0.5, 0.71),
]

EXERCISES = [
    Exercise(
        name="sigmoid",
        title="The sigmoid",
        called="my_sigmoid",
        task="Write σ(z) without looking back. It should work on one score, or on a whole array "
        "of them.",
        answer=sigmoid,
        cases=cases.scores(),
        edge_cases=[(np.array([[-2.0, 0.5], [1.0, 4.0]]),)],
        hints=[
            "The formula is σ(z) = 1 / (1 + e⁻ᶻ). Check it at z = 0, where it should give 0.5.",
            "`np.exp(-z)` is e⁻ᶻ. It works on a whole array at once, so you need no loop.",
            "Divide 1 by the whole of `1 + np.exp(-z)`: that needs brackets.",
        ],
        mistakes=[
            Mistake(
                "Your curve falls as z rises: it is σ(−z) = 1 − σ(z). A high score should give a "
                "high probability, so check the sign in each exponent.",
                lambda z: 1 / (1 + np.exp(z)),
            ),
            Mistake(
                "The sum has not ended up below the line. Put it in brackets, and divide by it: "
                "Python reads `a / 1 + b` as (a/1) + b.",
                lambda z: 1 / 1 + np.exp(-z),
                lambda z: np.exp(z) / 1 + np.exp(z),
            ),
            Mistake(
                "You subtract where the formula adds. 1 − e⁻ᶻ is 0 at z = 0, so your curve blows "
                "up there; 1 + e⁻ᶻ is always above 1, which keeps σ between 0 and 1.",
                lambda z: 1 / (1 - np.exp(-z)),
            ),
            Mistake(
                "That is the predicted class, 0 or 1. The sigmoid gives the probability; "
                "comparing it with a threshold comes later.",
                lambda z: z >= 0,
                lambda z: z > 0,
            ),
            Mistake(
                "tanh has the right shape, but runs from −1 to 1, and a probability cannot be "
                "negative. The two are related: σ(z) = (1 + tanh(z/2)) / 2.",
                np.tanh,
                lambda z: np.tanh(z / 2),
            ),
            Mistake(
                "The 1 is missing below the line, which leaves eᶻ: the odds, not the probability.",
                lambda z: 1 / np.exp(-z),
            ),
            Mistake(
                "The minus sign belongs in the exponent. e⁻ᶻ is `np.exp(-z)`, not `-np.exp(z)`.",
                lambda z: 1 / (1 - np.exp(z)),
            ),
        ],
    ),
    Exercise(
        name="log-odds",
        title="And back",
        called="my_log_odds",
        task="Return the score that gives the probability `p`, which may also be an array.",
        answer=log_odds,
        cases=cases.probabilities(),
        hints=[
            "First find the odds: the chance of class 1 divided by the chance of class 0.",
            "The odds are `p / (1 - p)`. Take their natural logarithm with `np.log`.",
        ],
        mistakes=[
            Mistake(
                "Those are the odds, which run from 0 to ∞. Their logarithm is the score.",
                lambda p: p / (1 - p),
            ),
            Mistake(
                "The sign is flipped: those are the log-odds of class 0. A p above 0.5 needs a "
                "positive score, so p goes above the line and 1 − p below it.",
                lambda p: np.log((1 - p) / p),
            ),
            Mistake(
                "That is log p, which is never positive. Divide p by 1 − p first.",
                lambda p: np.log(p),
            ),
            Mistake(
                "The logarithm must take the whole ratio. It turns a division into a "
                "subtraction: log(p / (1 − p)) = log p − log(1 − p).",
                lambda p: np.log(p) / np.log(1 - p),
                lambda p: np.log(p) / (1 - p),
            ),
            Mistake(
                "Your odds come out as 0 or less, so they have no logarithm. Divide by `(1 - p)`, "
                "in that order and with brackets: Python reads `p / 1 - p` as (p/1) − p.",
                lambda p: np.log(p / 1 - p),
            ),
            Mistake(
                "Your logarithm has the wrong base. Only the natural one, `np.log`, undoes eᶻ.",
                lambda p: np.log10(p / (1 - p)),
                lambda p: np.log2(p / (1 - p)),
            ),
            Mistake(
                "To undo the sigmoid is not to divide 1 by it, nor to apply it again. Look for "
                "the z with σ(z) = p.",
                sigmoid,
                lambda p: 1 / sigmoid(p),
            ),
        ],
    ),
    Exercise(
        name="probabilities",
        title="The model",
        called="my_probabilities",
        task="Return the probability of class 1 for each row of `X`, which already has its column"
        " of ones. You may call `sigmoid`.",
        may_call=[maths.sigmoid],
        answer=probabilities,
        cases=_MODELS,
        hints=[
            "There are two steps: a score for each row, then the sigmoid of each score.",
            "`X @ theta` gives all the scores. The column of ones takes care of the intercept.",
        ],
        mistakes=[
            Mistake(
                "Those are the scores, which can be any number. Pass them through the sigmoid.",
                lambda theta, X: X @ theta,
            ),
            Mistake(
                "`*` multiplies entry by entry and adds nothing up, so you get a table. A score "
                "is the sum along a row: use the matrix product, `X @ theta`.",
                lambda theta, X: sigmoid(X * theta),
            ),
            Mistake(
                "That is 1 − p, the probability of class 0. Check the sign in your sigmoid.",
                lambda theta, X: sigmoid(-X @ theta),
            ),
            Mistake(
                "The intercept is counted twice. X has its column of ones, so `X @ theta` "
                "already includes `theta[0]`.",
                lambda theta, X: sigmoid(X @ theta + theta[0]),
            ),
            Mistake(
                "The intercept is missing. Use all of θ and all of X, with its column of ones.",
                lambda theta, X: sigmoid(X[:, 1:] @ theta[1:]),
            ),
            Mistake(
                "The sigmoid comes last. Add up the score first, then squash it: σ(Xθ).",
                lambda theta, X: sigmoid(X) @ theta,
                lambda theta, X: X @ sigmoid(theta),
            ),
            Mistake(
                "You add down the columns of X. Each row is a sample, and must meet the whole of "
                "θ: `X @ theta`.",
                lambda theta, X: sigmoid(theta @ X),
                lambda theta, X: sigmoid((X * theta).sum(axis=0)),
            ),
            Mistake(
                "Those are predicted classes. Return the probabilities, before any threshold.",
                lambda theta, X: X @ theta >= 0,
            ),
        ],
    ),
    Exercise(
        name="predicted-classes",
        title="Find the bug",
        called="my_predict",
        task="This should return 1 for each row whose probability is at least `threshold`, and 0 "
        "for the rest. It gets most birds right, which makes the bug easy to miss. Mend it. "
        "You may call `sigmoid`.",
        may_call=[maths.sigmoid],
        answer=predict,
        planted_bug=_thresholding_the_score,
        cases=_DECISIONS,
        edge_cases=[(np.array([-1.0, 1.0]), _LADDER[2:], 0.5)],
        hints=[
            "The threshold is a probability. Is the thing that it is compared with one too?",
            "Pass the scores through the sigmoid before you compare them with the threshold.",
        ],
        mistakes=[
            Mistake(
                "That is right for a threshold of 0.5 only. Use the `threshold` that you are "
                "given: compare p with it, or z with its log-odds.",
                lambda theta, X, threshold: X @ theta >= 0,
            ),
            Mistake(
                "Nearly: only the tie is wrong. A p exactly equal to the threshold counts as "
                "class 1, so use `>=`.",
                lambda theta, X, threshold: probabilities(theta, X) > threshold,
            ),
            Mistake(
                "The classes are swapped. A high probability means class 1.",
                lambda theta, X, threshold: probabilities(theta, X) < threshold,
            ),
            Mistake(
                "To compare in scores, use the threshold's log-odds, log(t / (1 − t)), not log t.",
                lambda theta, X, threshold: X @ theta >= np.log(threshold),
            ),
            Mistake(
                "The sigmoid is on the wrong side. It turns a score into a probability, and the "
                "threshold is a probability already.",
                lambda theta, X, threshold: X @ theta >= sigmoid(threshold),
            ),
            Mistake(
                "Those are the probabilities. Compare them with the threshold to get 0s and 1s.",
                lambda theta, X, threshold: probabilities(theta, X),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="one-giant-male",
        prompt="The line already calls the heaviest male a male. We make him far heavier, and "
        "fit the line again. What happens to the other birds?",
        right=Choice(
            "More males are called female",
            "Far to the right the line is well above 1, and least squares counts that as a large "
            "error. The line flattens to reduce it, and now reaches 0.5 at a greater mass.",
            id="males-wrong",
        ),
        wrong=[
            Choice(
                "Every call stays just as it was",
                "That is what we would like. But least squares does not count right answers: it "
                "measures the distance from the label, and 3 is as far from 1 as −1 is.",
                id="no-change",
            ),
            Choice(
                "More of the females are called male",
                "He does pull the line, but downwards: where he stands, the line is above his "
                "label of 1. So it takes more mass to reach 0.5, not less.",
                id="females-wrong",
            ),
        ],
        figure="line_through_labels",
        control="far",
        setting={"far": 20},
        shows="gets 9 of the 12 males wrong",
        try_it="Drag “his mass” from 6 to 20, and count the ringed birds in the close-up.",
    ),
    Question(
        name="raising-the-intercept",
        prompt="The weight w is positive. You raise the intercept b. How does the S-curve move?",
        right=Choice(
            "It slides left, to lighter birds",
            "Every score rises, so a lighter bird is now enough to reach z = 0. The middle of "
            "the curve is at x = −b/w.",
            id="left",
        ),
        wrong=[
            Choice(
                "It slides right, to heavier birds",
                "A larger b makes every bird more likely to be male, so less mass is needed to "
                "reach 0.5, not more.",
                id="right",
            ),
            Choice(
                "It slides up, keeping its shape",
                "The line of scores does slide up. But b is inside the sigmoid, and whatever "
                "goes in, what comes out stays between 0 and 1.",
                id="up",
            ),
            Choice(
                "It gets steeper in the middle",
                "Steepness is how fast the score changes with mass, and only w sets that.",
                id="steeper",
            ),
        ],
        figure="slope_and_shift",
        control="b",
        setting={"b": 4},
        shows="left of the average bird",
        try_it="Drag “intercept b” from 0 to 4, and follow the gold dot in both panels.",
    ),
    Question(
        name="shape-of-the-boundary",
        prompt="You raise the threshold from 0.5 to 0.95. What does the boundary do?",
        right=Choice(
            "It slides, and keeps its direction",
            "One value of p means one value of z, and the points where b + w₁x₁ + w₂x₂ has one "
            "value lie on a straight line. Only the weights set its direction.",
            id="slides",
        ),
        wrong=[
            Choice(
                "It bends into an S-shaped curve",
                "The S is how p climbs as you walk across the boundary, like the side view of a "
                "ramp. The boundary is a level path along that ramp, seen from above.",
                id="bends",
            ),
            Choice(
                "It turns about its middle",
                "Its direction comes from w₁ and w₂, and they have not changed. Another threshold "
                "only picks another score to cut at.",
                id="turns",
            ),
        ],
        figure="boundary",
        control="threshold",
        setting={"threshold": 0.95},
        shows="parallel",
        try_it="Drag “threshold” up to 0.95, and watch the boundary among the birds.",
    ),
    Question(
        name="doubling-theta",
        prompt="You double every number in θ, the intercept too. "
        "What happens to the boundary, where p = 0.5?",
        right=Choice(
            "It stays where it is",
            "The boundary is where z = 0, and twice 0 is still 0. Every other score doubles, so "
            "the model grows more confident on both sides without changing one call.",
            id="stays",
        ),
        wrong=[
            Choice(
                "It moves away from the origin",
                "That would happen if you doubled the intercept alone. With one feature the "
                "boundary is at x = −b/w, and here both the top and the bottom double.",
                id="moves",
            ),
            Choice(
                "It turns to a steeper slope",
                "It is the S-curve across the boundary that gets steeper. The line's own slope is "
                "−w₁/w₂, and doubling both weights leaves that ratio alone.",
                id="turns",
            ),
        ],
        figure="boundary",
        control="scale",
        setting={"scale": 2},
        shows="changed no call",
        try_it="With the threshold at 0.5, drag “scale θ by” from 1 to 2. Watch line and shading.",
    ),
]

_Z = -1 + 0.5 * np.array([-2, -1, 1, 2])
_RIGHT = np.sum((_Z >= 0) == [0, 1, 0, 1])
_B, _W = -28.75, 7.81  # the Adélies' fit

PROBLEMS = [
    Problem(
        name="four-birds-scores",
        asks=("z of bird 1", "p of bird 3", "the number right"),
        answer=(_Z[0], sigmoid(_Z)[2], _RIGHT),
        slips=[
            Slip((_Z[0] + 1, None, None), "Add the intercept: z = b + wx.", id="no-intercept"),
            Slip(
                (0.5 + 2, None, None),
                "b and w are swapped. The intercept comes first in θ, so b = −1 and w = 0.5.",
                id="swapped",
            ),
            Slip(
                (_Z[0], sigmoid(-_Z)[2], None),
                "That is 1 − p. Bird 3's score is negative, so −z in the exponent is positive.",
                id="sign",
            ),
            Slip(
                (_Z[0], sigmoid(_Z)[2], _RIGHT - 1),
                "Look again at bird 4. A p exactly on the threshold is called 1.",
                id="tie",
            ),
        ],
    ),
    Problem(
        name="reading-a-fit",
        asks=("the mass in kg", "the factor"),
        answer=(-_B / _W, np.exp(_W / 10)),
        slips=[
            Slip((_B / _W, None), "Check the sign: b + wx = 0 gives x = −b/w.", id="sign"),
            Slip(
                ((0.5 - _B) / _W, None),
                "It is p that equals 0.5. The score there is 0, so solve b + wx = 0.",
                id="score-half",
            ),
            Slip(
                (None, _W / 10),
                "That is what 100 g adds to the score. The odds are multiplied by e to that power.",
                id="no-exp",
            ),
            Slip(
                (None, np.exp(_W)),
                "That is the factor for a whole kilogram. 100 g adds only w/10 to the score.",
                id="kilogram",
            ),
            Slip(
                (None, np.exp(_W) / 10),
                "Divide w by 10 before raising e to it, not afterwards.",
                id="divided-late",
            ),
        ],
    ),
]

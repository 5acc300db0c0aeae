"""Practice for chapter 07: regularization."""

from collections.abc import Callable

import numpy as np

from lrcore.maths import gradient, loss, soft_threshold
from lrcore.maths.solvers import descent_step
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip, cases


def l2_loss(theta: Vector, X: Matrix, y: Vector, alpha: float) -> float:
    """The mean log loss, plus α times the sum of the squared weights."""
    return loss(theta, X, y) + alpha * np.sum(theta[1:] ** 2)


def l2_gradient(theta: Vector, X: Matrix, y: Vector, alpha: float) -> Vector:
    """The data's gradient, plus 2αw for the weights and nothing for the intercept."""
    slope = gradient(theta, X, y)
    slope[1:] += 2 * alpha * theta[1:]
    return slope


def l1_step(theta: Vector, X: Matrix, y: Vector, eta: float, alpha: float) -> Vector:
    """A plain step on the data, then each weight moves ηα towards 0 and stops there."""
    theta = theta - eta * gradient(theta, X, y)
    w = theta[1:]
    theta[1:] = np.sign(w) * np.maximum(np.abs(w) - eta * alpha, 0)
    return theta


def _stepping_past_zero(theta: Vector, X: Matrix, y: Vector, eta: float, alpha: float) -> Vector:
    theta = theta - eta * gradient(theta, X, y)
    w = theta[1:]
    theta[1:] = np.sign(w) * (np.abs(w) - eta * alpha)
    return theta


def _by_rule(rule: Callable[[Vector, float], Vector]) -> Callable[..., Vector]:
    """A plain step on the data, after which the weights become `rule(w, η·α)`."""

    def step(theta: Vector, X: Matrix, y: Vector, eta: float, alpha: float) -> Vector:
        theta = descent_step(theta, X, y, eta)
        return np.r_[theta[0], rule(theta[1:], eta * alpha)]

    return step


_PENALISED = cases.with_argument(cases.models(), 0.5, 0.1, 2.0)
_STEPS = cases.with_argument(cases.with_argument(cases.models(), 0.5, 0.2), 4.0, 1.0, 0.5)
_INTERCEPT = "The intercept is penalised too. Only the weights, `theta[1:]`, should pay"

EXERCISES = [
    Exercise(
        name="l2-loss",
        title="The penalised loss",
        task="Return J with an L2 penalty of strength `alpha`. You may call `loss(theta, X, y)` "
        "for the mean log loss.",
        called="my_l2_loss",
        may_call=[loss],
        answer=l2_loss,
        cases=_PENALISED,
        hints=[
            "Start from `loss(theta, X, y)`, and add the penalty to it.",
            "The weights are `theta[1:]`. Square them, add them up, and multiply by `alpha`.",
        ],
        mistakes=[
            Mistake(
                f"{_INTERCEPT}: a penalty on b drags the mean p towards 0.5.",
                lambda theta, X, y, alpha: loss(theta, X, y) + alpha * theta @ theta,
                id="intercept",
            ),
            Mistake(
                "That is the length of w. The L2 penalty is its square: take no square root.",
                lambda theta, X, y, alpha: loss(theta, X, y) + alpha * np.linalg.norm(theta[1:]),
                id="length",
            ),
            Mistake(
                "You square the sum, so weights of opposite sign cancel. Square first, then add.",
                lambda theta, X, y, alpha: loss(theta, X, y) + alpha * theta[1:].sum() ** 2,
                id="squared-sum",
            ),
            Mistake(
                "Some books put ½ or 1/n in front of the penalty, which only renames α. "
                "Ours is α times the plain sum of squares.",
                lambda theta, X, y, alpha: l2_loss(theta, X, y, alpha / 2),
                lambda theta, X, y, alpha: l2_loss(theta, X, y, alpha / len(y)),
                lambda theta, X, y, alpha: l2_loss(theta, X, y, alpha / 2 / len(y)),
                id="rescaled",
            ),
            Mistake(
                "You average the squared weights. The mean is over samples only: add them up.",
                lambda theta, X, y, alpha: l2_loss(theta, X, y, alpha / len(theta[1:])),
                id="averaged",
            ),
            Mistake(
                "Only the first weight pays. `theta[1]` is one entry; `theta[1:]` is all the "
                "weights.",
                lambda theta, X, y, alpha: loss(theta, X, y) + alpha * theta[1] ** 2,
                id="one-weight",
            ),
            Mistake(
                "That is the penalty alone. Add the mean log loss, `loss(theta, X, y)`.",
                lambda theta, X, y, alpha: alpha * np.sum(theta[1:] ** 2),
                id="penalty-only",
            ),
            Mistake(
                "`alpha` is never used. It multiplies the sum of the squared weights.",
                lambda theta, X, y, alpha: l2_loss(theta, X, y, 1),
                id="no-alpha",
            ),
            Mistake(
                "That is the L1 penalty. L2 adds the squares of the weights, not their sizes.",
                lambda theta, X, y, alpha: loss(theta, X, y, alpha, "l1"),
                id="l1",
            ),
        ],
    ),
    Exercise(
        name="l2-gradient",
        title="Its gradient",
        task="Return the gradient of that J, with one slope for each entry of θ. You may call "
        "`gradient(theta, X, y)` for the log loss's part.",
        called="my_l2_gradient",
        may_call=[gradient],
        answer=l2_gradient,
        cases=_PENALISED,
        hints=[
            "The slope of a sum is the sum of the slopes. Start from `gradient(theta, X, y)`.",
            "The slope of αw² is 2αw. Add that to every entry but the first.",
        ],
        mistakes=[
            Mistake(
                f"{_INTERCEPT}, so the first entry of the gradient gets nothing added.",
                lambda theta, X, y, alpha: gradient(theta, X, y) + 2 * alpha * theta,
                id="intercept",
            ),
            Mistake(
                "A factor of 2 is missing: the slope of αw² is 2αw.",
                lambda theta, X, y, alpha: l2_gradient(theta, X, y, alpha / 2),
                id="no-two",
            ),
            Mistake(
                "Two slips: the slope of αw² is 2αw, and the intercept, `theta[0]`, is not "
                "penalised.",
                lambda theta, X, y, alpha: gradient(theta, X, y) + alpha * theta,
                id="two-slips",
            ),
            Mistake(
                "The penalty's sign is flipped, so descent would make the weights grow. The "
                "gradient points uphill, away from 0: add 2αw.",
                lambda theta, X, y, alpha: l2_gradient(theta, X, y, -alpha),
                id="sign",
            ),
            Mistake(
                "The penalty is divided by n. It stands outside the mean over samples.",
                lambda theta, X, y, alpha: l2_gradient(theta, X, y, alpha / len(y)),
                id="over-n",
            ),
            Mistake(
                "The weights have been added up. Each slope gets its own weight's 2αw, so there "
                "is no sum.",
                lambda theta, X, y, alpha: gradient(theta, X, y) + 2 * alpha * theta[1:].sum(),
                id="summed",
            ),
            Mistake(
                "`[0, 1, 1]` suits only two features. To skip the intercept with "
                "any number, add to the gradient's `[1:]`.",
                lambda theta, X, y, alpha: gradient(theta, X, y) + 2 * alpha * theta * [0, 1, 1],
                id="mask",
            ),
            Mistake(
                "`theta[1:]` is one entry shorter than the gradient, so the two do not line up. "
                "Add it to the gradient's own `[1:]`.",
                lambda theta, X, y, alpha: gradient(theta, X, y) + 2 * alpha * theta[1:],
                id="misaligned",
            ),
            Mistake(
                "The intercept is set to 0 before the log loss's gradient is taken. `w = theta` "
                "makes no copy, so changing `w[0]` changes θ too. Use `theta.copy()`.",
                lambda theta, X, y, alpha: l2_gradient(np.r_[0, theta[1:]], X, y, alpha),
                id="no-copy",
            ),
        ],
    ),
    Exercise(
        name="l1-step",
        title="Find the bug",
        task="This should return θ after one step of descent with an L1 penalty, but it never "
        "gives an exact zero. Mend it.",
        called="my_l1_step",
        may_call=[gradient],
        answer=l1_step,
        planted_bug=_stepping_past_zero,
        cases=_STEPS,
        hints=[
            "Follow a weight of 0.1 through the last line, with η·α = 0.3. Where should it end?",
            "A weight's size cannot go below 0. `np.maximum(sizes, 0)` sees to that.",
        ],
        mistakes=[
            Mistake(
                f"{_INTERCEPT}, so leave `theta[0]` as the plain step left it.",
                lambda theta, X, y, eta, alpha: soft_threshold(
                    descent_step(theta, X, y, eta), eta * alpha
                ),
                id="intercept",
            ),
            Mistake(
                "Now no weight can be negative. Stop the size at 0, and then put the sign back.",
                _by_rule(lambda w, cut: np.maximum(np.sign(w) * (abs(w) - cut), 0)),
                _by_rule(lambda w, cut: np.maximum(abs(w) - cut, 0)),
                id="no-negatives",
            ),
            Mistake(
                "`max` and `np.max` pick one largest value. To compare each weight's size with 0, "
                "use `np.maximum`.",
                _by_rule(lambda w, cut: np.sign(w) * np.max(abs(w) - cut)),
                _by_rule(lambda w, cut: np.sign(w) * max(abs(w) - cut, 0)),
                id="max",
            ),
            Mistake(
                "Small weights go to 0, but the others do not shrink. Each should lose η·α.",
                _by_rule(lambda w, cut: np.where(abs(w) > cut, w, 0)),
                id="hard",
            ),
            Mistake(
                "A weight that would cross 0 now bounces back from it. It should stop there: "
                "compare its size with 0.",
                _by_rule(lambda w, cut: np.sign(w) * abs(abs(w) - cut)),
                id="bounces",
            ),
            Mistake(
                "The weights move by α. The penalty's pull is part of a step, so they should "
                "move by η·α.",
                lambda theta, X, y, eta, alpha: l1_step(theta, X, y, eta, alpha / eta),
                id="no-eta",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="higher-degree",
        prompt="We raise the degree from 3 to 6 and fit again. What happens to the two losses?",
        right=Choice(
            "Training falls, while validation rises",
            "The extra freedom is spent on the accidents of these 120 points, and new "
            "points have different accidents.",
            id="part",
        ),
        wrong=[
            Choice(
                "Training and validation both fall",
                "It can do all that degree 3 can, so the training loss cannot rise. But fitting "
                "never sees the validation points, and promises nothing about them.",
                id="both-fall",
            ),
            Choice(
                "Training and validation both stay put",
                "Needless features do not get weight 0. Almost any feature lowers the training "
                "loss a little, by chance, and nothing in J tells the model to pass that up.",
                id="neither",
            ),
            Choice(
                "Training and validation both rise",
                "J is still convex in θ, whatever the columns are. The minimum is found; it is "
                "just not the model that we want.",
                id="both-rise",
            ),
        ],
        figure="polynomial_degree",
        control="degree",
        try_it="Drag degree from 1 to 6, then tick “show the validation points”.",
        setting={"degree": 6},
        shows="It overfits",
    ),
    Question(
        name="best-training-alpha",
        prompt="You try many values of α and keep the one with the lowest training loss. Which "
        "do you end up with?",
        right=Choice(
            "The smallest that you tried",
            "A penalty pulls θ away from the best fit to the training set, so it can only "
            "raise the training loss. That loss is no guide to α.",
            id="smallest",
        ),
        wrong=[
            Choice(
                "One near the middle of your range",
                "That is the α that we want, but only the validation loss dips there. The "
                "training loss cannot see overfitting.",
                id="middle",
            ),
            Choice(
                "The largest that you tried",
                "A large α makes the weights small, not the errors. It pushes every p towards "
                "the same value.",
                id="largest",
            ),
        ],
        figure="regularization",
        control="alpha",
        try_it="Drag alpha from end to end, and follow the dot on each loss curve.",
        setting={"alpha": 1},
        shows="Training loss 0.54",
    ),
    Question(
        name="sign-steps",
        prompt="With a strong L1 penalty, the best w₁ is exactly 0. We descend using α sign(w) "
        "as the penalty's slope. What does w₁ do?",
        right=Choice(
            "It hops about 0 for ever",
            "The push is ηα however near to 0 the weight is, so sooner or later it steps "
            "across, and is thrown back.",
            id="hops",
        ),
        wrong=[
            Choice(
                "It reaches 0 and stays there",
                "A step almost never lands on 0 exactly. If one did, the penalty would let go "
                "and the data would pull the weight off again.",
                id="stays",
            ),
            Choice(
                "It creeps closer and closer to 0",
                "That needs a slope that fades near the minimum, as at the bottom of a bowl. "
                "L1's is as steep beside 0 as anywhere.",
                id="creeps",
            ),
        ],
        figure="penalised_descent",
        control="alpha",
        try_it="Press “L1 wants a zero”, and watch w₁ in the first panel. Then raise eta.",
        setting={"alpha": 0.16},
        shows="sign steps zigzags",
    ),
]


def _with_each_penalty(paying: Vector) -> tuple[float, float]:
    """J with L1 and with L2, for a mean log loss of 0.4 and α = 0.2."""
    return 0.4 + 0.2 * np.abs(paying).sum(), 0.4 + 0.2 * float(paying @ paying)


_THETA = np.array([0.5, -1, 2])

PROBLEMS = [
    Problem(
        name="two-penalties",
        answer=_with_each_penalty(_THETA[1:]),
        asks=("J with L1", "J with L2"),
        decimals=2,
        slips=[
            Slip(
                tuple(np.subtract(_with_each_penalty(_THETA[1:]), 0.4)),
                "Those are the penalties alone. Add the mean log loss.",
                id="penalty-only",
            ),
            Slip(
                _with_each_penalty(_THETA),
                "The intercept has paid too. Only the weights, −1 and 2, are penalised.",
                id="intercept",
            ),
            Slip(
                (0.4 + 0.2 * _THETA[1:].sum(), None),
                "The signs have cancelled. L1 adds the sizes of the weights.",
                id="signs",
            ),
            Slip(
                (None, 0.4 + 0.2 * np.linalg.norm(_THETA[1:])),
                "That uses the length of w. The L2 penalty is its square: take no square root.",
                id="length",
            ),
        ],
    ),
]

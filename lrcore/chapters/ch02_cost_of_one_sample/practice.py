"""Practice for chapter 02: the cost of one sample."""

import numpy as np

from lrcore.maths import sigmoid
from lrcore.maths.types import Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip, cases
from lrcore.practice.guards import GUARDED_COSTS


def cost(p: Vector, y: Vector) -> Vector:
    """−y log p − (1 − y) log(1 − p), for each sample."""
    return -y * np.log(p) - (1 - y) * np.log(1 - p)


def stable_cost(z: Vector, y: Vector) -> Vector:
    """log(1 + eᶻ) − yz, for each sample, without ever forming eᶻ."""
    return np.logaddexp(0, z) - y * z


def forecast_cost(p: Vector, y: Vector) -> Vector:
    """Choose the probability of what happened first, so that no ∞ is multiplied by 0."""
    given_to_truth = np.where(y == 1, p, 1 - p)
    with np.errstate(divide="ignore"):  # log 0 = −∞ is the right answer here
        return -np.log(given_to_truth)


def _guarded_by_try(p: Vector, y: Vector) -> Vector | float:
    try:
        return -y * np.log(p) - (1 - y) * np.log(1 - p)
    except Exception:
        return np.inf


_FORECASTS = [
    (np.array([0.8, 0.8]), np.array([1, 0])),
    (np.array([0.1, 0.5, 0.3]), np.array([1, 0, 0])),
    (np.linspace(0.02, 0.98, 9), cases.labels(9)),
]
_CERTAINTIES = [
    (np.array([1.0, 0.8]), np.array([1, 1])),
    (np.array([0.0, 0.3, 1.0]), np.array([0, 0, 0])),
    (np.array([0.0, 0.0, 0.4, 1.0, 1.0]), np.array([0, 1, 1, 0, 1])),
]

EXERCISES = [
    Exercise(
        name="cost-from-probability",
        title="From a probability",
        called="my_cost",
        task="`p` and `y` are arrays of the same length, and each `p` is strictly between 0 and "
        "1. Return each sample's cost, without looking back.",
        answer=cost,
        cases=_FORECASTS,
        hints=[
            "A sample costs −log p if y = 1, and −log(1 − p) if y = 0.",
            "Multiply the first case by `y` and the second by `1 - y`, then add them.",
        ],
        mistakes=[
            Mistake(
                "The sign is flipped. The logarithm of a probability is negative, so a cost "
                "needs a minus in front.",
                lambda p, y: -cost(p, y),
            ),
            Mistake(
                "One of the two terms has the wrong sign, so one class earns a reward for being "
                "wrong. Both terms need a minus: check your brackets.",
                lambda p, y: cost(p, y) * (2 * y - 1),
                lambda p, y: cost(p, y) * (1 - 2 * y),
            ),
            Mistake(
                "The two cases are swapped. y = 1 goes with −log p, and y = 0 with −log(1 − p).",
                lambda p, y: cost(p, 1 - y),
            ),
            Mistake(
                "That is right for y = 1 only. When y = 0 the model gave the truth a probability "
                "of 1 − p, so the cost is −log(1 − p).",
                lambda p, y: -y * np.log(p),
                lambda p, y: -np.log(p),
            ),
            Mistake(
                "You choose the case by p, so every call counts as right. Choose it by the true "
                "label y: any p can go with either label.",
                lambda p, y: cost(p, (p >= 0.5).astype(int)),
            ),
            Mistake(
                "log(1 − p) is not 1 − log p. Subtract first, then take the logarithm.",
                lambda p, y: -y * np.log(p) - (1 - y) * (1 - np.log(p)),
            ),
            Mistake(
                "You have combined the costs into one number. That is the next chapter's job: "
                "here, return one cost for each sample.",
                lambda p, y: cost(p, y).mean(),
                lambda p, y: cost(p, y).sum(),
            ),
            Mistake(
                "Your logarithm has the wrong base. The course uses the natural one, `np.log`.",
                lambda p, y: cost(p, y) / np.log(2),
                lambda p, y: cost(p, y) / np.log(10),
            ),
            Mistake(
                "Each term still needs its switch: y for −log p, and 1 − y for −log(1 − p). As it "
                "is, every sample pays for both labels.",
                lambda p, y: -np.log(p) - np.log(1 - p),
            ),
            Mistake(
                "Brackets are missing round 1 − y, so only y multiplies the second logarithm.",
                lambda p, y: -y * np.log(p) - 1 - y * np.log(1 - p),
                lambda p, y: -(y * np.log(p) + 1 - y * np.log(1 - p)),
            ),
            Mistake(
                "That is q, the probability given to the truth. The cost is −log q.",
                lambda p, y: np.where(y == 1, p, 1 - p),
            ),
        ],
    ),
    Exercise(
        name="cost-from-score",
        title="From a score",
        called="my_stable_cost",
        task="Return each sample's cost from the arrays `z` and `y`. It must stay right for "
        "scores as large as ±800.",
        answer=stable_cost,
        cases=[(cases.numbers(n, seed=n, spread=1.2), cases.labels(n, seed=n)) for n in (2, 4, 12)],
        edge_cases=[(np.array([z, z]), np.array([1, 0])) for z in (40.0, -40.0, 800.0, -800.0)],
        hints=[
            "Do not compute p at all. In terms of the score, the cost is log(1 + eᶻ) − yz.",
            "`np.logaddexp(a, b)` is log(eᵃ + eᵇ), and 1 is e⁰.",
            "Subtract `y * z` from `np.logaddexp(0, z)`.",
        ],
        mistakes=[
            Mistake(
                "Right on paper, but it goes through p. From z = 37 on, p rounds to exactly 1, "
                "and log(1 − p) is −∞. Work from the score: log(1 + eᶻ) − yz.",
                lambda z, y: cost(sigmoid(z), y),
                lambda z, y: forecast_cost(sigmoid(z), y),
            ),
            Mistake(
                "Keeping p away from 0 and 1 avoids NaN, but it caps the cost, so a badly wrong "
                "score looks no worse than a milder one. Work from the score: log(1 + eᶻ) − yz.",
                *(lambda z, y, cost=cost: cost(sigmoid(z), y) for cost in GUARDED_COSTS),
            ),
            Mistake(
                "Nearly there: the formula is right, but the exponential overflows to ∞ beyond "
                "709. `np.logaddexp(0, z)` gives log(1 + eᶻ) without ever forming eᶻ.",
                lambda z, y: np.log1p(np.exp(z)) - y * z,
                lambda z, y: np.log1p(np.exp((1 - 2 * y) * z)),
            ),
            Mistake(
                "`np.logaddexp` raises e to both of its arguments, so that is log(e + eᶻ). "
                "For 1 + eᶻ, pass 0, because e⁰ = 1.",
                lambda z, y: np.logaddexp(1, z) - y * z,
            ),
            Mistake(
                "The term yz has the wrong sign. When y = 1, a higher score must lower the cost.",
                lambda z, y: np.logaddexp(0, z) + y * z,
            ),
            Mistake(
                "`y @ z` adds up over all the samples. Each needs its own product: `y * z`.",
                lambda z, y: np.logaddexp(0, z) - y @ z,
            ),
            Mistake(
                "The term yz belongs outside the logarithm. Close the bracket before you subtract.",
                lambda z, y: np.logaddexp(0, z - y * z),
            ),
            Mistake(
                "log(1 + e⁻ʸᶻ) is for books whose labels are −1 and 1. Ours are 0 and 1.",
                lambda z, y: np.logaddexp(0, -y * z),
            ),
            Mistake(
                "The exponent has the wrong sign. The sigmoid has e⁻ᶻ, but this formula has eᶻ.",
                lambda z, y: np.logaddexp(0, -z) - y * z,
            ),
            Mistake(
                "That is the cost when y = 0. Subtract yz, so that it serves y = 1 as well.",
                lambda z, y: np.logaddexp(0, z),
            ),
            Mistake(
                "The whole cost has the wrong sign. A cost is never negative.",
                lambda z, y: -stable_cost(z, y),
            ),
            Mistake(
                "You have combined the costs into one number. Return one cost for each sample.",
                lambda z, y: stable_cost(z, y).mean(),
                lambda z, y: stable_cost(z, y).sum(),
            ),
            Mistake(
                "Taking z out is safe for a large positive score, but now e⁻ᶻ overflows for a "
                "large negative one. `np.logaddexp(0, z)` handles both.",
                lambda z, y: z + np.log1p(np.exp(-z)) - y * z,
            ),
            Mistake(
                "z is a score, not a probability, so the textbook formula does not apply to it. "
                "In terms of the score, the cost is log(1 + eᶻ) − yz.",
                cost,
            ),
            Mistake(
                "`np.logaddexp` takes the exponential for you. Give it z, not eᶻ.",
                lambda z, y: np.logaddexp(0, np.exp(z)) - y * z,
            ),
        ],
    ),
    Exercise(
        name="cost-of-certainty",
        title="Find the bug",
        called="my_forecast_cost",
        task="A weather forecaster gives you probabilities but no scores, and some are exactly 0 "
        "or 1. Certain and right should cost 0. Certain and wrong should cost `np.inf`. The "
        "author of this function thought that it was safe. Mend it.",
        answer=forecast_cost,
        planted_bug=_guarded_by_try,
        cases=_CERTAINTIES,
        hints=[
            "numpy raises no exception, so `except` never runs. Which product makes the NaN?",
            "0 × ∞ is NaN. Choose the case that applies, rather than multiply the other by 0.",
            "`np.where(y == 1, p, 1 - p)` is the probability given to the truth. Take −log of it.",
        ],
        mistakes=[
            Mistake(
                "Keeping p away from 0 and 1 hides the NaN, but a forecast that was certain and "
                "wrong now gets a finite cost. Leave p alone, and choose the case with `np.where`.",
                *GUARDED_COSTS,
            ),
            Mistake(
                "Now `except` does run, but one bad sample throws away the costs of all the "
                "others. Avoid the 0 × ∞ instead: choose the case with `np.where`.",
                lambda p, y: np.inf,
            ),
            Mistake(
                "`np.nan_to_num` also turns ∞ into a huge finite number. Avoid making the NaN in "
                "the first place: choose the case with `np.where`.",
                lambda p, y: np.nan_to_num(cost(p, y)),
            ),
            Mistake(
                "You charge ∞ to the forecasts that were certain and right. Their NaN is 0 × ∞, "
                "from the case that does not apply, and they should cost 0.",
                lambda p, y: np.where(p == y, np.inf, forecast_cost(p, y)),
                id="nan-to-inf",
            ),
            Mistake(
                "The two cases are swapped. When y = 1, the probability given to the truth is p.",
                lambda p, y: forecast_cost(p, 1 - y),
            ),
            Mistake(
                "The NaN has gone, but so has the minus sign. The cost is −log.",
                lambda p, y: -forecast_cost(p, y),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="cost-for-a-female",
        prompt="A bird is female, so y = 0. The model's p goes from 0.1 up to 0.9. What does "
        "her cost do?",
        right=Choice(
            "It rises, faster and faster",
            "p is the probability of male, so the probability given to the truth, 1 − p, is "
            "shrinking. Each time that halves, the cost rises by the same amount.",
            id="faster",
        ),
        wrong=[
            Choice(
                "It falls, slower and slower",
                "p is not confidence in the right answer: it is always the probability of class "
                "1. For a female, a high p is confidence in the wrong one.",
                id="falls",
            ),
            Choice(
                "It rises until p = 0.5, then stops",
                "That mixes up the label with the prediction. The model never sees her label, "
                "so it can give her any p at all. Above 0.5 it is simply wrong.",
                id="stops",
            ),
            Choice(
                "It rises at a steady rate",
                "Going from 0.1 to 0.2 takes a ninth of what the truth had left. Going from 0.8 "
                "to 0.9 takes half, and the logarithm charges by the share that is lost.",
                id="steady",
            ),
        ],
        figure="cost_of_p",
        control="p",
        setting={"p": 0.9},
        shows="wrong and pays 2.303",
        try_it="Drag p from 0.1 to 0.9, and watch the panel for a female.",
    ),
    Question(
        name="cost-of-a-right-call",
        prompt="A male with p = 0.49 is wrongly called female, and costs 0.71. Another, with "
        "p = 0.51, is rightly called male. What does the second one cost?",
        right=Choice(
            "Almost as much as the first",
            "He costs 0.67. The cost judges the probability, and nothing special happens to it "
            "at the threshold.",
            id="almost-as-much",
        ),
        wrong=[
            Choice(
                "Nothing at all",
                "That is how counting mistakes works. But the model gave 0.49 to something that "
                "was not so, and it pays for that. Only p = 1 would be free.",
                id="nothing",
            ),
            Choice(
                "Less than nothing",
                "A probability is at most 1, so its logarithm is at most 0, and the cost is "
                "never negative.",
                id="reward",
            ),
        ],
        figure="cost_of_p",
        control="p",
        setting={"p": 0.51},
        shows="right and pays 0.673",
        try_it="Drag p slowly from 0.4 to 0.6, and look for a jump in the panel for a male.",
    ),
    Question(
        name="squared-error-when-wrong",
        prompt="Two males are called female: one narrowly (z = −1), one badly (z = −6). You may "
        "raise one score by 1. Which lowers the squared error more?",
        right=Choice(
            "Helping the narrow miss",
            "It saves 0.284, against 0.008. Out at z = −6 the sigmoid is flat, so p hardly "
            "moves, and squared error hardly notices.",
            id="narrow",
        ),
        wrong=[
            Choice(
                "Helping the very bad miss",
                "He has the larger error, but it is stuck near its ceiling of 1: his p only "
                "goes from 0.002 to 0.007. It is log loss that would put him first.",
                id="bad",
            ),
            Choice(
                "Both save the same amount",
                "The step in z is the same, but the step in p is not. The sigmoid is steep near "
                "0 and flat far from it.",
                id="same",
            ),
        ],
        figure="three_costs",
        control="z",
        setting={"z": -6},
        shows="0.996, 0.008",
        try_it="Drag “score z” from −1 to −6, and follow squared error in the second panel.",
    ),
    Question(
        name="sure-and-right",
        prompt="A male has the score z = 40: very sure, and right. We compute p, then the "
        "textbook formula, with numpy. What comes out?",
        right=Choice(
            "NaN, or “not a number”",
            "p rounds to exactly 1, so log(1 − p) is −∞. The switch 1 − y should turn that term "
            "off, but 0 × ∞ has no value.",
            id="nan",
        ),
        wrong=[
            Choice(
                "Zero, or very nearly",
                "That is the true cost. But the computer also works out the term that is "
                "switched off, and that term needs log(1 − p) when p has rounded to 1.",
                id="zero",
            ),
            Choice(
                "A Python exception",
                "Python's `math.log(0)` does raise one. numpy only prints a warning, and "
                "carries on with −∞.",
                id="exception",
            ),
        ],
        figure="naive_or_stable",
        control="z",
        setting={"z": 40},
        shows="NaN",
        try_it="Drag “score z” from 30 to 40, and read the caption as you go.",
    ),
]

_P, _Y = np.array([0.182, 0.378]), np.array([1, 0])  # birds 2 and 3
_COSTS = cost(_P, _Y)
_PRINTED = np.array([0.11, 0.51, 0.92, 3.00])

PROBLEMS = [
    Problem(
        name="four-birds-costs",
        asks=("bird 2's cost", "bird 3's cost"),
        answer=tuple(_COSTS),
        slips=[
            Slip(
                tuple(-np.log(_P)),
                "Bird 3 is female, so the probability given to the truth is 1 − p.",
                id="female-as-male",
            ),
            Slip(
                tuple(cost(_P, 1 - _Y)),
                "The two cases are swapped. A male costs −log p, and a female −log(1 − p).",
                id="swapped",
            ),
            Slip(tuple(-_COSTS), "A cost is minus the logarithm, and never negative.", id="sign"),
            Slip(
                tuple(_COSTS / np.log(10)),
                "That is the logarithm to base 10. Use the natural one: ln on a calculator.",
                id="base-10",
            ),
        ],
    ),
    Problem(
        name="reading-costs",
        asks=("the probability", "the number wrong"),
        answer=(np.exp(-_PRINTED[-1]), np.sum(np.log(2) < _PRINTED)),
        slips=[
            Slip(
                (np.exp(_PRINTED[-1]), None),
                "A probability cannot pass 1. The cost is −log q, so q is e to minus the cost.",
                id="sign",
            ),
            Slip(
                (1 - np.exp(-_PRINTED[-1]), None),
                "That is what the model gave to the other label. A high cost means a low q.",
                id="other-label",
            ),
            Slip(
                (None, np.sum(_PRINTED > 0.5)),
                "The threshold of 0.5 is a probability, not a cost. What does q = 0.5 cost?",
                id="cost-as-probability",
            ),
        ],
    ),
]

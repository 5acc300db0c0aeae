"""Practice for chapter 01: the sigmoid and the boundary."""

import math

import numpy as np

from lrcore.maths.types import Vector
from lrcore.practice import Choice, Exercise, Mistake, Question, cases


def sigmoid(z: Vector) -> Vector:
    """σ(z) = 1 / (1 + e⁻ᶻ), for a number or for each entry of an array."""
    return 1 / (1 + np.exp(-z))


EXERCISES = [
    Exercise(
        name="sigmoid",
        task="Return σ(z), for a single score or for each score in an array.",
        answer=sigmoid,
        cases=cases.scores(),
        edge_cases=[(np.array([-1000.0, 1000.0]),), (np.array([[-2.0, 0.5], [1.0, 4.0]]),)],
        hints=[
            "The formula is σ(z) = 1 / (1 + e⁻ᶻ). Check it at z = 0, where it should give 0.5.",
            "`np.exp(-z)` is e⁻ᶻ. It works on a whole array at once, so you need no loop.",
            "Divide 1 by the whole of `1 + np.exp(-z)`: that needs brackets.",
        ],
        mistakes=[
            Mistake(
                "The sign is flipped: your curve falls as z rises, so it is σ(−z) = 1 − σ(z). "
                "A high score should give a high probability, and that needs e⁻ᶻ below the line.",
                lambda z: 1 / (1 + np.exp(z)),
            ),
            Mistake(
                "Brackets are missing. Python reads `1 / 1 + np.exp(-z)` as (1/1) + e⁻ᶻ, which is "
                "always above 1. Divide by the whole sum.",
                lambda z: 1 / 1 + np.exp(-z),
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
                "This works for one number but not for an array: `math.exp` takes one number at "
                "a time. Use `np.exp`.",
                lambda z: 1 / (1 + math.exp(-z)),
            ),
            Mistake(
                "This works for one number, but `if` cannot decide for a whole array at once. "
                "The formula needs no cases; if you want them, use `np.where`.",
                lambda z: sigmoid(z) if z >= 0 else 1 - sigmoid(-z),
            ),
            Mistake(
                "Right on paper, but for a large score eᶻ overflows to ∞, and ∞/∞ is NaN. "
                "Divide top and bottom by eᶻ: in 1 / (1 + e⁻ᶻ) an overflow only gives 1/∞ = 0.",
                lambda z: np.exp(z) / (1 + np.exp(z)),
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="doubling-theta",
        prompt="You double every number in θ, the intercept too. "
        "What happens to the boundary, the line where p = 0.5?",
        right=Choice(
            "It stays exactly where it is",
            "The boundary is where z = 0, and twice 0 is still 0. Every other score doubles, so "
            "the model grows more confident on both sides without changing one prediction.",
        ),
        wrong=[
            Choice(
                "It moves twice as far from the origin",
                "That would happen if you doubled the intercept alone. The distance is |b| / ‖w‖, "
                "and here both the top and the bottom double.",
            ),
            Choice(
                "It turns, to twice its old slope",
                "It is the S-curve across the boundary that gets steeper. The line's own slope is "
                "−w₁/w₂, and doubling both weights leaves that ratio alone.",
            ),
        ],
        figure="boundary",
        control="scale",
        try_it="Drag the scale slider from 1 to 2, and watch the line and the shading beside it.",
    ),
]

"""Practice for chapter 13: stochastic descent."""

from collections.abc import Callable, Iterable

import numpy as np

from lrcore.maths import gradient
from lrcore.maths.types import Matrix, Vector
from lrcore.practice import Choice, Exercise, Mistake, Problem, Question, Slip, cases


def epoch(theta: Vector, X: Matrix, y: Vector, eta: float, batch_size: int) -> Vector:
    """One step for each batch of rows, in order."""
    for first in range(0, len(y), batch_size):
        rows = slice(first, first + batch_size)
        theta = theta - eta * gradient(theta, X[rows], y[rows])
    return theta


def _from(firsts: Iterable[int], size: int) -> list[slice]:
    return [slice(first, first + size) for first in firsts]


def _faulty_epoch(
    batches: Callable[[int, int], list] = lambda n, size: _from(range(0, n, size), size),
    times: Callable[[int, int, int], float] = lambda rows, size, n: 1,
    stale: bool = False,
) -> Callable[..., Vector]:
    """`epoch`, with other rows in its batches, a rescaled step, or the first θ's slope."""

    def attempt(theta: Vector, X: Matrix, y: Vector, eta: float, size: int) -> Vector:
        start = theta
        for rows in batches(len(y), size):
            slope = gradient(start if stale else theta, X[rows], y[rows])
            theta = theta - eta * times(len(y[rows]), size, len(y)) * slope
        return theta

    return attempt


def shuffled(X: Matrix, y: Vector, seed: int) -> tuple[Matrix, Vector]:
    """Draw one order, and use it for both."""
    order = np.random.default_rng(seed).permutation(len(y))
    return X[order], y[order]


def _shuffled_apart(X: Matrix, y: Vector, seed: int) -> tuple[Matrix, Vector]:
    random = np.random.default_rng(seed)
    return random.permutation(X), random.permutation(y)


def _drawn_with_replacement(X: Matrix, y: Vector, seed: int) -> tuple[Matrix, Vector]:
    rows = np.random.default_rng(seed).integers(len(y), size=len(y))
    return X[rows], y[rows]


def _fair_shuffle(shuffle: Callable, X: Matrix, y: Vector, seed: int) -> dict[str, bool]:
    """Shuffle with this seed, twice, and with another. Follow each row."""
    label_of = dict(zip(map(tuple, X), y, strict=True))
    new_X, new_y = shuffle(X.copy(), y.copy(), seed)
    rows = [tuple(np.ravel(row)) for row in new_X]
    return {
        "the shapes stay": (np.shape(new_X), np.shape(new_y)) == (X.shape, y.shape),
        "each row appears once": sorted(rows) == sorted(label_of),
        "each keeps its label": [label_of.get(row) for row in rows] == list(np.ravel(new_y)),
        "the order is new": rows != list(label_of),
        "the seed repeats it": np.array_equal(new_X, shuffle(X.copy(), y.copy(), seed)[0]),
        "another seed changes it": not np.array_equal(new_X, shuffle(X, y, seed + 1)[0]),
    }


def momentum_step(
    theta: Vector, velocity: Vector, g: Vector, eta: float, beta: float
) -> tuple[Vector, Vector]:
    """Update the velocity first, then move by it."""
    velocity = beta * velocity + g
    return theta - eta * velocity, velocity


def _moved(theta: Vector, velocity: Vector, eta: float) -> tuple[Vector, Vector]:
    return theta - eta * velocity, velocity


EXERCISES = [
    Exercise(
        name="one-epoch-of-batches",
        title="One epoch",
        task="Go through the rows once, in the order given, taking a step for each `batch_size` of "
        "them. Any rows left over make a last, smaller batch. Return the new θ. "
        "You may call `gradient(theta, X, y)`.",
        answer=epoch,
        may_call=[gradient],
        cases=[
            (*model, eta, size)
            for model, eta, size in zip(
                cases.models(), (0.5, 2.0, 1.0, 0.5, 0.1), (1, 2, 5, 3, 8), strict=True
            )
        ],
        hints=[
            "`range(0, len(y), batch_size)` gives the first row of each batch.",
            "A slice may run past the end: `X[first : first + batch_size]` is then just shorter.",
            "In the loop: `theta = theta - eta * gradient(theta, X[rows], y[rows])`.",
        ],
        mistakes=[
            Mistake(
                "The rows left over never get their step. Let the loop reach them: "
                "`range(0, len(y), batch_size)`.",
                _faulty_epoch(lambda n, size: _from(range(0, n - size + 1, size), size)),
                id="leftovers",
            ),
            Mistake(
                "Your batches overlap: each begins one row after the last. It should begin "
                "`batch_size` rows after.",
                _faulty_epoch(lambda n, size: _from(range(n), size)),
                _faulty_epoch(lambda n, size: _from(range(n // size), size)),
                _faulty_epoch(lambda n, size: _from(range(-(-n // size)), size)),
                id="overlap",
            ),
            Mistake(
                "`np.array_split` shares the rows out evenly. Here every batch but the last "
                "should hold exactly `batch_size` rows: use slices.",
                _faulty_epoch(lambda n, size: np.array_split(np.arange(n), -(-n // size))),
                id="even-batches",
            ),
            Mistake(
                "Every batch after the first is empty. A slice gives where to stop, not how many "
                "to take: `X[first : first + batch_size]`.",
                _faulty_epoch(lambda n, size: [slice(first, size) for first in range(0, n, size)]),
                id="slice-end",
            ),
            Mistake(
                "When the rows divide exactly into batches, you take one more, which is empty, "
                "and its mean is 0/0. `range(0, len(y), batch_size)` stops in time.",
                _faulty_epoch(lambda n, size: np.split(np.arange(n), range(size, n + 1, size))),
                id="empty-batch",
            ),
            Mistake(
                "Only the first batch gets a step. Is `return` inside the loop?",
                _faulty_epoch(lambda n, size: _from(range(1), size)),
                id="first-only",
            ),
            Mistake(
                "Every step looks at all the rows. Give `gradient` just the batch's X and y.",
                _faulty_epoch(lambda n, size: [slice(n) for _ in range(0, n, size)]),
                id="all-rows",
            ),
            Mistake(
                "Every batch's gradient is taken at the θ that you began with. Move θ after each "
                "batch, so that the next starts from there.",
                _faulty_epoch(stale=True),
                id="stale",
            ),
            Mistake(
                "You divide by n, or divide twice. A batch's gradient is the mean over its own "
                "rows, and `gradient` has already taken that mean.",
                _faulty_epoch(times=lambda rows, size, n: rows / n),
                _faulty_epoch(times=lambda rows, size, n: 1 / size),
                _faulty_epoch(times=lambda rows, size, n: 1 / rows),
                _faulty_epoch(times=lambda rows, size, n: 1 / n),
                id="divided",
            ),
            Mistake(
                "The last batch is smaller, so its mean divides by its own length, not by "
                "`batch_size`.",
                _faulty_epoch(times=lambda rows, size, n: rows / size),
                id="last-mean",
            ),
            Mistake(
                "You add up the batch's gradients. Take their mean.",
                _faulty_epoch(times=lambda rows, size, n: rows),
                id="sum",
            ),
            Mistake(
                "The sign is flipped. The gradient points uphill, so subtract it.",
                _faulty_epoch(times=lambda rows, size, n: -1),
                id="sign",
            ),
        ],
    ),
    Exercise(
        name="shuffle-together",
        title="Find the bug",
        task="This should return the samples in a random order, set by `seed`, ready for an epoch. "
        "It runs without complaint, yet a model trained on its result learns nothing. Mend it.",
        answer=shuffled,
        planted_bug=_shuffled_apart,
        observe=_fair_shuffle,
        cases=[(np.c_[np.ones(n), np.arange(n)], np.arange(n) % 2, n) for n in (12, 30, 60)],
        hints=[
            "Follow one row of X through the function. Where does its label go?",
            "Shuffle the row numbers, once: `order = random.permutation(len(y))`.",
        ],
        mistakes=[
            Mistake(
                "The rows have lost their labels, because X and y are not put in the same order. "
                "Draw one order, and use it for both.",
                lambda X, y, seed: (X, shuffled(X, y, seed)[1]),
                id="apart",
            ),
            Mistake(
                "Some rows appear twice, and others not at all. An epoch uses each once: "
                "draw a permutation of the row numbers, `random.permutation(len(y))`.",
                _drawn_with_replacement,
                id="replacement",
            ),
            Mistake(
                "The labels are safe now, but the rows are still in their old order.",
                lambda X, y, seed: (X, y),
                id="unshuffled",
            ),
            Mistake(
                "The rows keep their labels now, but the same seed gives another order each time, "
                "so a run cannot be repeated. Draw from `np.random.default_rng(seed)`.",
                lambda X, y, seed: shuffled(X, y, int(np.random.default_rng().integers(2**32))),
                id="unseeded",
            ),
            Mistake(
                "The rows keep their labels now, but every seed gives the same order, so every "
                "epoch would too. Draw from `np.random.default_rng(seed)`.",
                lambda X, y, seed: shuffled(X, y, 0),
                id="fixed-seed",
            ),
            Mistake(
                "Your arrays have gained an axis, as `X[None]` does. `shuffle` works in place and "
                "returns None; `permutation` returns the order.",
                lambda X, y, seed: (X[None], y[None]),
                id="none",
            ),
        ],
    ),
    Exercise(
        name="momentum-step",
        title="Momentum",
        task="Given a batch's gradient `g`, take one step with momentum `beta`, by this chapter's "
        "rule. Return the new θ and the new velocity, in that order.",
        answer=momentum_step,
        cases=[
            (*cases.numbers((3, size), seed=size), eta, beta)
            for size, eta, beta in ((2, 0.5, 0.9), (3, 0.1, 0.5), (4, 2.0, 0.8))
        ],
        hints=["Update the velocity first: βv + g.", "Then θ moves by −η times the new velocity."],
        mistakes=[
            Mistake(
                "θ moves by the old velocity, so this batch has no say until the next step. "
                "Update the velocity first.",
                lambda theta, v, g, eta, beta: (theta - eta * v, beta * v + g),
                id="old-velocity",
            ),
            Mistake(
                "You return the old velocity, so nothing would ever build up. Return the new one.",
                lambda theta, v, g, eta, beta: (theta - eta * (beta * v + g), v),
                id="not-kept",
            ),
            Mistake(
                "That is a running average, βv + (1 − β)g. Some books use it, with a larger η. "
                "Our rule adds the whole of g.",
                lambda theta, v, g, eta, beta: _moved(theta, beta * v + (1 - beta) * g, eta),
                id="average",
            ),
            Mistake(
                "β is on the wrong term. It fades the old velocity, not the new gradient.",
                lambda theta, v, g, eta, beta: _moved(theta, v + beta * g, eta),
                id="swapped",
            ),
            Mistake(
                "You put η inside the velocity, as some books do. Ours adds up plain gradients, "
                "βv + g, and η comes in only when θ moves.",
                lambda theta, v, g, eta, beta: _moved(theta, beta * v - eta * g, -1),
                lambda theta, v, g, eta, beta: _moved(theta, beta * v + eta * g, 1),
                id="eta-inside",
            ),
        ],
    ),
]

QUESTIONS = [
    Question(
        name="four-times-the-batch",
        prompt="A batch of 4 birds costs four times as much as one bird. How far does its "
        "gradient typically lie from ∇J, compared with one bird's?",
        right=Choice(
            "About half as far",
            "The birds' misses partly cancel. A batch of B misses by 1/√B of what one bird does.",
            id="half",
        ),
        wrong=[
            Choice(
                "A quarter as far",
                "We do divide by 4, but the sum of four misses is typically twice the size of one.",
                id="quarter",
            ),
            Choice(
                "Just about as far",
                "That would be so if all four missed the same way. Chosen at random, they partly "
                "cancel.",
                id="same",
            ),
            Choice(
                "About twice as far",
                "That is true of the four birds' sum. A batch's gradient is their mean.",
                id="twice",
            ),
        ],
        try_it="Read the typical miss. Then press batches of 4, and batches of 16.",
        figure="gradient_cloud",
        control="batch",
        setting={"batch": 4},
        shows="is 0.32",
    ),
    Question(
        name="one-epoch",
        prompt="From a poor start, batches of 9 take 37 noisy steps in one epoch. With the same "
        "η = 1, how many epochs does full descent need to bring J as low?",
        right=Choice(
            "Between 30 and 40",
            "Far from the minimum a rough direction is nearly as good as the exact one, so it is "
            "the number of steps that counts. Full descent takes one an epoch.",
            id="as-many-steps",
        ),
        wrong=[
            Choice(
                "Between 1 and 2",
                "Both have then seen every bird, but full descent has spent them all on one step.",
                id="one",
            ),
            Choice(
                "Between 5 and 10",
                "Noise wastes less than that. The misses of successive batches largely cancel.",
                id="few",
            ),
            Choice(
                "Between 200 and 400",
                "On average a noisy step is an exact one, so 37 cannot do the work of hundreds.",
                id="hundreds",
            ),
        ],
        try_it="In the next figure, set batch size to 9, and read the caption.",
        figure="batch_race",
        control="batch",
        setting={"batch": 9},
        shows="needs 36 epochs",
    ),
    Question(
        name="start-at-the-minimum",
        prompt="You start exactly at the minimum of J, and take steps on batches of 9 with a fixed "
        "η. What does θ do?",
        right=Choice(
            "It leaves, and wanders nearby",
            "Nine birds' gradients seldom cancel, so each batch pushes θ its own way. J's slope "
            "pulls it back, and neither ever wins.",
            id="wanders",
        ),
        wrong=[
            Choice(
                "It stays exactly where it is",
                "Full descent would. But ∇J = 0 says that all the birds' pulls cancel, not that "
                "those of any nine do.",
                id="stays",
            ),
            Choice(
                "It leaves, then settles back",
                "The batches disagree as much at the last step as at the first, so nothing calms "
                "it down.",
                id="settles",
            ),
            Choice(
                "It drifts ever further away",
                "The further it strays, the steeper J is, and the harder the average batch pulls "
                "it back.",
                id="drifts",
            ),
        ],
        try_it="Press ▶, or drag step to its end, and watch the path.",
        figure="never_settles",
        control="step",
        setting={"step": 300},
        shows="above its minimum",
    ),
    Question(
        name="train-longer",
        prompt="With 30 features, 114 training rows and no penalty, both losses fall for the first "
        "few epochs. What does the validation loss do over 300?",
        right=Choice(
            "It turns and climbs",
            "The weights keep growing, and the model becomes sure of answers that are wrong.",
            id="climbs",
        ),
        wrong=[
            Choice(
                "It keeps on falling",
                "The training loss does. But what later epochs learn is true only of those rows.",
                id="falls",
            ),
            Choice(
                "It levels off for good",
                "It would if θ came to rest. These rows are separable, so the weights never do.",
                id="levels",
            ),
            Choice(
                "It jumps wildly",
                "That is the mark of too large an η. Here the gradients shrink, and the curve is "
                "smooth.",
                id="jumps",
            ),
        ],
        try_it="Drag epoch to its end, and follow the validation loss.",
        figure="early_stopping",
        control="epoch",
        setting={"epoch": 300},
        shows="has risen",
    ),
    Question(
        name="sorted-rows",
        prompt="The 165 females come first, then the 168 males, and nobody shuffles. After one "
        "epoch on batches of 1, with η = 1, how many birds does the model call male?",
        right=Choice(
            "Far more than half",
            "The last 168 steps all rewarded saying male, and no female came along to object.",
            id="more",
        ),
        wrong=[
            Choice(
                "Far fewer than half",
                "The females came first, but later steps overwrite earlier ones.",
                id="fewer",
            ),
            Choice(
                "Very close to one half",
                "Each bird had one step, but the latest steps have the last word.",
                id="half",
            ),
        ],
        try_it="With birds seen at 333, set batch size to 1 and rows to sorted by class.",
        figure="batch_race",
        control="order",
        setting={"batch": 1, "order": "sorted"},
        shows="call 303 of",
    ),
]

_THETA = np.array([0.0, 1.0])
_PULL = gradient(_THETA, np.array([[1.0, -1.0]]), np.array([1]))  # the second of our four birds

PROBLEMS = [
    Problem(
        name="one-bird-step",
        answer=tuple(_THETA - 0.5 * _PULL),
        asks=("b", "w"),
        slips=[
            Slip(tuple(_THETA + 0.5 * _PULL), "You added the gradient. Subtract it.", id="sign"),
            Slip(
                tuple(_THETA - 0.5 * _PULL / 4),
                "You divided by n = 4. This batch holds one bird, so its mean divides by 1.",
                id="divided",
            ),
            Slip(tuple(_THETA - _PULL), "Multiply the gradient by η = 0.5.", id="no-eta"),
            Slip(
                tuple(_THETA - 0.5 * _PULL[0]),
                "The slope for w is the error times x, and this bird's x is −1.",
                id="no-x",
            ),
        ],
    ),
    Problem(
        name="count-the-steps",
        answer=5 * len(range(0, 1000, 64)),
        asks="steps",
        decimals=0,
        slips=[
            Slip(5 * (1000 // 64), "The rows left over make a batch too.", id="leftovers"),
            Slip(len(range(0, 1000, 64)), "That is one epoch, and there are five.", id="one-epoch"),
            Slip(
                5 * 1000 / 64,
                "Count one epoch first: its last batch is short, but still takes a whole step.",
                id="fraction",
            ),
        ],
    ),
]

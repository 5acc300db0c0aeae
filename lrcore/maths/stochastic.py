"""Descent that looks at a few rows for each step."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from lrcore.maths import checks
from lrcore.maths.endings import Judge
from lrcore.maths.objective import gradient
from lrcore.maths.run import Run
from lrcore.maths.sampling import Rows
from lrcore.maths.types import Matrix, Vector


def batches(n: int, batch_size: int, seed: int = 0, shuffle: bool = True) -> Iterator[Rows]:
    """Row numbers, a batch at a time, for ever. An epoch uses each of the n rows once.

    Where `batch_size` does not divide n, an epoch's last batch is the few rows left over.
    """
    checks.check_count(n, "n, the number of rows,", least=1)
    checks.check_count(batch_size, "batch_size", least=1)
    random = np.random.RandomState(seed)
    for _epoch in count():
        order = random.permutation(n) if shuffle else np.arange(n)
        for first in range(0, n, batch_size):
            yield order[first : first + batch_size]


def stochastic_steps(
    theta: Vector,
    X: Matrix,
    y: Vector,
    eta: float,
    batches: Iterator[Rows],
    decay: float = 0.0,
    momentum: float = 0.0,
    alpha: float = 0.0,
) -> Iterator[Vector]:
    """θ, then a step for each batch. Step t, counting from 0, has the rate η / (1 + decay × t)."""
    velocity = np.zeros(len(theta))
    yield theta
    for t, rows in enumerate(batches):
        velocity = momentum * velocity + gradient(theta, X[rows], y[rows], alpha)
        theta = theta - eta / (1 + decay * t) * velocity
        yield theta


def stochastic_descent(
    X: Matrix,
    y: Vector,
    eta: float = 0.1,
    epochs: int = 20,
    batch_size: int = 32,
    decay: float = 0.0,
    momentum: float = 0.0,
    alpha: float = 0.0,
    seed: int = 0,
    shuffle: bool = True,
) -> Run:
    """Follow `stochastic_steps` for some epochs, with an L2 penalty if `alpha` is above 0.

    J on all the rows costs as much as a whole epoch, so the run keeps θ and J once an epoch:
    its `steps` count epochs.
    """
    checks.check_eta(eta)
    checks.check_penalty(alpha, "l2")
    checks.check_count(epochs, "epochs")
    checks.check_count(batch_size, "batch_size", least=1)
    checks.check_schedule(decay, momentum)
    X, y, _, theta = checks.checked_problem(X, y, weights=None, start=None)
    rows = batches(len(y), batch_size, seed, shuffle)
    steps = stochastic_steps(theta, X, y, eta, rows, decay, momentum, alpha)
    per_epoch = -(-len(y) // batch_size)  # rounded up
    judge = Judge(X, y, alpha, "l2", None, 1e-6, eta, noisy=per_epoch > 1)
    return judge.follow(islice(steps, 0, None, per_epoch), epochs)

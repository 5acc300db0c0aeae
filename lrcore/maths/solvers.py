"""Two ways to walk down J. X has its column of ones, and θ starts at 0 unless given a `start`."""

import numpy as np

from lrcore.maths.checks import check_eta, check_n_iters, check_penalty, checked_problem
from lrcore.maths.endings import Judge
from lrcore.maths.fast.lasso import lasso_step
from lrcore.maths.linear import solve
from lrcore.maths.objective import gradient, gradient_of, hessian, loss
from lrcore.maths.penalties import soft_threshold
from lrcore.maths.run import Run
from lrcore.maths.types import Matrix, Penalty, Vector


@np.errstate(over="ignore", invalid="ignore")  # a run that explodes is reported as "diverged"
def gradient_descent(
    X: Matrix,
    y: Vector,
    eta: float = 0.01,
    n_iters: int = 10_000,
    alpha: float = 0.0,
    penalty: Penalty = "l2",
    weights: Vector | None = None,
    start: Vector | None = None,
    tolerance: float = 1e-6,
) -> Run:
    """θ ← θ − η∇J, until the gradient vanishes or the steps run out."""
    check_eta(eta)
    check_n_iters(n_iters)
    X, y, weights, theta = checked_problem(X, y, weights, start)
    judge = Judge(X, y, alpha, penalty, weights, tolerance)
    l1, l2 = split_penalty(alpha, penalty)
    gradient_at = gradient_of(X, y, l2, weights)

    history = [theta]
    while True:
        slope = gradient_at(theta)
        flat = judge.is_flat(theta, slope)
        if flat or len(history) > n_iters:
            return judge.run(history, flat, eta)
        theta = theta - eta * slope
        if l1:  # |w| has no slope at 0, so its step is taken apart, and stops there
            theta[1:] = soft_threshold(theta[1:], eta * l1)
        history.append(theta)


def newton_step(
    theta: Vector, X: Matrix, y: Vector, alpha: float = 0.0, weights: Vector | None = None
) -> Vector:
    """−H⁻¹∇J: the move to the bottom of the bowl that matches J's slope and curvature at θ."""
    return -solve(hessian(theta, X, alpha, weights), gradient(theta, X, y, alpha, "l2", weights))


@np.errstate(over="ignore", invalid="ignore")  # a step that overflows is halved like any other
def newton(
    X: Matrix,
    y: Vector,
    n_iters: int = 100,
    alpha: float = 0.0,
    penalty: Penalty = "l2",
    weights: Vector | None = None,
    start: Vector | None = None,
    tolerance: float = 1e-8,
) -> Run:
    """θ ← θ − H⁻¹∇J, halving any step that would raise J."""
    check_n_iters(n_iters)
    X, y, weights, theta = checked_problem(X, y, weights, start)
    judge = Judge(X, y, alpha, penalty, weights, tolerance)
    l1, l2 = split_penalty(alpha, penalty)
    gradient_at = gradient_of(X, y, l2, weights)

    history = [theta]
    while True:
        slope = gradient_at(theta)
        flat = judge.is_flat(theta, slope)
        if flat or len(history) > n_iters:
            return judge.run(history, flat)
        if l1:  # the bottom of the same bowl with α|w| added
            prices = np.where(np.arange(len(theta)) > 0, l1, 0.0)
            step = lasso_step(hessian(theta, X, 0, weights), slope, theta, prices)
        else:
            step = newton_step(theta, X, y, l2, weights)
        step = np.nan_to_num(step)
        ceiling = loss(theta, X, y, alpha, penalty, weights) * (1 + 1e-13)  # allow for rounding
        while step.any() and not loss(theta + step, X, y, alpha, penalty, weights) <= ceiling:
            step /= 2
        theta = theta + step
        history.append(theta)


def split_penalty(alpha: float, penalty: Penalty) -> tuple[float, float]:
    """The strengths of the L1 and L2 terms; at least one is 0."""
    check_penalty(alpha, penalty)
    return (alpha, 0.0) if penalty == "l1" else (0.0, alpha)

"""Ways to walk down J."""

import numpy as np

from lrcore.maths.model import add_intercept
from lrcore.maths.objective import gradient, hessian, loss, losses
from lrcore.maths.penalties import soft_threshold
from lrcore.maths.run import Ending, Run
from lrcore.maths.types import Matrix, Penalty, Vector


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
    thetas = [np.zeros(X.shape[1]) if start is None else np.asarray(start, dtype=float)]
    ending = Ending.OUT_OF_STEPS
    for _ in range(n_iters):
        theta = thetas[-1] - eta * gradient(
            thetas[-1], X, y, alpha * (penalty == "l2"), "l2", weights
        )
        if penalty == "l1":
            theta[1:] = soft_threshold(theta[1:], eta * alpha)
        if np.abs(theta).max() > 1e100:
            ending = Ending.DIVERGED
            break
        if np.abs(theta - thetas[-1]).max() < eta * tolerance:
            ending = Ending.CONVERGED
            break
        thetas.append(theta)
    J = losses(np.array(thetas), X, y, alpha, penalty, weights)
    if ending is Ending.OUT_OF_STEPS and (np.diff(J[len(J) // 2 :]) > 1e-12).any():
        ending = Ending.OSCILLATING
    return Run(np.array(thetas), J, ending)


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
    thetas = [np.zeros(X.shape[1]) if start is None else np.asarray(start, dtype=float)]
    ending, l2 = Ending.OUT_OF_STEPS, alpha * (penalty == "l2")
    for _ in range(n_iters):
        theta = thetas[-1]
        g, H = gradient(theta, X, y, l2, "l2", weights), hessian(theta, X, l2, weights)
        s = np.sqrt(np.diag(H)) + 1e-150
        if penalty == "l1" and alpha:
            new = theta.copy()
            for _ in range(30):
                for j in range(len(new)):
                    free = new[j] - (g[j] + H[j] @ (new - theta)) / s[j] ** 2
                    new[j] = soft_threshold(free, alpha / s[j] ** 2) if j else free
            step = theta - new
        else:
            step = np.linalg.lstsq(H / np.outer(s, s), g / s)[0] / s
        if step @ H @ step < tolerance**2:
            ending = Ending.CONVERGED
            break
        J = loss(theta, X, y, alpha, penalty, weights)
        while loss(theta - step, X, y, alpha, penalty, weights) > J + 1e-14:
            step /= 2
        thetas.append(theta - step)
    if not alpha and ((X @ thetas[-1]) * (2 * y - 1) > 0).all():
        ending = Ending.NO_FINITE_OPTIMUM
    return Run(np.array(thetas), losses(np.array(thetas), X, y, alpha, penalty, weights), ending)


def optimum(
    features: Matrix,
    y: Vector,
    alpha: float = 0.0,
    penalty: Penalty = "l2",
    weights: Vector | None = None,
    start: Vector | None = None,
) -> Run:
    """The θ with the least J, whatever the units of the features."""
    return newton(add_intercept(features), y, 100, alpha, penalty, weights, start)

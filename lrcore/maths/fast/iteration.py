"""Newton and quasi-Newton iterations. Each yields plans; the caller decides when to stop."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lrcore.maths.fast.lasso import lasso_step
from lrcore.maths.fast.problem import Point, Problem
from lrcore.maths.linear import solve
from lrcore.maths.types import Matrix, Vector

MAX_STEPS = 200
REUSE_FROM = 200_000  # n·d²: below this a fresh Hessian costs less than an extra step
MANY_FEATURES = 100


class Plan(NamedTuple):
    """Where the iteration stands, and the step that it means to take."""

    point: Point
    step: Vector
    gain: float  # the fall in J if it kept its present slope for the whole step; 0 at the optimum
    hessian: Matrix | None
    exact: bool  # the Hessian is that of all the rows, at this very point


def newton_plans(problem: Problem, point: Point, guess: Matrix | None = None) -> Iterator[Plan]:
    """Newton's method, which on large problems keeps a Hessian for as long as it serves.

    `point` must be the one last evaluated; `guess` is an approximate Hessian to begin with.
    """
    n, d = problem.features.shape
    reuse = n * d * d > REUSE_FROM or guess is not None
    H, last_gain = guess, np.inf
    for _ in range(MAX_STEPS):
        plan = None if H is None else _plan(problem, point, H, exact=False)
        if plan is None or not _still_serves(problem, plan, last_gain):
            plan = _fresh_plan(problem, point)
        yield plan
        step = plan.step
        if last_gain == np.inf and plan.exact and not np.count_nonzero(point.theta[1:]):
            # From w = 0 the gain is the R² of a least-squares fit, and for Gaussian classes
            # the optimum lies 1/(1 − R²) steps away.
            step = step / max(1 - plan.gain, 0.25)
        reached = _line_search(problem, point, step, plan.gain)
        stuck = reached is None or reached.loss >= point.loss
        if reached is None or (stuck and plan.exact and plan.gain > last_gain / 2):
            if plan.exact:
                return
            reached = problem.evaluate(point.theta)
        H = None
        # Far from the optimum the curvature changes too fast for an old Hessian to help.
        if reuse and not stuck and plan.hessian is not None and plan.gain < 0.1 * point.loss:
            H = _bfgs(plan.hessian, reached.theta - point.theta, reached.gradient - point.gradient)
        point, last_gain = reached, plan.gain


def _still_serves(problem: Problem, plan: Plan, last_gain: float) -> bool:
    if not problem.penalised and plan.gain < 1e-13 * plan.point.loss:
        return False  # standard errors and the test for separation need the exact Hessian
    dear = problem.features.shape[1] >= MANY_FEATURES
    return 0 <= plan.gain < last_gain * (0.25 if dear else 0.03)


def _fresh_plan(problem: Problem, point: Point) -> Plan:
    if problem.lasso is None or len(point.theta) <= MANY_FEATURES:
        return _plan(problem, point, problem.hessian(), exact=True)
    # Most weights will stay at 0: look only at those in use and those most eager to join them.
    eagerness = np.abs(point.gradient[1:]) / problem.lasso[1:]
    in_use = point.theta[1:] != 0
    eagerness[in_use] = np.inf
    count = min(np.count_nonzero(eagerness > 1), 2 * np.count_nonzero(in_use) + 30)
    chosen = np.sort(np.argsort(-eagerness)[:count])
    at = np.concatenate([[0], chosen + 1])
    step = np.zeros(len(point.theta))
    H = problem.hessian(chosen)
    step[at] = lasso_step(H, point.gradient[at], point.theta[at], problem.lasso[at])
    return Plan(point, step, _gain(problem, point, step), None, exact=True)


def _plan(problem: Problem, point: Point, H: Matrix, exact: bool) -> Plan:
    if problem.lasso is None:
        step = -solve(H, point.gradient)
    else:
        step = lasso_step(H, point.gradient, point.theta, problem.lasso)
    return Plan(point, step, _gain(problem, point, step), H, exact)


def _gain(problem: Problem, point: Point, step: Vector) -> float:
    gain = -point.gradient.dot(step)
    if problem.lasso is not None:
        gain += problem.lasso.dot(np.abs(point.theta) - np.abs(point.theta + step))
    return float(gain)


def _line_search(problem: Problem, point: Point, step: Vector, gain: float) -> Point | None:
    """Shorten the step until J falls, give or take rounding."""
    for _ in range(50):
        trial = problem.evaluate(point.theta + step)
        if trial.loss <= point.loss * (1 + 1e-14) - 1e-4 * gain:
            return trial
        shrink = 0.5 if trial.loss < 10 * point.loss else 0.1
        step, gain = step * shrink, gain * shrink
    return None


def _bfgs(H: Matrix, step: Vector, change: Vector) -> Matrix | None:
    """Correct H so that it explains the `change` in the gradient over the last step."""
    expected = H.dot(step)
    seen, foreseen = change.dot(step), expected.dot(step)
    if not 0 < foreseen / 10 < seen:
        return None
    H = H + change[:, None] * (change / seen) - expected[:, None] * (expected / foreseen)
    return H if H.diagonal().min() >= 0 else None


def lbfgs_plans(problem: Problem, point: Point) -> Iterator[Plan]:
    """L-BFGS for an L2 fit with many features, until forming Hessians would have been cheaper."""
    assert problem.ridge is not None
    features, rate = problem.features, problem.base_rate()
    n, d = features.shape
    mean = np.full(n, 1 / n).dot(features)
    variance = np.maximum(np.einsum("ij,ij->j", features, features) / n - mean**2, 0)
    diagonal = rate * (1 - rate) * np.concatenate([[1.0], variance]) + problem.ridge

    def precondition(g: Vector) -> Vector:
        """H⁻¹g if the features were uncorrelated."""
        result = np.concatenate([g[:1], g[1:] - mean * g[0]]) / diagonal
        result[0] -= mean.dot(result[1:])
        return result

    memory: deque[tuple[Vector, Vector, float]] = deque(maxlen=12)
    stretch = 1.0
    for _ in range(min(MAX_STEPS, 10 + d // 5)):
        step, amounts = -point.gradient, []
        for moved, change, product in reversed(memory):
            amounts.append(moved.dot(step) / product)
            step -= amounts[-1] * change
        step = stretch * precondition(step)
        for (moved, change, product), amount in zip(memory, reversed(amounts), strict=True):
            step += (amount - change.dot(step) / product) * moved
        gain = _gain(problem, point, step)
        # An L-BFGS step can fall far short, so it must promise much less before it ends a run.
        yield Plan(point, step, 100 * gain, None, exact=False)
        reached = _line_search(problem, point, step, gain)
        if reached is None:
            return
        moved, change = reached.theta - point.theta, reached.gradient - point.gradient
        if (product := moved.dot(change)) <= 0:
            return
        memory.append((moved, change, product))
        point, stretch = reached, product / change.dot(precondition(change))

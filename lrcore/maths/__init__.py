"""The formulas of the course, as plain numpy functions."""

from lrcore.maths.model import add_intercept, logit, sigmoid
from lrcore.maths.objective import (
    gradient,
    hessian,
    loss,
    losses,
    safe_step,
    sample_cost,
    sample_error,
)
from lrcore.maths.penalties import penalty_gradient, penalty_value, soft_threshold
from lrcore.maths.run import Ending, Run
from lrcore.maths.solvers import gradient_descent, newton, optimum

__all__ = [
    "Ending",
    "Run",
    "add_intercept",
    "gradient",
    "gradient_descent",
    "hessian",
    "logit",
    "loss",
    "losses",
    "newton",
    "optimum",
    "penalty_gradient",
    "penalty_value",
    "safe_step",
    "sample_cost",
    "sample_error",
    "sigmoid",
    "soft_threshold",
]

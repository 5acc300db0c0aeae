"""The formulas of the course, as plain numpy functions."""

from lrcore.maths import metrics
from lrcore.maths.fast.fitting import optimum
from lrcore.maths.features import Scaler, polynomial_features, polynomial_names, standardise
from lrcore.maths.likelihood import aic, deviance, likelihood_ratio_test, null_deviance
from lrcore.maths.many_classes import (
    one_hot,
    softmax,
    softmax_gradient,
    softmax_loss,
    softmax_steps,
)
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
from lrcore.maths.sampling import (
    balanced_weights,
    cross_validate,
    k_folds,
    oversample,
    train_test_split,
    undersample,
)
from lrcore.maths.solvers import (
    descent_steps,
    gradient_descent,
    newton,
    newton_step,
    newton_steps,
)
from lrcore.maths.stochastic import batches, stochastic_descent, stochastic_steps

__all__ = [
    "Ending",
    "Run",
    "Scaler",
    "add_intercept",
    "aic",
    "balanced_weights",
    "batches",
    "cross_validate",
    "descent_steps",
    "deviance",
    "gradient",
    "gradient_descent",
    "hessian",
    "k_folds",
    "likelihood_ratio_test",
    "logit",
    "loss",
    "losses",
    "metrics",
    "newton",
    "newton_step",
    "newton_steps",
    "null_deviance",
    "one_hot",
    "optimum",
    "oversample",
    "penalty_gradient",
    "penalty_value",
    "polynomial_features",
    "polynomial_names",
    "safe_step",
    "sample_cost",
    "sample_error",
    "sigmoid",
    "soft_threshold",
    "softmax",
    "softmax_gradient",
    "softmax_loss",
    "softmax_steps",
    "standardise",
    "stochastic_descent",
    "stochastic_steps",
    "train_test_split",
    "undersample",
]

"""Fit scikit-learn's model for a frame."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from sklearn import config_context
lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.linear_model import LogisticRegression

from lrcore.maths.types import Matrix, Vector


def fitted(features: Matrix, y: NDArray, **settings: Any) -> tuple[Any, bool]:
    """scikit-learn's model, and whether it warned that it had not converged."""
    # The data is finite and the controls keep each value in range, so those checks are skipped.
    trusting = config_context(assume_finite=True, skip_parameter_validation=True)
    with trusting, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = LogisticRegression(**settings).fit(features, y)
    return model, any(warning.category is ConvergenceWarning for warning in caught)


def theta_of(model: Any) -> Vector:
    return np.r_[model.intercept_, model.coef_[0]]

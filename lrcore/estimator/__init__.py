"""Logistic regression as a scikit-learn estimator, built on `lrcore.maths`."""

from lrcore.estimator.classifier import LogisticRegression
from lrcore.estimator.summary import Summary

__all__ = ["LogisticRegression", "Summary"]

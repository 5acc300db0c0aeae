"""Chapter 07: flexible models, the penalties that restrain them, and how to descend with one."""

from lrcore.figures.ch07_regularization.penalties import (
    coefficient_paths,
    diamond_and_circle,
    penalised_descent,
)
from lrcore.figures.ch07_regularization.polynomials import polynomial_degree, regularization

__all__ = [
    "polynomial_degree",
    "regularization",
    "diamond_and_circle",
    "penalised_descent",
    "coefficient_paths",
]

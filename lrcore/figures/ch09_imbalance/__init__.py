"""Chapter 09: prevalence, four remedies for a rare class, costs, and a leak."""

from lrcore.figures.ch09_imbalance.digits import cost_of_mistakes, resampling_leak
from lrcore.figures.ch09_imbalance.factory import four_remedies, prevalence

__all__ = ["prevalence", "four_remedies", "cost_of_mistakes", "resampling_leak"]

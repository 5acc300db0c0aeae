"""The record of a fit: every θ, every loss, and how it ended."""

from dataclasses import dataclass
from enum import StrEnum

from lrcore.maths.types import Matrix, Vector


class Ending(StrEnum):
    CONVERGED = "converged"
    OUT_OF_STEPS = "out of steps"
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"
    NO_FINITE_OPTIMUM = "no finite optimum"


@dataclass(frozen=True, eq=False)
class Run:
    thetas: Matrix
    losses: Vector
    ending: Ending
    advice: str = ""

    @property
    def theta(self) -> Vector:
        return self.thetas[-1]

    @property
    def steps(self) -> int:
        return len(self.thetas) - 1

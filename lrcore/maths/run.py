"""The record of a fit: every θ, every loss, and how it ended."""

from dataclasses import dataclass
from enum import StrEnum

from lrcore.maths.types import Matrix, Vector

SEPARABLE = (
    "A boundary separates the classes, wholly or in part, so J keeps falling as the weights grow "
    "and no θ is best. Add a penalty, such as alpha=0.01."
)


class Ending(StrEnum):
    CONVERGED = "converged"
    OUT_OF_STEPS = "out of steps"
    OSCILLATING = "oscillating"
    DIVERGED = "diverged"
    NO_FINITE_OPTIMUM = "no finite optimum"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Row k of `thetas` is θ after k steps, and `losses[k]` is J there. All are finite."""

    thetas: Matrix
    losses: Vector
    ending: Ending
    advice: str = ""  # what went wrong and what to try; empty if the run converged
    standard_errors: Vector | None = None  # from `optimum`, when unpenalised and unique

    @property
    def theta(self) -> Vector:
        """Where the run ended."""
        return self.thetas[-1]

    @property
    def steps(self) -> int:
        return len(self.thetas) - 1

    def cut_to(self, n_iters: int) -> Run:
        """The run as it would have ended with at most this many steps."""
        if self.steps <= n_iters:
            return self
        thetas, losses = self.thetas[: n_iters + 1], self.losses[: n_iters + 1]
        if self.ending is Ending.NO_FINITE_OPTIMUM:
            return Run(thetas, losses, self.ending, self.advice)
        return Run(thetas, losses, Ending.OUT_OF_STEPS, "J was still falling. Raise n_iters.")

    def __repr__(self) -> str:
        steps = "1 step" if self.steps == 1 else f"{self.steps:,} steps"
        return f"<Run: {self.ending} after {steps}, J = {self.losses[-1]:.4g}>"

"""Let a live figure use a student's function, whatever state that function is in."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrcore.practice.running import run

_LONGEST_PROBLEM = 110


@dataclass(frozen=True)
class Trial:
    """The numbers that the student's function led to, or a sentence on why there are none."""

    values: NDArray[np.float64] | None
    problem: str = ""


def try_out(
    function: Callable[..., Any], shape: tuple[int, ...], job: Callable[[Callable[..., Any]], Any]
) -> Trial:
    """Run `job(function)`, where each call of the function should give an array of `shape`.

    The function gets copies of its arguments. The values may hold NaN or infinity.
    """
    results = []

    def checked(*arguments: Any) -> NDArray[np.float64]:
        returned = function(*deepcopy(arguments))
        if returned is None or returned is Ellipsis:
            raise NotImplementedError
        values = np.asarray(returned, dtype=float)
        if values.shape != shape:
            raise ValueError(f"it returned shape {values.shape}, where {shape} is needed")
        return values

    outcome = run(lambda: results.append(np.asarray(job(checked), dtype=float)), ())
    if outcome.error is NotImplementedError:
        return Trial(None, "Your function returns nothing yet: write it, then run this cell again.")
    if outcome.error:
        return Trial(None, f"Your function failed: {outcome.error_text}"[:_LONGEST_PROBLEM])
    return Trial(results[0])

"""A curve that the student's own function produced, beside the right one."""

import numpy as np
from matplotlib.axes import Axes

from lrcore.maths.types import Vector
from lrcore.panels.palette import YOURS, varied


def draw(axes: Axes, inputs: Vector, values: Vector) -> None:
    """Draw it on top, wide enough to show where it covers the right curve."""
    axes.plot(inputs, np.clip(values, -1e3, 1e3), zorder=3, **varied(YOURS, linewidth=4))


def worst(values: Vector, right: Vector) -> int | None:
    """Where it is furthest from the right curve, counting NaN as furthest; None if they agree."""
    if np.allclose(values, right, rtol=0, atol=1e-3):
        return None
    return int(np.argmax(np.abs(values - right).clip(max=1e9).round(6)))  # ties go to the first


def contrast(value: float, right: float) -> str:
    """The student's value and the right one, in words."""
    shown = f"{value:z.3g}".replace("nan", "NaN").replace("inf", "∞").replace("-", "−")
    return f"yours gives {shown} where it should give {right:.3g}"

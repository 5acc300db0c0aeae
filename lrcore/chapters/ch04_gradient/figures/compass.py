"""The slope of J in every direction."""

from functools import partial

import numpy as np

from lrcore import maths
from lrcore.chapters.dozen import Dozen, arrows, heading, theta_sliders
from lrcore.live import Explorer, Panels, int_slider
from lrcore.maths.types import Vector
from lrcore.panels import landscape
from lrcore.panels.frames import Scale, chart
from lrcore.panels.palette import BEST, MODEL, NOW, SOLID_RIVAL, key
from lrcore.writing import written

ANGLES, LENGTH = np.linspace(0, 360, 73), 1.5  # of the arrows


def _bearing(step: Vector) -> float:
    """The angle of a step, in degrees from 0 to 360."""
    return float(np.degrees(np.arctan2(step[1], step[0])) % 360)


class Compass:
    def __init__(self, birds: Dozen, angle: int, w: float, b: float) -> None:
        self.birds, self.angle, self.theta = birds, angle, np.array([b, w])
        self.gradient = maths.gradient(self.theta, birds.X, birds.y)
        self.slope = float(self.gradient @ heading(angle))

    def draw(self, panels: Panels) -> None:
        uphill, steepest = _bearing(self.gradient), float(np.linalg.norm(self.gradient))
        arrows(panels["map"], self.theta, LENGTH * heading(uphill), SOLID_RIVAL, head=0.4)
        arrows(panels["map"], self.theta, LENGTH * heading(self.angle), MODEL, head=0.4)
        landscape.now(panels["map"], self.theta)
        panels["slope"].plot(ANGLES, heading(ANGLES) @ self.gradient, **MODEL)
        panels["slope"].plot([uphill, uphill], [0, steepest], **SOLID_RIVAL)
        panels["slope"].plot(self.angle, self.slope, **NOW)

    def __str__(self) -> str:
        downhill, star = _bearing(-self.gradient), _bearing(self.birds.best - self.theta)
        words = (
            f"Facing {self.angle}°, the slope is {written(self.slope, 3)}. It is greatest along "
            f"∇J, at {_bearing(self.gradient):.0f}°, where it is ‖∇J‖ = "
            f"{np.linalg.norm(self.gradient):.3f}. "
        )
        if heading(self.angle) @ heading(downhill) > np.cos(np.radians(20)):
            words += f"Steepest downhill is {downhill:.0f}°, and the minimum lies at {star:.0f}°."
        return words.strip()


def steepest_direction() -> Explorer:
    """Turn on the spot: the slope is greatest along ∇J."""
    birds = Dozen()
    direction = Scale("direction of s (°)", (-8, 368), range(0, 361, 90))
    slope = Scale("slope of J", (-0.7, 0.7), [-0.5, 0, 0.5], guide=0)
    return Explorer(
        controls={
            "angle": int_slider("direction (°)", 120, 0, 360),
            **theta_sliders(2, 4, margin=LENGTH),
        },
        compute=partial(Compass, birds),
        panels={
            "map": birds.map("Where you face (drag θ)", true_angles=True),
            "slope": chart("The slope that way", direction, slope),
        },
        legend=[
            key("your direction s", MODEL),
            key("direction of ∇J", SOLID_RIVAL),
            key("minimum", BEST),
        ],
        drags={"map": ("b", "w")},
        height=340,
    )

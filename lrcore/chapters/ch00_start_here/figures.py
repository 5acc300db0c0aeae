"""Chapter 00: a first look at a model that learns."""

from functools import partial

import numpy as np

from lrcore import data
from lrcore.live import Explorer, Panels, int_slider, slider
from lrcore.maths import Scaler, add_intercept, gradient_descent, sigmoid
from lrcore.panels import plane
from lrcore.panels.frames import Scale, chart, titled
from lrcore.panels.palette import GUIDE, MODEL, NOW, class_keys, key, varied
from lrcore.panels.scoring import in_own_units, is_right

__all__ = ["teaser"]

STEPS, ETA = 160, 0.15
START = (0.0, -2.0, 1.0)  # a poor guess, so that there is something to learn
NEW_BIRD = varied(NOW, marker="D")


class Training:
    """The penguins, with θ and the number of birds that are right after each step."""

    def __init__(self) -> None:
        self.birds = birds = data.penguins()
        scaler = Scaler.fit(birds.X)
        X = add_intercept(scaler.transform(birds.X))
        learnt = gradient_descent(X, birds.y, ETA, STEPS, start=np.array(START)).thetas
        self.thetas = in_own_units(learnt, scaler)
        self.right = is_right(self.thetas, birds.X, birds.y).sum(axis=1)
        self.per_cent = 100 * self.right / len(X)


class Moment:
    """One step of the training, and p that the new bird is male."""

    def __init__(self, run: Training, step: int, depth: float, mass: float) -> None:
        self.run, self.step, self.depth, self.mass = run, step, depth, mass
        self.p = float(sigmoid(run.thetas[step] @ [1, depth, mass]))

    def draw(self, panels: Panels) -> None:
        run, step = self.run, self.step
        plane.model(panels["data"], run.thetas[step], run.birds.X, run.birds.y)
        panels["data"].plot(self.depth, self.mass, clip_on=False, **NEW_BIRD)
        panels["progress"].plot(run.per_cent[: step + 1], **MODEL)
        panels["progress"].plot(step, run.per_cent[step], **NOW)

    def __str__(self) -> str:
        run, step, p = self.run, self.step, self.p
        when = f"After step {step}" if step else "Before it has learnt anything"
        chance = np.select([p < 0.01, p > 0.99], ["under 1%", "over 99%"], f"{p:.0%}")
        return (
            f"{when}, the model gets {run.right[step]} of the {len(run.birds.y)} birds right "
            f"({run.per_cent[step]:.0f}%). For the new bird, with a {self.depth:.1f} mm bill and a "
            f"mass of {self.mass:,.0f} g, it puts the chance of male at {chance}."
        )


def teaser() -> Explorer:
    """A boundary learns to tell male penguins from female, and judges a bird that you place."""
    run = Training()
    birds, whole = run.birds, (range(STEPS + 1), run.per_cent, GUIDE)
    steps, right = Scale("step", (-4, STEPS + 4)), Scale("on the right side (%)", (40, 100))
    return Explorer(
        controls={
            "step": int_slider("step", 0, 0, STEPS),
            "depth": slider("bill depth", 19.5, 13, 22, 0.1),
            "mass": slider("body mass", 5200, 2500, 6500, 10),
        },
        compute=partial(Moment, run),
        panels={
            "data": titled("The birds, and the line", plane.setup, birds.X, birds.feature_names),
            "progress": chart("How well the line does", steps, right, [whole]),
        },
        legend=[
            *class_keys(birds.class_names),
            key("new bird", NEW_BIRD),
            key("the model", MODEL),
        ],
        play="step",
        presets={
            "trained": {"step": STEPS},
            "a close call": {"step": STEPS, "depth": 16.5, "mass": 4450},
        },
        drags={"data": ("depth", "mass")},
        height=260,
        left_margins={"data": 70},
    )

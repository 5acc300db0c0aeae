import pytest

from lrcore import figures
from lrcore.live import Explorer, slider
from tests.figures.sweep import sweep


@pytest.mark.parametrize("name", figures.catalog())
def test_every_control_at_its_ends_and_corners(name):
    explorer = figures.catalog()[name]()
    sweep(explorer)
    explorer.close()


def fragile(**callbacks):
    parts = {
        "controls": {"x": slider("x", 0.5, 0, 1, 0.01)},
        "compute": lambda x: x,
        "draw": lambda panels, x: panels["main"].axvline(x),
        "describe": lambda x: f"x = {x}",
    }
    return Explorer(**parts | callbacks)


@pytest.mark.parametrize(
    "callbacks",
    [
        {"compute": lambda x: 1 / x},
        {"draw": lambda panels, x: 1 / (1 - x)},
        {"describe": lambda x: str(1 / x)},
        {"actions": {"Go": lambda: 1 / 0}},
        {"on_pointer": lambda pointer: 1 / 0},
    ],
    ids=lambda callbacks: next(iter(callbacks)),
)
def test_the_sweep_goes_red_for_a_callback_that_raises(callbacks):
    sweep(fragile())
    with pytest.raises(ZeroDivisionError):
        sweep(fragile(**callbacks))

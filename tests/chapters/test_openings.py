"""A curve that answers a question is drawn only as far as the reader has gone."""

import numpy as np
import pytest

from lrcore import figures


def reaches(figure, panel, place):
    """Whether a curve of the panel, still or moving, has a point near this place across it."""
    painter = figure.painter(900, 1)
    with painter.drawn(figure.state):
        lines = [line.get_xdata() for line in painter.panels[panel].lines]
    return any(len(across) > 2 and np.isclose(across, place, rtol=0.03).any() for across in lines)


@pytest.mark.parametrize(
    ("name", "panel", "place", "setting"),
    [
        ("cost_of_p", "female", 0.5, {"p": 0.9}),
        ("three_costs", "saving", -5, {"z": -6}),
        ("likelihood", "log", 2.5, {"w": 1.85}),
        ("three_tangents", "log p", -5, {"z": -6}),
        ("regularization", "loss", 0.01, {"alpha": 1}),
        ("one_threshold", "pr", 0.8, {"threshold": 0.9}),
        ("one_threshold", "pr", 0.98, {"threshold": 0.1}),
    ],
)
def test_the_telling_part_of_a_curve_waits_for_the_reader(name, panel, place, setting):
    figure = getattr(figures, name)()
    assert not reaches(figure, panel, place)
    figure.set(**setting)
    assert reaches(figure, panel, place)

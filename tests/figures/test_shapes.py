"""Our quick shapes give the pixels of the matplotlib collections that they stand in for."""

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from lrcore.live import Explorer
from lrcore.panels.shapes import Shapes, Stamps

PATHS = [Path([[0.2, 0.1], [0.9, 0.3], [0.4, 1.4]]), Path([[0.1, 0.5], [1.3, 0.6], [0.5, 0.8]])]
COLOURS = [(0.1, 0.4, 0.8), (0.9, 0.4, 0.0)]
PLACES = np.array([[0.2, 0.3], [0.95, 0.7]])


def figure(draw, scale="linear"):
    return Explorer(
        controls={},
        compute=lambda: None,
        setup=lambda panels: panels["main"].set(yscale=scale, xlim=(0, 1), ylim=(0.05, 1)),
        draw=lambda panels, _: draw(panels["main"]),
        describe=str,
    )


def collection(axes, **style):
    axes.add_collection(PathCollection(PATHS, facecolors=COLOURS, linewidths=0, **style))


@pytest.mark.parametrize("scale", ["linear", "log"])
@pytest.mark.parametrize("smooth", [True, False])
def test_shapes(scale, smooth):
    ours = figure(lambda axes: axes.add_artist(Shapes(PATHS, COLOURS, smooth=smooth)), scale)
    assert ours.png() == figure(lambda axes: collection(axes, antialiaseds=smooth), scale).png()


def test_stamps():
    def theirs(axes):
        placing = {"offset_transform": axes.transData, "transform": IdentityTransform()}
        collection(axes, sizes=[40**2], offsets=PLACES, **placing)

    ours = figure(lambda axes: axes.add_artist(Stamps(PATHS, COLOURS, PLACES, size=40)))
    assert ours.png() == figure(theirs).png()


def test_shapes_are_in_a_vector_file(tmp_path):
    figure(lambda axes: axes.add_artist(Shapes(PATHS, COLOURS))).save(tmp_path / "shapes.svg")
    assert "fill: #e66600" in (tmp_path / "shapes.svg").read_text()

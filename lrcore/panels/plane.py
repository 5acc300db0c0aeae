"""Two features as a plane: the samples, the shading of p, and the decision boundary."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.path import Path
from numpy.typing import NDArray

from lrcore.data import Dataset
from lrcore.maths import logit
from lrcore.maths.types import Matrix, Vector
from lrcore.panels.names import short
from lrcore.panels.palette import CLASS_COLOURS, MODEL, class_style, paled
from lrcore.panels.shapes import Shapes

GRID_SIDE = 72
_ROUGH_PIXELS = 500  # across a plane

# Ten bands of p, a tenth each: white at one half, and deeper towards either class's colour.
_BAND_EDGES = np.r_[-np.inf, logit(np.arange(1, 10) / 10), np.inf]
_DEPTHS = np.array([0.03, 0.09, 0.16, 0.23, 0.31])[:, None]
_TINTS = [paled(colour, _DEPTHS) for colour in CLASS_COLOURS]
_BAND_COLOURS = np.vstack([_TINTS[0][::-1], _TINTS[1]])
_GRID = np.meshgrid(np.linspace(0, 1, GRID_SIDE), np.linspace(0, 1, GRID_SIDE))


def setup(axes: Axes, features: Matrix, names: Sequence[str]) -> None:
    """Frame the samples, with a little room around them, and name the axes."""
    low, high = features.min(axis=0), features.max(axis=0)
    room = np.where(high > low, 0.07 * (high - low), 1)
    low, high = low - room, high + room
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set(xlabel=short(names[0], 25), ylabel=short(names[1], 28))
    axes.locator_params(nbins=5)


def setup_standardised(axes: Axes, data: Dataset) -> None:
    """The same, saying that the features are not in their own units."""
    setup(axes, data.X, data.feature_names)
    across, up = (f"{short(name, 15)} (standardised)" for name in data.feature_names)
    axes.set(xlabel=across, ylabel=up)


def samples(axes: Axes, features: Matrix, y: NDArray, held_out: bool = False) -> None:
    """Mark each sample by its class. Under shading, call this in `draw` so that it lies on top."""
    for label in (0, 1):
        axes.plot(*features[y == label].T, **class_style(label, held_out))


def shade(axes: Axes, theta: Vector) -> None:
    """Colour the plane by the p of a straight-line model θ = (b, w₁, w₂)."""
    tint(axes, map(Path, _strips(axes, theta, _BAND_EDGES)), _BAND_COLOURS)


def boundary(
    axes: Axes, theta: Vector, threshold: float = 0.5, style: dict[str, Any] = MODEL
) -> None:
    """Draw the straight line on which p equals the threshold."""
    level = logit(np.array([threshold, threshold]))
    ends = _strips(axes, theta, level)[0, :2]
    axes.plot(*ends.T, transform=axes.transAxes, zorder=3, **style)


def model(axes: Axes, theta: Vector, features: Matrix, y: NDArray, held_out: bool = False) -> None:
    """A straight-line model with its samples: the shading, the marks and the boundary."""
    shade(axes, theta)
    samples(axes, features, y, held_out)
    boundary(axes, theta)


def grid(axes: Axes) -> Matrix:
    """Points that cover the plane, one a row. Score them for `shade_curved`."""
    across = np.linspace(*axes.get_xlim(), GRID_SIDE)
    up = np.linspace(*axes.get_ylim(), GRID_SIDE)
    return np.column_stack([np.tile(across, GRID_SIDE), np.repeat(up, GRID_SIDE)])


def shade_curved(axes: Axes, scores: Vector) -> None:
    """Colour the plane by p, given any model's score z at each point of `grid`."""
    # Each band runs on under the next, so that simplifying their outlines opens no seams.
    tracer, tops = _tracer(scores), np.r_[_BAND_EDGES[2:], np.inf]
    bands = map(tracer.filled, _BAND_EDGES[:-1], tops, strict=True)
    tint(axes, (_path(*band) for band in bands), _BAND_COLOURS)


def region(scores: Vector, above: float) -> Path:
    """Where the scores on `grid` are above this value, for `tint`."""
    return _path(*_tracer(scores).filled(above, np.inf))


def tint(axes: Axes, regions: Iterable[Path], colours: Iterable[Vector]) -> None:
    """Colour some regions, given in fractions of the axes, under all else that moves."""
    axes.add_artist(Shapes(regions, colours, axes.transAxes, smooth=False, zorder=0))


def boundary_curved(
    axes: Axes, scores: Vector, threshold: float = 0.5, style: dict[str, Any] = MODEL
) -> None:
    """Draw the curve on which p equals the threshold, given the scores on `grid`."""
    ((points,),) = _tracer(scores).lines(float(logit(np.array(threshold))))
    if points is not None:
        axes.plot(*points.T, transform=axes.transAxes, zorder=3, **style)


def curved_model(
    axes: Axes, scores: Vector, features: Matrix, y: NDArray, held_out: bool = False
) -> None:
    """As `model`, for any model, given its scores on `grid`."""
    shade_curved(axes, scores)
    samples(axes, features, y, held_out)
    boundary_curved(axes, scores)


def _strips(axes: Axes, theta: Vector, levels: Vector) -> NDArray:
    """Four corners for the strip between each two levels of z, in fractions of the axes."""
    limits = np.array([axes.get_xlim(), axes.get_ylim()])
    slope = theta[1:] * (limits[:, 1] - limits[:, 0])
    centre_score = theta[0] + theta[1:] @ limits.mean(axis=1)
    steepness = np.hypot(*slope)
    if steepness > 1e-12:
        across = slope / steepness
        distances = np.clip((levels - centre_score) / steepness, -1, 1)  # 1 is out of sight
    else:  # the same p everywhere
        across, distances = np.array([1.0, 0.0]), np.where(levels > centre_score, 1, -1)
    feet, along = 0.5 + np.outer(distances, across), np.array([-across[1], across[0]])
    return np.stack([feet[:-1] - along, feet[:-1] + along, feet[1:] + along, feet[1:] - along], 1)


def _tracer(scores: Vector) -> Any:
    field = np.clip(scores, -1e9, 1e9).reshape(GRID_SIDE, GRID_SIDE)
    return contour_generator(
        _GRID[0], _GRID[1], field, fill_type="ChunkCombinedCode", line_type="ChunkCombinedNan"
    )


def _path(points: list[Any], codes: list[Any]) -> Path:
    """Without the points that make no visible difference, which are most of a frame's bytes."""
    if points[0] is None:
        return Path(np.empty((0, 2)))
    path = Path(points[0] * _ROUGH_PIXELS, codes[0])
    path.simplify_threshold = 0.3
    simple: Any = path.cleaned(simplify=True)
    return Path(simple.vertices[:-1] / _ROUGH_PIXELS, simple.codes[:-1])

"""What the browser replays is what matplotlib itself paints."""

import base64
import io

import numpy as np
import pytest
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke
from PIL import Image, ImageFilter

from lrcore import figures
from lrcore.live import REPLAY_JS, Drawing, Explorer, slider
from lrcore.live.controls import positions
from tests.browser import harness

REPLAY = """async drawings => {
  const canvas = document.createElement('canvas'), replay = new Replay(canvas);
  for (const {frame, parts} of drawings) replay.learn(parts), await replay.show(frame);
  return canvas.toDataURL().split(',')[1];
}"""
WIDTH, RATIO = 800, 1.5
MOST_DIFFERENCE = 40  # of 255, anywhere, once smoothing is blurred away

rng = np.random.default_rng(0)
POINTS, GRID = rng.random((2, 400)), np.linspace(0, 1, 30)
HILLS = np.sin(5 * GRID) * np.cos(4 * GRID[:, None])


def words(axes, a):
    axes.text(0.1, a, f"θ₁ = {a} 密度\nsecond line", size=14, rotation=20, color="purple")
    axes.text(0.5, 0.2, r"$\frac{1}{1+e^{-z}}$", parse_math=True, size=18)
    axes.text(
        0.7, 0.5, "halo", weight="bold", path_effects=[withStroke(linewidth=4, foreground="y")]
    )
    axes.annotate("here", (a, 0.1), (0.2, 0.3), arrowprops={}, bbox={"boxstyle": "round"})


def changed_axis(axes, a):
    axes.plot([0.01, 10 * a], [0, a], "s-.", label="a line")
    axes.set(xscale="log", xlim=(0.01, 20 * a), ylabel=f"up to {a}", title=f"a = {a}")
    axes.set_yticks([0, a], ["none", "all"])
    axes.legend()


def clipped(axes, a):
    lines = axes.plot(POINTS[0], POINTS[1], alpha=0.5)
    lines[0].set_clip_path(Circle((0.5, 0.5), a / 2, transform=axes.transData))
    axes.fill([-1e7, 1e7, 0.5], [-1e7, -1e7, a / 3], color="green", alpha=0.4)
    axes.plot([0, 0.2, np.nan, 0.4, 1e9], [0.9, 0.8, 0.5, 0.9, 1], "x:", color="red")


LECTURERS = {
    "text": words,
    "scatter": lambda axes, a: axes.scatter(
        *POINTS, 200 * a * POINTS[0], POINTS[1], edgecolors="k"
    ),
    "plain scatter": lambda axes, a: axes.scatter(*POINTS * a, marker="^", alpha=0.5),
    "contourf": lambda axes, a: axes.contourf(GRID, GRID, HILLS + a * GRID),
    "contour": lambda axes, a: axes.clabel(axes.contour(GRID, GRID, HILLS + a * GRID)),
    "imshow": lambda axes, a: axes.imshow(HILLS * a, extent=(0, 1, 0, 1), vmin=-1, vmax=1),
    "mesh": lambda axes, a: axes.pcolormesh(GRID, GRID, HILLS + a * GRID, shading="gouraud"),
    "hatch": lambda axes, a: axes.bar([0.2, 0.6], [a, 0.3], 0.2, yerr=0.1, hatch="//", fc="pink"),
    "changed axis": changed_axis,
    "clips and gaps": clipped,
}


def lecturers(name):
    return Explorer(
        controls={"a": slider("a", 0.5, 0.1, 0.9, 0.1)},
        compute=lambda a: a,
        draw=lambda panels, a: LECTURERS[name](panels["main"], a),
        describe=str,
    )


@pytest.fixture(scope="module")
def replayed(browser):
    page = harness.new_page(browser)
    page.add_script_tag(path=REPLAY_JS)

    def last_of(*drawings):
        png = page.evaluate(REPLAY, [vars(drawing) for drawing in drawings])
        return Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")

    return last_of


def difference(one, other):
    blurred = [np.asarray(image.filter(ImageFilter.GaussianBlur(2)), int) for image in (one, other)]
    return np.abs(blurred[0] - blurred[1]).max()


@pytest.mark.parametrize("name", [*figures.catalog(), *LECTURERS])
def test_the_canvas_shows_what_matplotlib_paints(replayed, name):
    explorer = lecturers(name) if name in LECTURERS else figures.catalog()[name]()
    moved = {name: positions(control, 4)[-2] for name, control in explorer.sliders.items()}
    canvas = replayed(*(explorer.drawing(values, WIDTH, RATIO) for values in ({}, moved)))
    assert difference(canvas, explorer.frame(moved, WIDTH, RATIO)[0]) <= MOST_DIFFERENCE
    explorer.close()


def test_the_comparison_goes_red_for_any_one_thing_left_out(replayed):
    explorer = lecturers("text")
    drawing, painted = explorer.drawing({}, WIDTH, RATIO), explorer.frame({}, WIDTH, RATIO)[0]
    for part in drawing.frame["moving"]:
        rest = [other for other in drawing.frame["moving"] if other != part]
        canvas = replayed(Drawing(drawing.frame | {"moving": rest}, drawing.parts))
        assert difference(canvas, painted) > MOST_DIFFERENCE

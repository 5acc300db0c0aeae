"""What a teacher would use instead: one boundary and loss curve under an eta slider, three ways.

Each is written to be quick in its own style, and draws less than lrcore's descent figure does.
"""

import ipywidgets
import numpy as np
from IPython import get_ipython
from IPython.display import display

from lrcore import data, gradient_descent, sigmoid
from lrcore.maths import add_intercept, standardise

NAMES = ("interact", "ipympl", "plotly")

BIRDS = data.penguins()
FEATURES, SIDE = standardise(BIRDS.X), np.linspace(-3, 3, 72)


def scene(eta):
    """The probabilities on a grid, the boundary's heights, and the losses."""
    run = gradient_descent(add_intercept(FEATURES), BIRDS.y, eta, 100, start=np.array([0, -2, 1]))
    b, w1, w2 = run.theta
    return sigmoid(b + w1 * SIDE + w2 * SIDE[:, None]), -(b + w1 * SIDE) / w2, run.losses


def eta_slider():
    return ipywidgets.FloatLogSlider(0.02, min=-2, max=1, step=0.01, layout={"width": "450px"})


def pyplot_scene(eta):
    from matplotlib import pyplot

    p, heights, losses = scene(eta)
    figure, (plane, curve) = pyplot.subplots(1, 2, figsize=(9, 3.3), dpi=100)
    shading = plane.imshow(p, "coolwarm", aspect="auto", origin="lower", extent=(-3, 3, -3, 3))
    for label, marker in enumerate("o^"):
        plane.plot(*FEATURES[BIRDS.y == label].T, marker, ms=4)
    plane.set(ylim=(-3, 3), xlabel="bill depth", ylabel="body mass")
    curve.set(ylim=(0, 2), xlabel="step", ylabel="loss")
    return figure, shading, *plane.plot(SIDE, heights, "k"), *curve.plot(losses)


def interact():
    from matplotlib import pyplot

    @ipywidgets.interact(eta=eta_slider())
    def _(eta):
        pyplot_scene(eta)
        pyplot.show()


def ipympl():
    from matplotlib import pyplot

    get_ipython().run_line_magic("matplotlib", "widget")
    eta = eta_slider()
    with pyplot.ioff():
        figure, shading, boundary, curve = pyplot_scene(eta.value)

    def follow(_):
        p, heights, losses = scene(eta.value)
        shading.set_data(p)
        boundary.set_ydata(heights)
        curve.set_data(np.arange(len(losses)), losses)
        figure.canvas.draw_idle()

    eta.observe(follow, "value")
    display(ipywidgets.VBox([eta, figure.canvas]))


def plotly():
    from plotly.graph_objects import FigureWidget

    eta = eta_slider()
    p, heights, losses = scene(eta.value)
    figure = FigureWidget(layout={"width": 900, "height": 330, "showlegend": False})
    figure.set_subplots(1, 2)
    figure.update_layout(yaxis_range=[-3, 3], yaxis2_range=[0, 2], margin={"t": 10, "b": 10})
    figure.add_heatmap(x=SIDE, y=SIDE, z=p, showscale=False)
    figure.add_scatter(x=FEATURES[:, 0], y=FEATURES[:, 1], mode="markers", marker_color=BIRDS.y)
    figure.add_scatter(x=SIDE, y=heights).add_scatter(y=losses, row=1, col=2)
    shading, _, boundary, curve = figure.data

    def follow(_):
        with figure.batch_update():
            shading.z, boundary.y, curve.y = scene(eta.value)

    eta.observe(follow, "value")
    display(ipywidgets.VBox([eta, figure]))

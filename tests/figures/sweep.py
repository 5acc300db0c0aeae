"""Work every control of a figure, as the tests of all figures do."""

import itertools
import re

import numpy as np
import pytest
from matplotlib.transforms import Bbox

from lrcore.live import Pointer
from lrcore.live.controls import ends, options, readout

# Width, room and page: a laptop, half of a wide screen, a phone's book, and a window of 640 px.
WINDOWS = [
    (900, np.inf, 0),
    (528, 560, 0),
    (360, np.inf, None),
    *((272, 200 + 50 * n, n) for n in range(5)),
]
LONGEST_CAPTION, CHARACTERS_A_LINE = 240, 120
MOST_CORNERS = 32


def extremes(explorer, name):
    control = explorer.controls[name]
    return list(ends(control)) if name in explorer.sliders else options(control)


def corners(explorer):
    """All of them, or a seeded choice of many."""
    choices = {name: extremes(explorer, name) for name in explorer.controls}
    every = list(itertools.product(*choices.values()))
    for index in np.random.default_rng(0).permutation(len(every))[:MOST_CORNERS]:
        yield dict(zip(choices, every[index], strict=True))


def look(explorer):
    """Draw the present frame and check what can be checked of any frame."""
    image, caption = explorer.frame(ratio=1)
    assert image.getextrema() != ((255, 255),) * 3, "the picture is blank"
    room = LONGEST_CAPTION + CHARACTERS_A_LINE * explorer.extra_lines
    assert 0 < len(caption) <= room, f"the caption would not fit: {caption}"
    assert not re.search(r"\b(nan|inf)\b|[-−]0\.0+(?![0-9])", caption), caption
    return image.tobytes(), caption


def overflowing(explorer, width, *room_and_page):
    """The panels whose titles or labels do not fit in their share of the picture."""
    painter = explorer.painter(width, 1, *room_and_page)
    with painter.drawn(explorer.state):
        boxes = {name: painter.panels[name].get_tightbbox() for name in painter.cells}
    shares = {n: Bbox(cell.get_points() * painter.ratio) for n, cell in painter.cells.items()}
    return [
        n for n, b in boxes.items() if b and shares[n].padded(1).count_contains(b.corners()) < 4
    ]


def moved_alone(explorer, name, start):
    """The different looks that one control gives while the others stay at `start`."""
    looks = set()
    for value in [start[name], *extremes(explorer, name)]:
        explorer.set(**start | {name: value})
        looks.add(look(explorer))
    return looks


def sweep(explorer):
    opening = look(explorer)
    for window in WINDOWS:
        cut_off = overflowing(explorer, *window)
        assert not cut_off, f"in {window}, text spills out of {cut_off}"

    # A control may need another's help, as alpha needs a penalty. Then a preset must give it.
    starts = [explorer.defaults | values for values in ({}, *explorer.presets.values())]
    pictures = set()
    for name in explorer.controls:
        tries = (moved_alone(explorer, name, start) for start in starts)
        looks = next((looks for looks in tries if len(looks) > 1), None)
        assert looks, f"{name}, moved alone, changes nothing"
        pictures |= {pixels for pixels, _ in looks}
    assert len(pictures) != 1, "`draw` changes no pixels"

    for start, (name, slider) in itertools.product(starts, explorer.sliders.items()):
        explorer.set(**start)
        shown = float(readout(slider, explorer.values[name]).replace("−", "-"))
        assert shown == pytest.approx(start[name], rel=1e-9, abs=0), f"{name} cannot show its value"

    for values in corners(explorer):
        explorer.set(**values)
        look(explorer)
    for label in explorer.presets:
        explorer.preset(label)
        look(explorer)
    for label in explorer.actions:
        explorer.act(label)
        look(explorer)
    if explorer.on_pointer:
        painter = explorer.painter(900, 1)
        for panel, place in itertools.product(painter.panels, [(0, 0), (1, 1), (0.4, 0.5)]):
            for phase in ("down", "move", "up"):
                explorer.point(Pointer(panel, *painter.data_at(panel, *place), phase))
            look(explorer)

    explorer.reset()
    assert look(explorer) == opening, "Reset does not bring back the opening frame"

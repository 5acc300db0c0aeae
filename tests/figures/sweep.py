"""Work every control of a figure, as the tests of all figures do."""

import itertools
import re

import numpy as np

from lrcore.live import Pointer
from lrcore.live.controls import ends

WIDTHS = (900, 600, 360)
LONGEST_CAPTION, CHARACTERS_A_LINE = 240, 120
MOST_CORNERS = 48


def extremes(explorer, name):
    control = explorer.controls[name]
    if name in explorer.sliders:
        return list(ends(control))
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    return [False, True]


def settings(explorer):
    """Each control's extremes alone, then the corners: all of them, or a seeded choice of many."""
    choices = {name: extremes(explorer, name) for name in explorer.controls}
    for name, values in choices.items():
        yield from (explorer.defaults | {name: value} for value in values)
    corners = list(itertools.product(*choices.values()))
    for index in np.random.default_rng(0).permutation(len(corners))[:MOST_CORNERS]:
        yield dict(zip(choices, corners[index], strict=True))


def look(explorer):
    """Draw the present frame and check what can be checked of any frame."""
    image, caption = explorer.frame(ratio=1)
    assert image.getextrema() != ((255, 255),) * 3, "the picture is blank"
    room = LONGEST_CAPTION + CHARACTERS_A_LINE * explorer.extra_lines
    assert 0 < len(caption) <= room, f"the caption would not fit: {caption}"
    assert not re.search(r"\b(nan|inf)\b|[-−]0\.0+(?![0-9])", caption), caption
    return image.tobytes(), caption


def sweep(explorer):
    opening = look(explorer)
    for width in WIDTHS:
        cut_off = explorer.painter(width, 1).overflowing(explorer.state)
        assert not cut_off, f"at {width} px, text spills out of {cut_off}"

    moved = set()
    for values in settings(explorer):
        explorer.set(**values)
        changed = [name for name in values if values[name] != explorer.defaults[name]]
        if look(explorer) != opening:
            moved.update(changed)
    assert moved == set(explorer.controls), "a control changes nothing"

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

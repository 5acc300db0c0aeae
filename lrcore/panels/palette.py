"""One visual language: each colour and shape means the same thing in every chapter.

The hues are from Okabe and Ito's colour-blind-safe set, and colour is never the only difference.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from lrcore.live import drawable
from lrcore.live.style import INK
from lrcore.panels.names import short

CLASS_COLOURS = ("#0072b2", "#d55e00")  # class 0 is a blue circle, class 1 an orange triangle
CLASS_MARKERS = ("o", "^")
GREY = "#7b8190"
GREEN = "#00845f"
PURPLE = "#a5409a"
GOLD = "#f0c020"

# Pass these to `plot` and to `key`.
MODEL: dict[str, Any] = {"color": INK, "linewidth": 2.2}  # what the controls have set
RIVAL: dict[str, Any] = {"color": PURPLE, "linewidth": 2.2, "linestyle": (0, (4, 1.6))}
HELD_OUT: dict[str, Any] = {"color": GREEN, "linewidth": 2.2, "linestyle": (0, (5, 1.5, 1, 1.5))}
YOURS: dict[str, Any] = {"color": GREEN, "linewidth": 3, "linestyle": (0, (1.2, 1))}
GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 1, "linestyle": (0, (3, 3))}
NOW: dict[str, Any] = {"marker": "o", "ms": 8, "mfc": GOLD, "mec": INK, "mew": 1.3, "ls": ""}
BEST: dict[str, Any] = {"marker": "*", "ms": 13, "mfc": GREEN, "mec": "white", "mew": 0.6, "ls": ""}
SHARE: dict[str, Any] = {"marker": "s", "ms": 6, "color": GREEN, "ls": "", "zorder": 3}  # in a bin
NOW["zorder"] = 5
THIN: dict[str, Any] = MODEL | {"linewidth": 1.6}
THIN_RIVAL: dict[str, Any] = RIVAL | {"linewidth": 1.6}
SOLID_RIVAL: dict[str, Any] = RIVAL | {"linestyle": "-"}
RINGED: dict[str, Any] = NOW | {"ms": 13, "mfc": "none", "mew": 1.1}  # round a sample


def varied(style: dict[str, Any], **changes: Any) -> dict[str, Any]:
    """A style with some changes."""
    return style | changes


def paled(colour: Any, depth: Any) -> NDArray[np.float64]:
    """A colour, or rows of RGB, mixed with white: a depth of 0 is white, and 1 is unmixed."""
    return 1 - depth * (1 - np.array(to_rgb(colour) if isinstance(colour, str) else colour))


def class_style(label: int, held_out: bool = False) -> dict[str, Any]:
    """How a class's samples are marked: filled for training, hollow for held out."""
    colour, size = CLASS_COLOURS[label], 4.6 + 0.8 * label
    style = {"marker": CLASS_MARKERS[label], "ls": "", "zorder": 2}
    if held_out:
        return style | {"ms": size + 0.8, "mfc": "white", "mec": colour, "mew": 1.2}
    return style | {"ms": size, "mfc": colour, "mec": "white", "mew": 0.4}


THREE_COLOURS = (*CLASS_COLOURS, GREEN)  # a third class is a green square
THREE_STYLES = (
    class_style(0),
    class_style(1),
    varied(class_style(0), marker="s", mfc=GREEN, ms=4.2),
)


def key(label: str, style: dict[str, Any]) -> Line2D:
    """One entry for a figure's legend."""
    return Line2D([], [], label=drawable(label), **style)


def class_keys(names: Sequence[str], held_out: bool = False) -> list[Line2D]:
    """The legend's entries for the two classes."""
    labels = [n if n == f"class {y}" else f"{short(n)} (y = {y})" for y, n in enumerate(names)]
    return [key(label, class_style(y, held_out) | {"ms": 7 + y}) for y, label in enumerate(labels)]

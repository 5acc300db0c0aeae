"""How every picture looks, whatever style the notebook has chosen for its own plots."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from cycler import cycler
from matplotlib import RcParams, font_manager, rcParams

INK = "#1f2430"
_CJK_FONT = Path(__file__).with_name("fonts") / "wqy-microhei.ttf"
_FAMILIES = ["DejaVu Sans", "WenQuanYi Micro Hei"]

font_manager.fontManager.addfont(_CJK_FONT)

STYLE: dict[Any, Any] = {
    "font.family": _FAMILIES,
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # "cost $ per $" stays text; write θ, σ, x₁ in Unicode
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=[INK]),  # a frame's colours never depend on earlier frames
    "axes.facecolor": "white",
    "axes.edgecolor": "#8a8f99",
    "axes.grid": False,
    "axes.labelcolor": INK,
    "axes.labelsize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10.5,
    "axes.titleweight": "normal",
    "axes.titley": 1.0,  # a fixed place spares matplotlib measuring every tick
    "lines.linewidth": 2,
    "xtick.color": "#4a5060",
    "ytick.color": "#4a5060",
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "legend.fontsize": 9.5,
    "legend.frameon": False,
    "legend.columnspacing": 1.3,
    "legend.handlelength": 1.7,
    "legend.handletextpad": 0.5,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "savefig.bbox": "standard",
    "savefig.facecolor": "white",
    "pdf.fonttype": 42,
}
_VALIDATED = dict(RcParams(STYLE))


@contextmanager
def course_style() -> Iterator[None]:
    """As `rc_context(STYLE)`, without copying and checking every setting on every frame."""
    before = {name: rcParams[name] for name in _VALIDATED}
    try:
        for name, value in _VALIDATED.items():
            rcParams._set(name, value)  # matplotlib promises to keep this method
        yield
    finally:
        for name, value in before.items():
            rcParams._set(name, value)


def drawable(text: str) -> str:
    """`text` on one line, with any character that our fonts lack spelt as its code, not a box."""
    covered = _covered()
    return "".join(c if ord(c) in covered else f"[U+{ord(c):04X}]" for c in " ".join(text.split()))


@cache
def _covered() -> frozenset[int]:
    fonts = (font_manager.get_font(font_manager.findfont(family)) for family in _FAMILIES)
    return frozenset(code for font in fonts for code in font.get_charmap())

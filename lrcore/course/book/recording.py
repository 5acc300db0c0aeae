"""In a chapter's kernel: show each figure as frames on disk and the HTML that plays them."""

import itertools
import json
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from jinja2 import Environment, PackageLoader
from PIL import Image

from lrcore.live import Explorer
from lrcore.live.controls import positions, within_range

SIZES = {"wide": (900, 1.5), "narrow": (360, 2.0)}  # CSS pixels across, and pixels to each of those

_TEMPLATES = Environment(loader=PackageLoader("lrcore.course.book", "site"), autoescape=True)


def record_figures(site: str, chapter: str, stops: int) -> None:
    """From now on, record every figure that a cell shows, however it was made."""
    numbers = itertools.count(1)

    def as_html(explorer: Explorer) -> dict[str, str]:
        address = f"frames/{chapter}/{next(numbers)}"
        return {"text/html": record(explorer, Path(site), address, stops)}

    shell: Any = get_ipython()
    shell.display_formatter.mimebundle_formatter.for_type(Explorer, as_html)


def record(explorer: Explorer, site: Path, address: str, stops: int) -> str:
    """Write a figure's frames and captions to `site / address`, and return its HTML.

    The opening picture is stored whole. Each frame holds only the pixels that differ from it,
    which loses nothing and is a sixth of the size.
    """
    folder = site / address
    folder.mkdir(parents=True)
    openings = {size: explorer.frame({}, *SIZES[size])[0] for size in SIZES}
    for size, opening in openings.items():
        _save(opening, folder / f"{size}.webp")
    name, slider = next(iter(explorer.sliders.items()), ("", None))
    values = slider_stops(explorer, name, stops) if slider else []
    captions = []
    for index, value in enumerate(values):
        for size, opening in openings.items():
            picture, caption = explorer.frame({name: value}, *SIZES[size])
            _save(_changes(picture, opening), folder / f"{size}-{index}.webp")
        captions.append({"value": _readout(slider, value), "caption": caption})
    if slider:  # a script, because a page opened from disk may not fetch JSON
        script = f"document.currentScript.captions = {json.dumps(captions)};"
        (folder / "captions.js").write_text(script, encoding="utf-8")
    return _TEMPLATES.get_template("figure.html").render(
        address=address,
        openings=openings,
        caption=explorer.caption,
        longest=max((stop["caption"] for stop in captions), key=len, default=""),
        label=slider and (slider.description or name),
        readout=slider and _readout(slider, slider.value),
        position=slider and values.index(slider.value),
        stops=len(values),
        has_more=len(explorer.controls) > bool(slider) or explorer.on_pointer or explorer.actions,
    )


def slider_stops(explorer: Explorer, name: str, count: int) -> list[float]:
    """About `count` values from end to end, among them the opening value and each preset's."""
    slider = explorer.sliders[name]
    named = [within_range(slider, p[name]) for p in explorer.presets.values() if name in p]
    values = [*positions(slider, count), *named, slider.value]
    return sorted({f"{value:.9g}": value for value in values}.values())  # less near-duplicates


def _readout(slider: Any, value: float) -> str:
    """The value as the notebook's slider shows it, with no exponent on a number such as 1000."""
    text = format(value, slider.readout_format)
    return (f"{float(text):g}" if "e+" in text else text).replace("-", "−")


def _changes(picture: Image.Image, opening: Image.Image) -> Image.Image:
    """`picture`, transparent wherever it is the same as `opening`."""
    new, old = (np.asarray(image.convert("RGBA")).view(np.uint32) for image in (picture, opening))
    return Image.fromarray((new * (new != old)).view(np.uint8))


def _save(picture: Image.Image, path: Path) -> None:
    picture.save(path, lossless=True, quality=20, method=1)  # more effort gains little

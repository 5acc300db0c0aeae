"""A figure as a file, with its caption and its controls' values written under the picture."""

import io
import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image, ImageOps

from lrcore.files import write_whole
from lrcore.live.controls import positions, readout
from lrcore.live.painter import DPI, DRAWING, styled
from lrcore.live.style import INK, drawable
lazy from lrcore.live.explorer import Explorer

WIDTH = 900
KINDS = ("png", "svg", "pdf", "gif")
GIF_FRAMES = 60
_FRAME_MS, _LAST_FRAME_MS = 80, 2500
_LINE, _MARGIN, _CHARACTER = 19, 10, 6.9  # CSS pixels; the last is a generous average
_GREY = "#5f6673"
_FLAT_COLOURS = 128  # of a palette's 255, the commonest are kept exactly

Lines = list[tuple[str, str]]  # words and their colour


def save(explorer: Explorer, path: Path, control: str | None, overwrite: bool) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise ValueError(f"Cannot save {path.name!r}: end it in .png, .svg, .pdf or .gif.")
    if path.exists() and not overwrite:
        raise FileExistsError(f"{path} exists. Choose another name, or pass overwrite=True.")
    if kind == "gif":
        content = _animation(explorer, control or explorer.play or next(iter(explorer.sliders), ""))
    else:
        content = png(still(explorer, {}, 2)) if kind == "png" else _vector(explorer, kind)
    write_whole(path, content)


def still(explorer: Explorer, values: dict[str, Any], ratio: float, *notes: str) -> Image.Image:
    """The picture with some values changed, over its caption, all the values, and any notes."""
    with DRAWING:
        image, caption = explorer.frame(values, WIDTH, ratio, hints=False)
        words = _lines(explorer, values, caption, *notes)
    height = round(_height(words) * ratio)
    with styled():
        dpi = DPI * ratio
        strip = Figure(((image.width + 0.01) / dpi, (height + 0.01) / dpi), dpi)
        canvas = FigureCanvasAgg(strip)
        _write(strip, words, top=_height(words))
        canvas.draw()
    whole = Image.new("RGB", (image.width, image.height + height))
    whole.paste(image)
    whole.paste(Image.fromarray(np.asarray(canvas.buffer_rgba())), (0, image.height))
    return whole


def _lines(explorer: Explorer, values: dict[str, Any], caption: str, *notes: str) -> Lines:
    values, controls = explorer.values | values, explorer.controls.items()
    settings = " · ".join(f"{c.description or n}: {readout(c, values[n])}" for n, c in controls)
    return [
        (line, colour)
        for text, colour in [(caption, INK), *((note, _GREY) for note in (settings, *notes))]
        for paragraph in text.splitlines()
        for line in textwrap.wrap(drawable(paragraph), int((WIDTH - 2 * _MARGIN) / _CHARACTER))
    ]


def _animation(explorer: Explorer, control: str) -> bytes:
    if control not in explorer.sliders:
        raise ValueError(f"An animation needs one of the sliders {list(explorer.sliders)}.")
    stops, now = positions(explorer.controls[control], GIF_FRAMES), explorer.values[control]
    if control != explorer.play and now != stops[-1]:
        stops += [stop for stop in stops[-3::-2] if stop > now] + [now]
    frames = [still(explorer, {control: stop}, 1) for stop in stops]
    size = WIDTH, max(frame.height for frame in frames)  # captions differ in length
    return gif([ImageOps.pad(frame, size, color="white", centering=(0, 0)) for frame in frames])


def _vector(explorer: Explorer, kind: str) -> bytes:
    painter, words = explorer.painter(WIDTH, 1, hints=False), _lines(explorer, {}, explorer.caption)
    file, page = io.BytesIO(), Bbox([[0, -_height(words)], [painter.width, painter.height]])
    with painter.drawn(explorer.state):
        texts = _write(painter.figure, words, top=0)
        painter.figure.savefig(file, format=kind, bbox_inches=Bbox(page.get_points() / DPI))
        for text in texts:
            text.remove()
    return file.getvalue()


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=5)
    return file.getvalue()


def small_png(image: Image.Image) -> bytes:
    """In 255 colours, which takes a third of the room."""
    return png(_indexed([image])[0])


def gif(frames: Sequence[Image.Image]) -> bytes:
    """A looping animation that rests on its last frame."""
    file, (first, *rest) = io.BytesIO(), _indexed(frames)
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(file, "gif", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _indexed(frames: Sequence[Image.Image]) -> list[Image.Image]:
    """The frames in one palette: the colours of flat areas exactly, and a spread of the others.

    Pillow's own matching to a palette ignores the lowest bits, which turns greys pink or teal.
    """
    counts: Counter[Any] = Counter()
    for frame in frames:
        counts.update(
            {colour: n for n, colour in frame.getcolors(frame.width * frame.height) or ()}
        )
    colours = np.array([colour for colour, _ in counts.most_common()])
    spread = Image.fromarray(colours[None].astype(np.uint8)).quantize(
        255 - _FLAT_COLOURS, Image.Quantize.MAXCOVERAGE
    )
    others = np.reshape(spread.getpalette() or [], (-1, 3))
    palette = np.vstack([colours[:_FLAT_COLOURS], others])[:255].astype(np.float32)
    distances = (palette**2).sum(axis=1) - 2 * colours.astype(np.float32) @ palette.T
    nearest = np.zeros(1 << 24, np.uint8)
    nearest[colours @ [1, 1 << 8, 1 << 16]] = distances.argmin(axis=1)
    indexed = []
    for frame in frames:
        packed = np.asarray(frame.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF
        indexed.append(Image.fromarray(nearest[packed]))
        indexed[-1].putpalette(palette.astype(np.uint8).tobytes())
    return indexed


def _height(words: Lines) -> int:
    return _LINE * len(words) + _MARGIN


def _write(figure: Figure, words: Lines, top: float) -> list[Text]:
    width, height = figure.get_size_inches() * DPI
    return [
        figure.text(_MARGIN / width, (top - _LINE * row) / height, text, color=colour, size=9.5)
        for row, (text, colour) in enumerate(words, 1)
    ]

"""Write a figure to a file."""

import io
from collections.abc import Sequence

from PIL import Image

KINDS = ("png", "svg", "pdf", "gif")
GIF_FRAMES = 60
_FRAME_MS, _LAST_FRAME_MS = 80, 1500


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=5)
    return file.getvalue()


def gif(frames: Sequence[Image.Image]) -> bytes:
    """A looping animation that rests on its last frame. One palette keeps still parts still."""
    samples = [frames[0], frames[len(frames) // 2], frames[-1]]
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    file = io.BytesIO()
    durations = [_FRAME_MS] * len(rest) + [_LAST_FRAME_MS]
    first.save(file, "gif", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()

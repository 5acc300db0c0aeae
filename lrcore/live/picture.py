"""The widget that shows frames. The browser asks for each one, so frames are never queued."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from PIL import Image

_HERE = Path(__file__).parent

Answer = Callable[[dict[str, Any]], tuple[Image.Image, dict[str, Any]]]


class Picture(anywidget.AnyWidget):
    """Answers each request from the browser with `answer(request)`: a picture and its details."""

    _esm = "".join((_HERE / f"{n}.js").read_text(encoding="utf-8") for n in ("frames", "picture"))
    _css = (_HERE / "explorer.css").read_text(encoding="utf-8")

    sliders = traitlets.Dict().tag(sync=True)  # name → reference; their values come with requests
    others = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the remaining controls
    revision = traitlets.Int().tag(sync=True)  # a change makes the browser ask again
    poster = traitlets.Bytes().tag(sync=True)  # shown until the first frame arrives
    follows_drags = traitlets.Bool(True).tag(sync=True)  # or draws only on release
    pointable = traitlets.Bool().tag(sync=True)
    extra_lines = traitlets.Int().tag(sync=True)

    def __init__(self, answer: Answer, **traits: Any) -> None:
        super().__init__(**traits)
        self._answer = answer
        self.on_msg(self._reply)

    def _reply(self, _: Any, request: dict[str, Any], __: Any) -> None:
        address = {"view": request["view"], "number": request["number"]}
        try:
            image, details = self._answer(request)
        except Exception as error:  # ipywidgets would bury it in the log
            self.send(address | {"caption": explain(error), "failed": True})
        else:
            self.send(address | details, [_jpeg(image)])


def explain(error: Exception) -> str:
    return f"This figure could not be drawn. {type(error).__name__}: {error}"


def _jpeg(image: Image.Image) -> bytes:
    """Several times quicker to make than PNG; full colour resolution keeps thin lines crisp."""
    file = io.BytesIO()
    image.save(file, "jpeg", quality=92, subsampling=0)
    return file.getvalue()

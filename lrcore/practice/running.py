"""Call a student's function so that nothing it does escapes: errors, noise or an endless loop.

This guards against accidents. It is no sandbox: the function runs in the student's own kernel.
"""

import dis
import io
import linecache
import re
import sys
import sysconfig
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from textwrap import shorten
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from lrcore.practice.values import agree, snapshot

TIME_LIMIT = 5.0  # seconds for one call
PRINT_LIMIT = 400  # characters

_MATHS_FOLDERS = tuple(str(Path(__file__).parents[1] / name) for name in ("maths", "estimator"))
_LIBRARY_FOLDERS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(sysconfig.__file__).parent),  # a zip file, in a browser
    str(Path(np.__file__).parent),
    str(Path(__file__).parents[1]),
    "<frozen",
)


class OutOfTime(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


class Line(NamedTuple):
    number: int
    function: str
    text: str


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    value: Any = None  # a snapshot
    error: type[BaseException] | None = None
    error_text: str = ""
    line: Line | None = None  # the student's line at which the error arose
    printed: str = ""
    changed_arguments: bool = False
    delegated: Mapping[str, Any] = field(default_factory=dict)  # see `_Tracer`

    @property
    def stopped(self) -> bool:
        return self.error in (OutOfTime, KeyboardInterrupt)


def run(function: Callable[..., Any], arguments: tuple, seconds: float | None = None) -> Outcome:
    """Call the function on copies of the arguments."""
    copies, output = deepcopy(arguments), _FirstLines()
    tracer = _Tracer(copies, seconds or TIME_LIMIT)
    try:
        with (
            redirect_stdout(output),
            redirect_stderr(output),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            with tracer.tracing():
                returned = function(*copies)
            value = snapshot(returned)
            changed = not agree(snapshot(copies), snapshot(arguments), tolerance=0)
            delegated = snapshot(tracer.delegated)
    except BaseException as error:
        return Outcome(None, type(error), _describe(error), _own_line(error), output.getvalue())
    return Outcome(value, printed=output.getvalue(), changed_arguments=changed, delegated=delegated)


class _FirstLines(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: PRINT_LIMIT - self.tell()])
        return len(text)


class _Tracer:
    """Stops a call that runs past the time limit, and notes what it hands over to lrcore.

    A trace function works on any thread and any system, which an alarm signal does not. It raises
    only as a loop goes round or a function recurs, to keep clear of a bare `except:` in a loop.
    """

    def __init__(self, arguments: tuple, seconds: float) -> None:
        self.arguments = arguments
        self.deadline = time.monotonic() + seconds
        self.delegated: dict[str, Any] = {}  # the result of each function given every argument

    @contextmanager
    def tracing(self) -> Iterator[None]:
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not is_students(frame.f_code):
            return self._on_library_step if self._is_handed_everything(frame) else None
        if time.monotonic() > self.deadline and _recurs(frame):
            raise OutOfTime
        jumps = _jumps_back(frame.f_code)
        # `while True: pass` jumps to itself and never starts a new line.
        frame.f_trace_opcodes = any(start == end for start, end in jumps.items())
        return self._on_step if jumps else None

    def _on_step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if time.monotonic() > self.deadline:
            frame.f_trace_opcodes = True
            if frame.f_lasti in _jumps_back(frame.f_code):
                raise OutOfTime
        return self._on_step

    def _on_library_step(self, frame: FrameType, event: str, returned: Any) -> Any:
        if event == "return":
            self.delegated[frame.f_code.co_qualname] = returned
        return self._on_library_step

    def _is_handed_everything(self, frame: FrameType) -> bool:
        if not self.arguments or not _is_maths(frame) or _is_maths(frame.f_back):
            return False
        given = frame.f_locals.values()
        return all(any(_same(mine, theirs) for theirs in given) for mine in self.arguments)


def _is_maths(frame: FrameType | None) -> bool:
    return frame is not None and frame.f_code.co_filename.startswith(_MATHS_FOLDERS)


def _same(a: Any, b: Any) -> bool:
    return a is b or (isinstance(b, np.ndarray) and np.array_equal(a, b))


def _recurs(frame: FrameType) -> bool:
    return sum(above.f_code is frame.f_code for above, _ in traceback.walk_stack(frame)) > 1


@lru_cache
def _jumps_back(code: CodeType) -> dict[int, int]:
    return {op.offset: op.argval for op in dis.get_instructions(code) if "BACKWARD" in op.opname}


def is_students(code: CodeType) -> bool:
    name = code.co_filename
    return not name.startswith(_LIBRARY_FOLDERS) and not name.endswith((".pyx", ".pxd"))


def _describe(error: BaseException) -> str:
    text = "".join(traceback.format_exception_only(error))
    return shorten(re.sub(r" at 0x[0-9a-fA-F]+", "", text), PRINT_LIMIT)


def _own_line(error: BaseException) -> Line | None:
    """The last line of the student's code that ran, even if the error arose inside numpy."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_students(code := frame.f_code):
            number = number or code.co_firstlineno
            return Line(number, code.co_name, linecache.getline(code.co_filename, number).strip())
    return None

"""Call a student's function so that nothing it does escapes: errors, noise or an endless loop.

This guards against accidents. It is no sandbox: the function runs in the student's own kernel.
"""

import dis
import io
import re
import sys
import sysconfig
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from lrcore.practice.values import agree, snapshot

TIME_LIMIT = 5.0  # seconds for one call
PRINT_LIMIT = 400  # characters

_LIBRARY_FOLDERS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(np.__file__).parent),
    str(Path(__file__).parents[1]),
    "<frozen",
)


class OutOfTime(BaseException):
    """Not an Exception, so that the student's own `except Exception` lets it through."""


@dataclass(frozen=True)
class Outcome:
    """What one call did."""

    value: Any = None  # a snapshot
    error: type[BaseException] | None = None
    error_text: str = ""
    line: str = ""  # the student's line at which the error arose
    printed: str = ""
    changed_arguments: bool = False

    @property
    def stopped(self) -> bool:
        return self.error in (OutOfTime, KeyboardInterrupt)


def run(function: Callable[..., Any], arguments: tuple) -> Outcome:
    """Call the function on copies of the arguments."""
    copies, output = deepcopy(arguments), _FirstLines()
    try:
        with (
            redirect_stdout(output),
            redirect_stderr(output),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            with _time_limit():
                returned = function(*copies)
            value = snapshot(returned)
            changed = not agree(snapshot(copies), snapshot(arguments), tolerance=0)
    except BaseException as error:
        return Outcome(None, type(error), _describe(error), _own_line(error), output.getvalue())
    return Outcome(value, printed=output.getvalue(), changed_arguments=changed)


class _FirstLines(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: PRINT_LIMIT - self.tell()])
        return len(text)


@contextmanager
def _time_limit() -> Iterator[None]:
    """Raise OutOfTime when one of the student's loops goes round after the deadline.

    A trace function works on any thread and any system, which an alarm signal does not.
    Raising only at the jump back keeps clear of a bare `except:` in the loop's body.
    """
    deadline = time.monotonic() + TIME_LIMIT

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        if not _is_students(frame.f_code.co_filename):
            return None
        jumps = _jumps_back(frame.f_code)
        # `while True: pass` jumps to itself and never starts a new line.
        frame.f_trace_opcodes = any(start == end for start, end in jumps.items())
        return on_step if jumps else None

    def on_step(frame: FrameType, event: str, argument: Any) -> Any:
        if time.monotonic() > deadline:
            frame.f_trace_opcodes = True
            if frame.f_lasti in _jumps_back(frame.f_code):
                raise OutOfTime
        return on_step

    previous = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 needs this asked for before settrace
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


@lru_cache
def _jumps_back(code: CodeType) -> dict[int, int]:
    return {op.offset: op.argval for op in dis.get_instructions(code) if "BACKWARD" in op.opname}


def _is_students(filename: str) -> bool:
    return not filename.startswith(_LIBRARY_FOLDERS)


def _describe(error: BaseException) -> str:
    text = "".join(traceback.format_exception_only(error)).strip()
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)[:PRINT_LIMIT]


def _own_line(error: BaseException) -> str:
    """The last line of the student's code that ran, even if the error arose inside numpy."""
    frames = traceback.extract_tb(error.__traceback__)
    for frame in reversed(frames):
        if _is_students(frame.filename) and not frame.filename.endswith((".pyx", ".pxd")):
            return f"line {frame.lineno}, in {frame.name}\n{frame.line or ''}".rstrip()
    return ""

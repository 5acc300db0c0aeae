"""Compare and show what functions return, whatever container it comes in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from textwrap import fill, shorten
from typing import Any

import numpy as np

from lrcore.maths.undefined import UNDEFINED


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not data, such as a function or a generator."""

    description: str


def snapshot(value: Any) -> Any:
    """A copy that is safe to compare and show: numbers become arrays, mixed sequences tuples."""
    if value is None or value is Ellipsis or value is UNDEFINED:
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): snapshot(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(snapshot, value))
    if isinstance(value, list):
        items = tuple(map(snapshot, value))
        shapes = {item.shape if isinstance(item, np.ndarray) else None for item in items}
        return np.array(items) if len(shapes) <= 1 and None not in shapes else items
    if isinstance(value, Real):
        return np.array(float(value))
    if callable(value):
        return Opaque(f"the function {getattr(value, '__name__', type(value).__name__)}")
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        return array.astype(float) if array.dtype.kind in "biuf" else snapshot(array.tolist())
    return Opaque(f"a value of type {type(value).__name__}")


def opaque_parts(value: Any) -> Iterator[Opaque]:
    if isinstance(value, Opaque):
        yield value
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from opaque_parts(item)


def agree(got: Any, expected: Any, tolerance: float, any_non_finite: bool = False) -> bool:
    """Do two snapshots hold the same values in the same shape? Nothing is broadcast.

    `tolerance` is relative; near zero, a thousandth of it is allowed as an absolute difference.
    With `any_non_finite`, NaN, ∞ and −∞ all count as the same.
    """

    def same(a: Any, b: Any) -> bool:
        if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
            if a.shape != b.shape and (a.shape, b.shape) != ((1,), ()):
                return False
            if any_non_finite:
                a, b = (np.where(np.isfinite(x), x, np.nan) for x in (a, b))
            with np.errstate(all="ignore"):
                return np.allclose(a, b, rtol=tolerance, atol=tolerance / 1000, equal_nan=True)
        if is_sequence(a) and is_sequence(b):
            return len(a) == len(b) and all(map(same, map(_item, a), map(_item, b), strict=True))
        if isinstance(a, dict) and isinstance(b, dict):
            return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
        if b is None or b is UNDEFINED:
            return a is None or a is UNDEFINED
        return type(a) is type(b) and a == b

    return same(got, expected)


def is_sequence(value: Any) -> bool:
    return isinstance(value, tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _item(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, np.generic) else value


def show(value: Any) -> str:
    """A snapshot as short text, the same on every run."""
    if isinstance(value, np.ndarray):
        text = np.array2string(
            value,
            separator=", ",
            formatter={"float_kind": lambda x: f"{x + 0.0:.7g}"},  # + 0.0 turns −0 into 0
            max_line_width=72,
            threshold=60,
            edgeitems=3,
        )
        is_long_column = value.shape[1:] == (1,) and len(value) > 6
        return fill(" ".join(text.split()), 72, subsequent_indent=" ") if is_long_column else text
    if isinstance(value, tuple):
        return _enclose("()", [show(item) for item in value[:13]])
    if isinstance(value, dict):
        return _enclose("{}", [f"{show(key)}: {show(value[key])}" for key in list(value)[:13]])
    if isinstance(value, Opaque):
        return value.description
    return repr(shorten(value, 200) if isinstance(value, str) else value)


def _enclose(brackets: str, parts: list[str]) -> str:
    parts = parts if len(parts) <= 12 else [*parts[:12], "..."]
    line = ", ".join(parts)
    inside = line if len(line) <= 72 and "\n" not in line else ",\n".join(parts)
    return brackets[0] + inside.replace("\n", "\n ") + brackets[1]

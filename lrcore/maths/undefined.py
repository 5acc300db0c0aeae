"""The answer to 0/0, such as the precision of a model that never predicts 1."""

import re
from typing import NoReturn, Self


class Undefined:
    """Shows as "undefined" however it is formatted, and stays undefined through arithmetic.

    There is one of these: test for it with `value is UNDEFINED`.
    """

    def __repr__(self) -> str:
        return "undefined"

    def __format__(self, spec: str) -> str:
        """Keep a number's alignment and width, so that tables line up; drop the rest."""
        layout = re.match(r"(.?[<>^])?[-+ z#0=]*(\d*)", spec)
        align, width = layout.groups("") if layout else ("", "")
        return format("undefined", (align or ">") + width)

    def __float__(self) -> NoReturn:
        raise TypeError("This value is undefined (it is 0/0), so it cannot be used as a number.")

    def __reduce__(self) -> str:
        return "UNDEFINED"  # a copy is the same object

    def _unchanged(self, other: object = None) -> Self:
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _unchanged
    __truediv__ = __rtruediv__ = __pow__ = __neg__ = __abs__ = __round__ = _unchanged


UNDEFINED = Undefined()


def ratio(part: float, whole: float) -> float | Undefined:
    """part / whole, or undefined when there is nothing to take a share of."""
    return float(part / whole) if whole else UNDEFINED

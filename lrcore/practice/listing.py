"""Show the real source of the library's functions in a chapter."""

import inspect
from dataclasses import dataclass
from textwrap import dedent
from typing import Any


@dataclass(frozen=True, repr=False)
class Listing:
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"


def show_source(*functions: Any) -> Listing:
    """The code that really runs when these functions are called."""
    return Listing("\n\n\n".join(dedent(inspect.getsource(f)).rstrip() for f in functions))

"""What the reader has picked in the menus, and what a menu offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

READING = ("sheet", "header", "separator", "decimal", "encoding")  # arguments of read_table
AUTOMATIC = "auto"


@dataclass(frozen=True)
class Choice:
    """The arguments of `prepare`, and in `reading` those of `read_table`. None means "guess"."""

    label: str | None = None
    positive: str | None = None
    features: list[str] | None = None
    categorical: list[str] = field(default_factory=list)
    baseline: dict[str, str] = field(default_factory=dict)
    counts: str | Literal[False] | None = None
    reading: dict[str, Any] = field(default_factory=dict)

    def picking(self, menu: str, value: Any) -> Self:
        """With one menu changed, and without the picks that this rules out."""
        if menu in READING:
            reading = {k: v for k, v in (self.reading | {menu: value}).items() if v != AUTOMATIC}
            return replace(self, reading=reading)
        changed = replace(self, **{menu: value})
        if menu in ("label", "counts"):
            others = [name for name in self.features or () if name != value]
            baseline = {name: first for name, first in self.baseline.items() if name != value}
            changed = replace(changed, features=others or None, baseline=baseline)
        if menu == "label":
            counts = None if self.counts == value else self.counts
            changed = replace(changed, positive=None, counts=counts)
        return changed


class Offer(NamedTuple):
    """A menu's values by their words, and the value (or list of values) that is chosen."""

    options: Mapping[str, Any]
    chosen: Any

    @classmethod
    def of(cls, names: Any, chosen: Any) -> Offer:
        return cls({str(name): str(name) for name in names}, chosen)

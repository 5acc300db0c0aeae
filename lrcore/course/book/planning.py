"""Choose which of a figure's states the book records.

A slider moves along a *line*: states that differ in that slider alone. A figure with few states
gets every line. Any other gets every notch of each line from its opening state, and then, as finely
as its allowance permits, the lines from each preset, question and choice, and a grid between them.
"""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import pairwise, product
from typing import Any, NamedTuple

from lrcore.live import Explorer
from lrcore.live.controls import options, positions

EVERY_NOTCH = 10**6
_FEWEST_STOPS = 9
_GRID_SHARE = 0.35  # of the allowance


class State(NamedTuple):
    scene: int  # which of the plan's memories: a preset may change the data as well
    values: tuple[Any, ...]  # of the plan's controls

    def moved(self, control: int, value: Any) -> State:
        return State(self.scene, (*self.values[:control], value, *self.values[control + 1 :]))


class Plan:
    """The states to record, about `allowance` of them beyond the opening lines.

    `settings` are further places to start from. No slider gets more than about `stops` positions.
    """

    def __init__(
        self,
        explorer: Explorer,
        settings: Iterable[Mapping[str, Any]],
        allowance: int,
        stops: int = EVERY_NOTCH,
    ) -> None:
        self._explorer, self._stops, self._snapshot = explorer, stops, explorer.snapshot()
        controls = explorer.controls
        self.names = [n for n, c in controls.items() if n in explorer.sliders or options(c)]
        self._choices = {n: options(controls[n]) for n in self.names if n not in explorer.sliders}
        self._sliders = [self.names.index(name) for name in explorer.sliders]
        self._notches: dict[State, dict[int, list[Any]]] = {}
        self.scenes: list[dict[str, Any]] = []
        self.lines: dict[tuple[int, State], set[Any]] = {}  # by slider and start, with None for it

        self.opening = self._reach()
        self.presets = {name: self._reach(preset=name) for name in explorer.presets}
        asked = [self._reach(values=setting) for setting in settings]
        starts = list(dict.fromkeys([self.opening, *self.presets.values(), *asked]))
        self._named = [set(values) for values in zip(*(s.values for s in starts), strict=True)]
        chosen = {start: list(self._each_choice(start)) for start in starts}
        self._points = [*starts, *(state for states in chosen.values() for state in states)]
        explorer.restore(self._snapshot)

        for slider in self._notches[self.opening]:
            self._add_line(self.opening, slider, stops)
        allowance -= self._add_grid(allowance)
        wanted = [(start, slider) for start in starts for slider in self._notches[start]]
        for state in chosen[self.opening]:  # after several choices, only the main slider
            changes = sum(state.values[i] != self.opening.values[i] for i in self._chosen)
            wanted += [(state, s) for s in list(self._notches[state])[: 1 if changes > 1 else None]]
        self._add_lines(wanted, allowance)

    @property
    def states(self) -> list[State]:
        """Each state once: the opening first, then a scene at a time, in the order of the lines."""
        along = (state for line in self.lines for state in self.along(*line))
        return sorted(dict.fromkeys([*self._points, *along]), key=lambda state: state.scene)

    def along(self, slider: int, start: State) -> list[State]:
        """The states of the line of this slider through `start`, if that was recorded."""
        stops = self.lines.get((slider, start.moved(slider, None)), ())
        return [start.moved(slider, value) for value in sorted(stops)]

    def values_of(self, state: State) -> dict[str, Any]:
        return dict(zip(self.names, state.values, strict=True))

    @property
    def _chosen(self) -> list[int]:
        return [self.names.index(name) for name in self._choices]

    def _reach(
        self, start: State | None = None, preset: str = "", values: Mapping[str, Any] | None = None
    ) -> State:
        """Work the real controls, since one may move another, change its range or disable it."""
        explorer = self._explorer
        explorer.restore(
            {"memory": self.scenes[start.scene], "controls": self.values_of(start)}
            if start
            else self._snapshot
        )
        if preset:
            explorer.preset(preset)
        explorer.set(**values or {})
        if (memory := explorer.snapshot()["memory"]) not in self.scenes:
            self.scenes.append(memory)
        state = State(self.scenes.index(memory), tuple(map(explorer.values.get, self.names)))
        self._notches[state] = {
            self.names.index(name): positions(slider, EVERY_NOTCH)
            for name, slider in explorer.sliders.items()
            if not slider.disabled
        }
        return state

    def _each_choice(self, start: State) -> Iterator[State]:
        for values in product(*self._choices.values()):
            yield self._reach(start, values=dict(zip(self._choices, values, strict=True)))

    def _stops_of(self, start: State, slider: int, count: int) -> list[Any]:
        notches = self._notches[start].get(slider, [start.values[slider]])
        named = {value for value in self._named[slider] if notches[0] <= value <= notches[-1]}
        return sorted({*roundest(notches, count), *named, start.values[slider]})

    def _add_line(self, start: State, slider: int, count: int) -> None:
        line = self.lines.setdefault((slider, start.moved(slider, None)), set())
        line.update(self._stops_of(start, slider, count))

    def _add_lines(self, wanted: list[tuple[State, int]], allowance: int) -> None:
        def size(count: int) -> int:
            lines = {(s, start.moved(s, None)): len(self._notches[start][s]) for start, s in wanted}
            return sum(max(min(n, count) - len(self.lines.get(k, ())), 0) for k, n in lines.items())

        count = _most(size, allowance, self._stops) or min(_FEWEST_STOPS, self._stops)
        for start, slider in wanted:
            self._add_line(start, slider, count)

    def _add_grid(self, allowance: int) -> int:
        """Add the whole grid or a coarse one, and return its size.

        If even that is too large, the first sliders are held still, Play's at its end.
        """
        if self._grid_size([], self._stops) <= allowance:
            return self._add_crossings([], self._stops)
        for held in (self._sliders[:count] for count in range(len(self._sliders) - 1)):
            if count := _most(partial(self._grid_size, held), _GRID_SHARE * allowance, self._stops):
                return self._add_crossings(held, count)
        return 0

    def _axes(self, held: list[int], count: int) -> Iterator[list[Any]]:
        for index, name in enumerate(self.names):
            axis = self._choices.get(name) or self._stops_of(self.opening, index, count)
            still = axis[-1] if name == self._explorer.play else self.opening.values[index]
            yield [still] if index in held else axis

    def _grid_size(self, held: list[int], count: int) -> int:
        return math.prod(map(len, self._axes(held, count)))

    def _add_crossings(self, held: list[int], count: int) -> int:
        for values in product(*self._axes(held, count)):
            for slider in (slider for slider in self._sliders if slider not in held):
                start = State(0, values).moved(slider, None)
                self.lines.setdefault((slider, start), set()).add(values[slider])
        return self._grid_size(held, count)


def roundest(notches: Sequence[float], count: int) -> list[float]:
    """At most `count` notches: both ends, and the roundest number near each even step between."""
    if len(notches) <= count:
        return list(notches)
    stride = (len(notches) - 1) / (count - 1)
    edges = [math.ceil((step + 0.5) * stride) for step in range(count - 1)]
    between = (_roundest_of(notches[low:high]) for low, high in pairwise(edges))
    return [notches[0], *between, notches[-1]]


def _roundest_of(values: Sequence[float]) -> float:
    def roundness(index: int) -> tuple[Any, ...]:
        _, digits, exponent = Decimal(str(values[index])).normalize().as_tuple()
        return values[index] == 0, exponent, digits[-1] == 5, -abs(2 * index + 1 - len(values))

    return values[max(range(len(values)), key=roundness)]


def _most(size: Callable[[int], int], allowance: float, stops: int) -> int | None:
    """The most stops to a slider that fit the allowance, unless that is too few to be of use."""
    counts = range(_FEWEST_STOPS, min(stops, int(allowance)) + 1)
    fitting = bisect(counts, allowance, key=size)
    return counts[fitting - 1] if fitting else None

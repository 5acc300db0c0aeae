"""What to take away from the model on screen: odds ratios, predictions and code."""

import csv
import html
import io
from collections.abc import Iterable, Sequence

import ipywidgets as widgets
import numpy as np

from lrcore.data import Dataset
from lrcore.data.cells import written
from lrcore.data.phrases import quoted
from lrcore.maths import Ending
from lrcore.playground.training import Model
from lrcore.writing import significant
lazy from lrcore.data.columns import spelt
lazy from lrcore.data.encoding import Numeric, OneHot
lazy from lrcore.data.reading import read_table
lazy from lrcore.playground.board import Playground

_MOST_ROWS = 200


class Results:
    """Three parts, by the words of their buttons. Each is worked out only while it is open."""

    def __init__(self, board: Playground) -> None:
        self._board = board
        self._names: tuple[str, ...] = ()
        self._typed: dict[tuple[str, ...], str] = {}
        self.odds, self.predictions, self.code = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.rows = widgets.Textarea(description="new rows", rows=4)
        self.rows.observe(lambda _: board.guarded(self.follow), "value")
        hint = widgets.HTML("Change the row or add more, or paste a table with its header.")
        self.parts = {
            "Odds ratios": self.odds,
            "Predict": widgets.VBox([hint, self.rows, self.predictions]),
            "Show the code": self.code,
        }

    def follow(self) -> None:
        board = self._board
        odds, predict, code = (board.folds[label].value for label in self.parts)
        if code:
            self.code.value = f'<pre tabindex="0">{html.escape(board.code)}</pre>'
        if not (odds or predict):
            return
        dataset, result = board.workspace.dataset, board.state
        if not result.model:
            self.odds.value = self.predictions.value = _words("There is no model yet.")
            return
        if odds:
            self.odds.value = odds_ratios(result.model)
        if predict:
            names = dataset.feature_names
            if names != self._names:  # each set of columns keeps what was typed for it
                self._typed[self._names], self._names = self.rows.value, names
                self.rows.value = self._typed.get(names) or example_rows(dataset)
            text = self.rows.value.strip("\n")
            self.predictions.value = text and predictions(
                result.model, dataset, text, result.threshold
            )


def odds_ratios(model: Model) -> str:
    """As HTML."""
    if model.settings.degree > 1:
        return _words(
            "Above degree 1, no one number gives a feature's effect. Set the degree to 1."
        )
    samples, run = model.design.samples, model.fit.run
    w = model.design.in_own_units(model.theta)[1:]
    with np.errstate(over="ignore"):
        columns = [map(_figures, values) for values in (w, np.exp(w), np.exp(model.theta[1:]))]
    words = (
        f"What multiplies the odds of {quoted(samples.class_names[1])} when a feature rises by 1 "
        "and the others stay as they are. A category is compared with its baseline."
    )
    if model.step < run.steps or run.ending is not Ending.CONVERGED:
        words += " The run has not converged, so these are not the final values."
    if model.settings.alpha:
        words += " The penalty pulls them towards 1."
    heads = ("feature", "weight for one unit", "odds ratio", "for one standard deviation")
    return _words(words) + _table(heads, zip(samples.names, *columns, strict=True))


def example_rows(dataset: Dataset) -> str:
    """The names of the columns that the model needs, over a typical row for the reader to edit."""
    text, place, cells = io.StringIO(), 0, {}
    for rule in dataset.rules or map(Numeric, dataset.feature_names):
        if isinstance(rule, OneHot):
            cells[rule.name] = rule.categories[0]
        elif rule.calendar:
            cells[rule.name] = f"{rule.calendar.start:%Y-%m-%d}"
        else:
            middle = np.median(dataset.X[:10_000, place]) if len(dataset.y) else 0
            sign = "%" if rule.unit == "%" else ""  # a bare 0.5 could be a share
            cells[rule.name] = written(float(f"{middle:.4g}"), ".") + sign
        place += len(rule.feature_names)
    csv.writer(text, lineterminator="\n").writerows([cells, cells.values()])
    return text.getvalue()


def predictions(model: Model, dataset: Dataset, text: str, threshold: float) -> str:
    """As HTML: each row of `text` with its p and its class, or else what is wrong with it."""
    try:
        file = io.BytesIO(text.encode())
        # One column shows no separator, and a space in its name would pass for one.
        separator = "," if len(dataset.rules or dataset.feature_names) == 1 else None
        rows = read_table(file, encoding="utf-8", separator=separator, header=1, not_missing=["NA"])
        p = model.predict(dataset.encode(rows))[:_MOST_ROWS]
    except ValueError as error:
        advice = " Write 1.2 as 1.2000, and 1,200 as 1200." if "decimal=" in str(error) else ""
        return f'<p role="alert">{html.escape(getattr(error, "question", str(error)) + advice)}</p>'
    names = dataset.class_names
    shown = [
        (f"{each:.3f}", names[int(each >= threshold)], *map(spelt, row))
        for each, row in zip(p, rows.itertuples(index=False), strict=False)
    ]
    more = f"These are the first {len(p)} of {len(rows):,} rows." if len(rows) > len(p) else ""
    return _table((f"p of {quoted(names[1])}", "predicted", *rows.columns), shown) + _words(more)


def _figures(value: float) -> str:
    """Enough of them to tell 1.002 from 1."""
    return significant(value, 5 if abs(value - 1) < 0.05 else 3)


def _words(text: str) -> str:
    return text and f"<p>{html.escape(text)}</p>"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f'<div class="lrcore-table" tabindex="0"><table>{row("th", heads)}{body}</table></div>'

"""`read_table`: a file, as someone saved it, becomes a DataFrame."""

import io
import re
from collections.abc import Callable, Iterable
from itertools import filterfalse, islice

import pandas as pd

from lrcore.data import cells, content
from lrcore.data.asking import Ambiguous
from lrcore.data.cells import Gaps
from lrcore.data.columns import spelt
from lrcore.data.foreign import read_by_library
from lrcore.data.layout import Header, Layout
from lrcore.data.phrases import listed
from lrcore.data.records import SPACES, best_separator
from lrcore.data.tidying import (
    column_names,
    ends_with_total,
    without_extras,
    without_repeated_headers,
)
from lrcore.data.values import interpret
from lrcore.data.workbook import sheet_as_text

_CELLS_AT_A_TIME = 1_000_000


def read_table(
    source: content.Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: Header = "auto",
    sheet: str | int | None = None,
    missing: Iterable[object] = (),
    not_missing: Iterable[str] = (),
    progress: Callable[[float], object] | None = None,
) -> pd.DataFrame:
    """Read a text table, workbook, Stata or ARFF file from a path or a binary file object.

    What was decided along the way is in `table.attrs["notes"]`. Where the file is ambiguous, an
    `Ambiguous` error names the argument that settles it:

    encoding     such as "cp1251" or "shift_jis"
    separator    one character; " " means any run of spaces and tabs
    decimal      "." or ","
    header       the line with the column names, counting from 1, or None if there is none
    sheet        a sheet's name, or its number counting from 1
    missing      further values that mean "missing", such as [-999, "unknown"]
    not_missing  usual marks of a missing value that are real here, such as ["NA"]

    `progress` is called now and then with the fraction of the rows read so far.
    """
    header = _checked(separator, decimal, header)
    gaps = Gaps(_texts(missing), _texts(not_missing))
    notes: list[str] = []
    raw = content.file_bytes(source)
    if (table := read_by_library(raw)) is not None:
        table.attrs.update(notes=notes, coded=True, missing=sorted(gaps.extra))
        return table.mask(table.map(spelt).isin(gaps.extra)) if gaps.extra else table
    sheets: list[str] = []
    doubtful: list[str] = []  # words whose letters depend on a guess at the encoding
    if raw.startswith(content.WORKBOOK_SIGNATURES):
        (text, sheets), separator = sheet_as_text(raw, sheet, decimal or ".", notes), "\t"
    else:
        text, found = content.decoded(raw, encoding)
        if not (encoding or found.lower().startswith(("utf", "ascii"))):
            doubtful = _accented(text)
            notes.append(
                f"The encoding is a guess, {found}. If the letters of {listed(doubtful, 12)} "
                "are wrong, name another with encoding=."
            )
    normal = _normalised(text, "sheet" if sheets else "file")
    del raw, text

    chosen = separator or best_separator(normal)
    layout = Layout(normal, chosen, header, gaps)
    body = layout.body(notes)
    if not layout.head:
        notes.append("The file has no header, so the columns are numbered.")
    names = column_names(layout.names, notes)
    if len(names) == 1 and not separator and (marks := re.findall(r"[:^~/]", names[0])):
        options = {marks[0]: "several columns", "\t": "one"}
        raise Ambiguous("The file seems to have only one column.", "separator", options)
    likely = decimal or _likely_decimal(layout, names)
    if likely == ",":
        notes.append("Commas in numbers are read as decimal marks.")
    table = _parse(body, layout, likely or ".", progress)
    table = without_repeated_headers(table.set_axis(names, axis=1), layout.names, notes)
    units: dict[str, str] = {}
    for name in (name for name in names if table[name].dtype.kind not in "iuf"):
        table[name] = column = interpret(table[name], gaps, notes, decimal, likely)
        units |= column.attrs.get("units", {})
    if ends_with_total(table, notes):  # Its word may have stood among numbers.
        table = table.iloc[:-1]
        table[names[0]] = interpret(table[names[0]], gaps, [], decimal, likely)
    table = without_extras(table, layout.names, notes)
    table.attrs.update(notes=notes, sheets=sheets, doubtful=doubtful, decimal=likely, units=units)
    table.attrs.update(missing=sorted(gaps.extra), not_missing=sorted(gaps.spared))
    return table


def _checked(separator: str | None, decimal: str | None, header: Header) -> Header:
    if separator is not None and not re.fullmatch(r"[\t !#-~]", separator):
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if isinstance(header, bool):
        return 1 if header else None
    if header not in ("auto", None) and not (isinstance(header, int) and header >= 1):
        raise ValueError(
            "header must be the number of the line with the column names, counting from 1, "
            f"or None if there is no such line, not {header!r}."
        )
    return header


def _texts(values: Iterable[object]) -> frozenset[str]:
    return frozenset(map(str, [values] if isinstance(values, str | int | float) else values))


def _accented(text: str) -> list[str]:
    """The first few different cells that are not plain ASCII: any names come first."""
    lines = islice(filterfalse(str.isascii, io.StringIO(text)), 100)
    found = filterfalse(str.isascii, re.split(r'[,;|"\t\n]', "".join(lines)))
    return list(dict.fromkeys(found))[:12]


def _normalised(text: str, what: str) -> bytes:
    """As UTF-8, without padding."""
    if not re.search(r'[^\s,;"\ufeff]', text):
        raise ValueError(f"The {what} is empty.")
    text = text.replace("\0", "").replace("\ufeff", "")
    if re.match(r"[^,\n]*,.*;\n", text) and not re.search(r";[^;\n]", text):
        text = text.replace(";", "")  # A spreadsheet saw one column, and padded it.
    return text.encode()


def _likely_decimal(layout: Layout, names: list[str]) -> str | None:
    """The decimal mark that the first rows prove, if they prove just one."""
    columns = {names[n]: layout.values(layout.rows, n) for n in layout.numeric if n < len(names)}
    proofs = {name: cells.decimal_marks(texts) for name, texts in columns.items()}
    marks = set().union(*proofs.values())
    if len(marks) != 1 and layout.separator != ",":  # Then 1.234 may be how 1234 is written.
        for name in (name for name in columns if not proofs[name]):
            cells.refuse_doubt(columns[name], ".,", name)
    return marks.pop() if len(marks) == 1 else None


def _parse(
    body: bytes, layout: Layout, decimal: str, progress: Callable[[float], object] | None
) -> pd.DataFrame:
    """Plain numbers are converted here, at pandas' speed; everything else stays text."""
    width, separator = len(layout.names), layout.separator
    # pandas would drop leading zeros, wherever in the file they first turn up.
    whole = [n for n in layout.numeric if all(map(str.isdecimal, layout.values(layout.rows, n)))]
    coded = [n for n in whole if cells.are_codes(layout.values(layout.rows, n))]
    edge = b'[\n"%b]' % re.escape(separator.encode())
    if whole and not coded and re.search(rb"0(?<=%b0)\d+(%b|$)" % (edge, edge), body):
        coded = whole
    numeric = [n for n in layout.numeric if n not in coded]
    # One spare column catches the surplus cells that pandas would drop from a chunk's first row.
    columns = range(max(width + 1, *(len(row.cells) for row in layout.rows)))
    stream, chunks = io.BytesIO(body), []
    try:
        for chunk in pd.read_csv(
            stream,
            sep=r"\s+" if separator == SPACES else separator,
            names=columns,
            dtype={column: object for column in range(width) if column not in numeric},
            decimal=decimal,
            keep_default_na=False,
            na_values={n: list(layout.gaps) if n in numeric else [""] for n in columns},
            skipinitialspace=True,
            skip_blank_lines=width > 1,
            low_memory=False,
            chunksize=_CELLS_AT_A_TIME // len(columns),
        ):
            chunks.append(chunk)
            if progress:
                progress(stream.tell() / len(body))
    except pd.errors.ParserError as error:
        layout.refuse_misfits()
        raise ValueError(f"The rows do not form a table: {str(error).strip()}") from None
    table = pd.concat(chunks, ignore_index=True)
    if (
        table.iloc[:, width:].notna().any(axis=None)
        or (separator == SPACES and table[width - 1].isna().any())
        or (b'"' in body and len(table) <= body.count(b"\n"))
    ):
        layout.refuse_misfits()
    return table.iloc[:, :width]

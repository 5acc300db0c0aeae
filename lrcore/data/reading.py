"""`read_table`: a file, as someone saved it, becomes a DataFrame."""

import io
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

import chardet
import pandas as pd

from lrcore.data import cells, limits
from lrcore.data.cells import Gaps
from lrcore.data.layout import Header, Layout, find_layout
from lrcore.data.phrases import quoted
from lrcore.data.records import SPACES, best_separator, refuse_misfits
from lrcore.data.tidying import column_names, without_extras, without_repeated_headers
from lrcore.data.values import interpret
from lrcore.data.workbook import sheet_as_csv

# A table has so little prose that each further candidate would win some Western files.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "cp932", "cp949")
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CELLS_AT_A_TIME = 1_000_000


def read_table(
    source: str | os.PathLike[str] | BinaryIO,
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
    """Read a text table or a workbook from a path or a binary file object.

    What was decided along the way is in `table.attrs["notes"]`. Where the file is ambiguous, a
    ValueError names the argument that settles it:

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
    content, from_workbook = _content(source, encoding, sheet, decimal, notes)
    if from_workbook:
        separator = ","
    elif separator is None:
        declared = re.match(rb'"?sep=([\t -~])', content)  # Excel's own convention.
        separator = declared[1].decode() if declared else best_separator(content)

    layout = find_layout(content, separator, header, gaps, notes)
    names = column_names(layout.names, notes)
    likely_decimal = decimal or _likely_decimal(layout, names, separator)
    if likely_decimal == ",":
        notes.append("Commas in numbers are read as decimal marks.")
    content = content[: layout.end]
    table = _parse(content, separator, layout, likely_decimal or ".", gaps, progress)
    table = without_repeated_headers(table.set_axis(names, axis=1), layout.names, notes)
    for name in names:
        if table[name].dtype.kind not in "iuf":
            table[name] = interpret(table[name], gaps, notes, decimal, likely_decimal)
    table = without_extras(table, layout.names, notes)
    table.attrs.update(notes=notes, not_missing=sorted(gaps.spared), decimal=likely_decimal)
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


def _content(
    source: str | os.PathLike[str] | BinaryIO,
    encoding: str | None,
    sheet: str | int | None,
    decimal: str | None,
    notes: list[str],
) -> tuple[bytes, bool]:
    """The table as UTF-8 with Unix line ends, and whether it came from a workbook."""
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            return _content(file, encoding, sheet, decimal, notes)
    raw = _bytes_within_limit(source)
    from_workbook = raw.startswith(_WORKBOOK_SIGNATURES)
    if from_workbook:
        text = sheet_as_csv(raw, sheet, decimal or ".", notes)
    else:
        text = _decoded(raw, encoding, notes)
    del raw
    if not re.search(r'[^\s,;"]', text):
        raise ValueError("The sheet is empty." if from_workbook else "The file is empty.")
    if re.match(r"\s*(\{\s*\"|\[\s*[\[{]|<[?!]|<html|<table|%PDF)", text):
        raise ValueError(
            f"The file starts with {quoted(text[:30])}, so it is not a plain table. "
            "Save it as CSV or xlsx."
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").replace("\ufeff", "")
    return (text if text.endswith("\n") else text + "\n").encode(), from_workbook


def _bytes_within_limit(file: BinaryIO) -> bytes:
    if not hasattr(file, "read"):
        raise TypeError("read_table takes a path or a binary file, such as io.BytesIO(content).")
    if isinstance(file, io.TextIOBase):
        raise TypeError('read_table takes a path or a binary file: open the file with "rb".')
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if file.read(4) in _WORKBOOK_SIGNATURES:
        limit, kind, way_round = limits.MAX_WORKBOOK_BYTES, "workbook", "Save the sheet as CSV."
    else:
        limit, kind = limits.MAX_TEXT_BYTES, "file"
        way_round = "Read a part with pandas.read_csv(path, nrows=...) and give that to prepare."
    if size > limit:
        raise ValueError(
            f"The {kind} is {size / limits.MEGABYTE:,.1f} MB, and the limit is "
            f"{limit // limits.MEGABYTE} MB. {way_round}"
        )
    file.seek(0)
    return file.read()


def _decoded(raw: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding is None:
        found = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS)
        encoding = found["encoding"]
        if encoding is None:
            raise ValueError(
                "The file is neither a workbook nor text in an encoding that can be recognised. "
                'Save it as “CSV UTF-8”, or name its encoding, as in encoding="cp1251".'
            )
        if not encoding.lower().startswith(("utf", "ascii")):
            notes.append(
                f"Read the text as {encoding}; if letters look wrong, name another with encoding=."
            )
    try:
        return raw.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise ValueError(
            f"The file cannot be read as {encoding} ({error}). Name another with encoding=."
        ) from None


def _likely_decimal(layout: Layout, names: list[str], separator: str) -> str | None:
    """The decimal mark that the first rows prove, if they prove just one."""
    columns = {
        names[column]: [row.cells[column] for row in layout.rows if column < len(row.cells)]
        for column in sorted(layout.numeric)
        if column < len(names)
    }
    marks = set().union(*map(cells.decimal_marks, columns.values()))
    if not marks and separator == ";":  # Where semicolons are usual, so is 1.234 for 1234.
        for name, texts in columns.items():
            cells.refuse_doubt(texts, ".", name)
    return marks.pop() if len(marks) == 1 else None


def _parse(
    content: bytes,
    separator: str,
    layout: Layout,
    decimal: str,
    gaps: Gaps,
    progress: Callable[[float], object] | None,
) -> pd.DataFrame:
    """Plain numbers are converted here, at pandas' speed; everything else stays text."""
    width, first = len(layout.names), layout.rows[0]
    # One spare column catches the surplus cells that pandas would drop from a chunk's first row.
    columns = range(max(width + 1, *(len(row.cells) for row in layout.rows)))
    numeric = layout.numeric & set(range(width))
    stream = io.BytesIO(content)
    stream.seek(first.offset)
    chunks = []
    try:
        with pd.read_csv(
            stream,
            sep=r"\s+" if separator == SPACES else separator,
            header=None,
            names=columns,
            dtype={column: object for column in range(width) if column not in numeric},
            decimal=decimal,
            keep_default_na=False,
            na_values={c: list(gaps.among_numbers()) if c in numeric else [""] for c in columns},
            skipinitialspace=True,
            low_memory=False,
            chunksize=_CELLS_AT_A_TIME // len(columns),
        ) as reader:
            for chunk in reader:
                chunks.append(chunk)
                if progress:
                    progress(stream.tell() / len(content))
    except pd.errors.ParserError as error:
        refuse_misfits(content, separator, first.line, width)
        raise ValueError(f"The rows do not form a table: {str(error).strip()}") from None
    table = pd.concat(chunks, ignore_index=True)
    surplus, table = table.iloc[:, width:], table.iloc[:, :width]
    if (
        surplus.notna().any(axis=None)
        or (separator == SPACES and table[width - 1].isna().any())
        or (b'"' in content and len(table) < content.count(b"\n", first.offset))
    ):
        refuse_misfits(content, separator, first.line, width)
    return table

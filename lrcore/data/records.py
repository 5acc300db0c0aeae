"""A text table as numbered rows of cells, and the separator that splits it best."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lrcore.data.cells import is_number, tidy
from lrcore.data.phrases import counted

SPACES = " "  # As a separator: any run of spaces and tabs.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", SPACES: "spaces"}


class Record(NamedTuple):
    line: int  # Counting from 1, as an editor does.
    offset: int  # Of its first byte.
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        return self.cells[0] == "#" or self.cells[0].startswith(("# ", "##"))

    @property
    def reach(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)


def records(content: bytes, separator: str, strict: bool = False) -> Iterator[Record]:
    """The rows of UTF-8 `content` that are not empty."""
    stream = io.BytesIO(content)
    lines = (line.decode() for line in stream)
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    line, offset = 1, 0
    try:
        for row in reader:
            if any(cells := [tidy(cell) for cell in row]):
                yield Record(line, offset, cells)
            line, offset = reader.line_num + 1, stream.tell()
    except csv.Error:
        raise ValueError(
            f'Line {line} has a quotation mark (") that is not closed at the end of its cell, '
            "or a cell too long for a table. Correct that line."
        ) from None


def later_half(rows: list[Record]) -> list[Record]:
    """The rows that show what data looks like, clear of titles and comments."""
    rows = [row for row in rows if not row.is_comment] or rows
    return rows[len(rows) // 2 :]


def usual_width(rows: list[Record]) -> int:
    widths = Counter(len(row.cells) for row in later_half(rows))
    return max(widths, key=lambda width: (width > 1, widths[width], width), default=0)


def best_separator(content: bytes) -> str:
    """The separator that gives rows of one width, with each number in a cell of its own.

    csv.Sniffer will not do: titles defeat it, and it splits numbers at their decimal commas.
    """
    start = content[: csv.field_size_limit() - 1].decode(errors="ignore").encode()

    def merit(separator: str) -> float:
        rows = list(islice((r for r in records(start, separator) if not r.is_comment), 100))
        width = usual_width(rows)
        if width < 2:
            return 0.0
        regular = [row for row in rows if len(row.cells) == width]
        regularity = len(regular) / len(rows)
        prior = 0.75 if separator == SPACES else 1  # Any text can be split at its spaces.
        cells = [cell for row in regular[-10:] for cell in row.filled[:100]]
        numbers = sum(map(is_number, cells))
        unsplit = sum(_hides_numbers(cell, separator) for cell in cells)
        return regularity * (prior + (numbers / 2 - 0.75 * unsplit) / len(cells))

    return max(SEPARATORS, key=merit)


def _hides_numbers(cell: str, separator: str) -> bool:
    """Whether another separator would have freed numbers from this cell."""
    if is_number(cell):
        return False
    others = (mark for mark in SEPARATORS if mark in cell and mark != separator)
    # One number among spaces is ordinary text, such as "12 kg".
    return any(sum(map(is_number, cell.split(mark))) > (mark == SPACES) for mark in others)


def refuse_misfits(content: bytes, separator: str, first_line: int, width: int) -> None:
    """Stop at the first row whose cells cannot be matched to the columns."""
    for row in records(content, separator, strict=True):
        # Between spaces a blank leaves no trace, so a short row could lack any of its cells.
        short = separator == SPACES and len(row.cells) < width
        if row.line >= first_line and (row.reach > width or short):
            raise ValueError(
                f"Line {row.line} has {counted(row.reach, 'cell')}, but the table has {width} "
                f"columns when split at {SEPARATORS.get(separator, separator)}. Write NA for a "
                "missing value, put quotation marks round a cell that holds the separator, or "
                "name another separator with separator=."
            )

"""Where the table lies in a file: below any title, with or without a header, above any total."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Literal

from lrcore.data.cells import Gaps, folded, is_number
from lrcore.data.limits import MAX_COLUMNS
from lrcore.data.phrases import counted, listed, quoted
from lrcore.data.records import SEPARATORS, SPACES, Record, later_half, records, usual_width

Header = int | Literal["auto"] | None

_SAMPLE_ROWS, _SAMPLE_CELLS = 500, 20_000
_SUMMARY = re.compile(
    r"((grand|sub)?totals?|sum|summe|gesamt|average|mean|合计|总计|合計|平均|итого):?"
)


@dataclass(frozen=True)
class Layout:
    names: list[str]  # Empty where a column has no name.
    rows: list[Record]  # The first rows of data.
    numeric: set[int]  # The columns that hold mostly numbers in those rows.
    end: int  # The offset at which the data stops.


def find_layout(
    content: bytes, separator: str, header: Header, gaps: Gaps, notes: list[str]
) -> Layout:
    footer_notes: list[str] = []
    end = _end_of_data(content, separator, footer_notes)
    sample = _Sample(_first_rows(content, separator, end, header), separator, gaps)
    head = sample.guess_header() if header == "auto" else sample.row_at(header)
    rows = sample.data_below(head)
    skipped = [row for row in sample.rows if row.line < rows[0].line and row is not head]
    notes += [f"Skipped line {row.line}, above the data: {_shown(row)}." for row in skipped[:5]]
    if skipped[5:]:
        notes.append(f"Skipped {counted(len(skipped) - 5, 'more line')} above the data.")
    if head is None:
        notes.append("The file has no header, so the columns are numbered.")
    notes += footer_notes
    names = sample.names(head, rows, content) if head else [""] * sample.width
    return Layout(names, rows, sample.numeric, end)


def _shown(row: Record) -> str:
    return quoted(" ".join(row.filled))


def _first_rows(content: bytes, separator: str, end: int, header: Header) -> list[Record]:
    rows: list[Record] = []
    cells = 0
    for row in records(content, separator):
        if row.offset >= end or len(rows) == _SAMPLE_ROWS or cells > _SAMPLE_CELLS:
            break
        if isinstance(header, int) and row.line < header:
            continue
        if row.reach > MAX_COLUMNS:
            raise ValueError(
                f"Line {row.line} has {row.reach:,} columns, and the limit is {MAX_COLUMNS:,}. "
                "Save a copy with only the columns that you need, and one sample in each row."
            )
        rows.append(row)
        cells += row.reach
    return rows


def _end_of_data(content: bytes, separator: str, notes: list[str]) -> int:
    """Step back over totals and remarks at the foot of the file."""
    # A spreadsheet may leave a million empty rows.
    end = position = content.index(b"\n", len(content.rstrip(b" \t\n,;"))) + 1
    while position > 0 and len(notes) < 20:
        stop, position = position, content.rfind(b"\n", 0, position - 1) + 1
        line = content[position:stop]
        if line.count(b'"') % 2:  # The end of a cell that spans lines.
            break
        if (row := next(records(line, separator), None)) is None:
            continue
        first, *rest = row.filled
        remark = first.startswith("# ") or (row.reach == 1 and not is_number(first))
        total = (
            _SUMMARY.fullmatch(folded(first))
            and all(is_number(cell) or cell in Gaps().among_numbers() for cell in rest)
            and f"\n{first}{separator}".encode()
            not in content[max(0, position - 100_000) : position]
        )
        if not (remark or total):
            break
        notes.insert(0, f"Skipped a line below the data: {_shown(row)}.")
        end = position
    else:  # No row of data at all, or a single column: the header's turn to say so.
        notes.clear()
        return len(content)
    return end


class _Sample:
    """The first rows of a file. The later of them show what a row of data looks like."""

    def __init__(self, rows: list[Record], separator: str, gaps: Gaps) -> None:
        self.rows, self.separator, self.gaps = rows, separator, gaps.among_numbers()
        self.width = usual_width(rows)
        if not rows:
            raise ValueError("The file has no rows to read, or none from the line in header=.")
        if self.width < 2:
            raise ValueError(
                "The file has only one column, and a table needs a label and a feature. If "
                'something unusual separates the columns, name it, as in separator=":".'
            )
        later = later_half(rows)
        self.usually_filled = median(len(row.filled) for row in later)
        self.numeric = set()
        for column in range(self.width):
            cells = self.values(later, column) or self.values(rows[1:], column)
            if cells and 2 * sum(map(is_number, cells)) >= len(cells):
                self.numeric.add(column)

    def values(self, rows: list[Record], column: int) -> list[str]:
        cells = (row.cells[column] for row in rows if column < len(row.cells))
        return [cell for cell in cells if cell not in self.gaps]

    def numbers_and_words(self, row: Record) -> tuple[list[str], list[str]]:
        """What this row has in the columns of numbers."""
        cells = [cell for column in sorted(self.numeric) for cell in self.values([row], column)]
        return [c for c in cells if is_number(c)], [c for c in cells if not is_number(c)]

    def spans_table(self, row: Record) -> bool:
        return len(row.filled) >= 2 and 2 * len(row.filled) > self.usually_filled

    def fits(self, row: Record) -> bool:
        return row.reach <= self.width <= len(row.cells)

    def row_at(self, line: int | None) -> Record | None:
        if line is not None and self.rows[0].line != line:
            raise ValueError(f"header={line} names an empty line. Lines count from 1.")
        return self.rows[0] if line else None

    def guess_header(self) -> Record | None:
        above: list[Record] = []
        for row in filter(self.spans_table, self.rows):
            numbers, words = self.numbers_and_words(row)
            if len(numbers) > len(words) and not self.fits(row) and above:
                break
            like_data = numbers or not self.numeric or self.shares_a_value(row)
            if self.fits(row) and len(numbers) >= len(words) and like_data:
                if not self.numeric and self.is_title(row):
                    continue
                if not any(map(self.could_name_columns, above)) and self.is_header(row):
                    return row
                break
            above.append(row)
        # Among titles, group names and units, the header has the most different names.
        merits = [
            (self.could_name_columns(row), len(set(row.filled)), not self.stands_apart(row))
            for row in above
        ]
        best = [row for row, merit in zip(above, merits, strict=True) if merit == max(merits)]
        if len(best) > 1 and best[0].cells != best[1].cells and len(above) < len(self.rows):
            raise ValueError(
                f"Line {best[0].line} ({_shown(best[0])}) and line {best[1].line} "
                f"({_shown(best[1])}) could each be the header. Say which with "
                f"header={best[0].line} or header={best[1].line}."
            )
        if not best:
            return None
        title = best[0].cells[0].startswith("#") or self.stands_apart(best[0])
        return None if title and not self.could_name_columns(best[0]) else best[0]

    def stands_apart(self, row: Record) -> bool:
        """An empty line follows, as one often follows a title."""
        return all(other.line != row.line + 1 for other in self.rows)

    def is_title(self, row: Record) -> bool:
        """In a table of words, a title may have just as many as the header has."""
        below = [other for other in self.rows if other.line > row.line]
        apart = len(below) > 2 and self.stands_apart(row)
        return apart and self.fits(below[0]) and not self.shares_a_value(below[0])

    def could_name_columns(self, row: Record) -> bool:
        """R leaves out the name of its first column, and numpy puts a # before the names."""
        cells = self.without_hash(row)
        as_r_writes = not (cells[0].startswith("#") or self.stands_apart(row))
        return self.fits(row) or len(cells) in (self.width, self.width - as_r_writes)

    def without_hash(self, row: Record) -> list[str]:
        marked = self.separator == SPACES and row.cells[0] == "#" and len(row.cells) > self.width
        return row.cells[marked:]

    def is_header(self, row: Record) -> bool:
        """Judge a first row that has numbers over the numbers, or tops a table of words."""
        below = [other for other in self.rows if other.line > row.line]
        numbers, words = self.numbers_and_words(row)
        recurs = []  # For each column of categories: does this row's word appear again?
        for column in set(range(self.width)) - self.numeric:
            counts = Counter(map(folded, self.values(below, column)))
            if not counts or row.cells[column] in self.gaps:
                continue
            again = counts[folded(row.cells[column])]
            if again or min(counts.values()) > 1:
                recurs.append(again > 0)
        if not self.numeric and not any(recurs):
            return True
        strange = bool(words) or (bool(recurs) and not any(recurs))
        strange |= not self.numeric and 2 * sum(recurs) <= len(recurs)
        whole = [int(cell) for cell in numbers if cell.isdecimal()]
        counting = len(whole) == len(numbers) > 1 and all(b - a == 1 for a, b in pairwise(whole))
        if counting and not any(recurs):  # Years, or the 0, 1, 2 that pandas writes.
            if strange or (whole[0] == 0 and self.stands_out(row, below)):
                return True
            strange = len(whole) > 2 and self.stands_out(row, below)
        if strange:
            raise ValueError(
                f"Line {row.line} ({_shown(row)}) could be the header or a row of data. "
                f"Say header={row.line} if it names the columns, or header=None if it is data."
            )
        return False

    def stands_out(self, row: Record, below: list[Record]) -> bool:
        """Whether the row has a whole number in a column that is otherwise never like it."""
        for column in self.numeric:
            cells = self.values(below, column)
            few = 2 * len(set(cells)) <= len(cells)
            if row.cells[column] not in cells and (few or not any(map(str.isdecimal, cells))):
                return True
        return False

    def data_below(self, head: Record | None) -> list[Record]:
        """The rows from the first that is not a title, a rule or a row of units."""
        rows = [row for row in self.rows if head is None or row.line > head.line]
        for start, row in enumerate(rows):
            numbers, words = self.numbers_and_words(row)
            alien = not numbers and not self.shares_a_value(row)
            if head is None:
                skip = not self.spans_table(row) and (bool(words) or alien)
                skip |= not self.fits(row) and (bool(words) or row.cells[0].startswith("#"))
            else:
                dashes = not "".join(row.filled).strip("-=: ")
                skip = dashes or (alien and bool(words))
            if not skip:
                return rows[start:]
        raise ValueError("The file has a header but no rows of data.")

    def shares_a_value(self, row: Record) -> bool:
        """A sample that lacks its numbers still has a label like that of some row below it."""
        below = [other for other in later_half(self.rows) if other.line > row.line]
        return any(
            set(self.values([row], column)) & set(self.values(below, column))
            for column in set(range(self.width)) - self.numeric
        )

    def names(self, head: Record, rows: list[Record], content: bytes) -> list[str]:
        names = self.without_hash(head)
        reach = int(median(row.reach for row in rows))
        if reach == len(names) + 1:
            first = [row.cells[0] for row in rows]
            named = content.startswith(b'"', rows[0].offset) or 0 not in self.numeric
            if len(set(first)) == len(first) and (named or first[:2] in (["0", "1"], ["1", "2"])):
                return ["", *names]
        if reach > len(names) or (self.separator == SPACES and len(names) != self.width):
            raise ValueError(
                f"Line {head.line} has {counted(len(names), 'name')} ({listed(names)}), but the "
                f"rows below have {reach} cells when split at "
                f"{SEPARATORS.get(self.separator, self.separator)}. Give each column one name, "
                "or say header=None if that line is a title, or name another separator with "
                "separator=."
            )
        return names[: max(head.reach, self.width)]

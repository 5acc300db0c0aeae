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
from lrcore.data.records import SEPARATORS, SPACES, Record, records, usual_width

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
    end = position = len(content)
    while position > 0 and len(notes) < 20:
        stop, position = position, content.rfind(b"\n", 0, position - 1) + 1
        line = content[position:stop]
        if line.count(b'"') % 2:  # The end of a cell that spans lines.
            break
        if (row := next(records(line, separator), None)) is None:
            continue
        first, *rest = row.filled
        remark = first.startswith("# ") or not rest and not is_number(first)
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
        later = rows[len(rows) // 2 :]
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
            if self.fits(row) and len(numbers) >= len(words) and (numbers or not self.numeric):
                if not any(map(self.could_name_columns, above)) and self.is_header(row):
                    return row
                break
            above.append(row)
        # Among titles, group names and units, the header has the most different names.
        merits = [(self.could_name_columns(row), len(set(row.filled))) for row in above]
        best = [row for row, merit in zip(above, merits, strict=True) if merit == max(merits)]
        if len(best) > 1 and best[0].cells != best[1].cells and len(above) < len(self.rows):
            raise ValueError(
                f"Line {best[0].line} ({_shown(best[0])}) and line {best[1].line} "
                f"({_shown(best[1])}) could each be the header. Say which with "
                f"header={best[0].line} or header={best[1].line}."
            )
        if best and (self.could_name_columns(best[0]) or not best[0].cells[0].startswith("#")):
            return best[0]
        return None

    def could_name_columns(self, row: Record) -> bool:
        """R leaves out the name of its first column, and numpy puts a # before the names."""
        cells = self.without_hash(row)
        return self.fits(row) or len(cells) in (self.width, self.width - (cells[0][:1] != "#"))

    def without_hash(self, row: Record) -> list[str]:
        marked = self.separator == SPACES and row.cells[0] == "#" and len(row.cells) > self.width
        return row.cells[marked:]

    def is_header(self, row: Record) -> bool:
        """Judge a first row that has numbers over the numbers, or tops a table of words."""
        below = [r for r in self.rows if r.line > row.line and r.cells != row.cells]
        numbers, words = self.numbers_and_words(row)
        recurs = []  # For each column of categories: does this row's word appear again?
        for column in set(range(self.width)) - self.numeric:
            counts = Counter(map(folded, self.values(below, column)))
            if counts and min(counts.values()) > 1 and row.cells[column] not in self.gaps:
                recurs.append(folded(row.cells[column]) in counts)
        if not self.numeric:
            return 2 * sum(recurs) <= len(recurs)
        strange = bool(words) or (bool(recurs) and not any(recurs))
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
            if head is None:
                skip = not self.spans_table(row) and (bool(words) or not numbers)
                skip |= not self.fits(row) and (bool(words) or row.cells[0].startswith("#"))
            else:
                dashes = not "".join(row.filled).strip("-=: ")
                skip = dashes or (not numbers and bool(words) and self.is_units(row, rows))
            if not skip:
                return rows[start:]
        raise ValueError("The file has a header but no rows of data.")

    def is_units(self, row: Record, rows: list[Record]) -> bool:
        """A sample with a word for its only number still has a label like the other rows'."""
        others = [other for other in rows if other is not row]
        return not any(
            set(self.values([row], column)) & set(self.values(others, column))
            for column in range(self.width)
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

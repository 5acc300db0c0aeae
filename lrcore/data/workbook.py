"""One sheet of a workbook as comma-separated text, so that one reader serves every format."""

import csv
import io
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from lrcore.data.cells import written
from lrcore.data.phrases import listed, quoted


def sheet_as_csv(raw: bytes, sheet: str | int | None, decimal: str, notes: list[str]) -> str:
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(raw)) as book:
            chosen = _main_sheet(book) if sheet is None else _named_sheet(book, sheet)
            if sheet is None and len(book.sheet_names) > 1:
                others = [name for name in book.sheet_names if name != chosen.name]
                notes.append(
                    f"Read the sheet {quoted(chosen.name)}, not {listed(others)}; "
                    "sheet= chooses another."
                )
            text = io.StringIO()
            csv.writer(text).writerows(_rows(chosen, decimal))
    except CalamineError as error:
        raise ValueError(
            f"The file could not be opened as a workbook ({error}). If it is a zip archive, "
            "unpack it. Otherwise copy the table to a new workbook with no password."
        ) from None
    return text.getvalue()


def _named_sheet(book: CalamineWorkbook, sheet: str | int) -> CalamineSheet:
    names = book.sheet_names
    if str(sheet) in names:
        return book.get_sheet_by_name(str(sheet), load_merged_cells=False)
    if isinstance(sheet, int) and 1 <= sheet <= len(names):
        return book.get_sheet_by_index(sheet - 1, load_merged_cells=False)
    raise ValueError(
        f"There is no sheet {quoted(sheet)}. The sheets, counting from 1, are {listed(names, 20)}."
    )


def _main_sheet(book: CalamineWorkbook) -> CalamineSheet:
    """The first table, if it is also the largest; or a later one that dwarfs those before it."""
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = [_named_sheet(book, name) for name in shown or book.sheet_names]
    tables = [sheet for sheet in sheets if min(sheet.height, sheet.width) > 1] or sheets[:1]
    sizes = [sheet.height * sheet.width for sheet in tables]
    largest = sizes.index(max(sizes))
    if any(5 * size > sizes[largest] for size in sizes[:largest]):
        raise ValueError(
            f"The workbook has tables on the sheets {listed((s.name for s in tables), 20)}. "
            f'Choose one, as in sheet="{tables[largest].name}".'
        )
    return tables[largest]


def _rows(sheet: CalamineSheet, decimal: str) -> Iterator[list[object]]:
    if sheet.height:
        for row in sheet.iter_rows():
            yield [written(cell, decimal) if isinstance(cell, float) else cell for cell in row]

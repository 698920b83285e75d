"""Reading xlsx and ods, once they are known to be of a sane size."""

import io
import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.words import excerpt
from stockpot.sheets import limits
from stockpot.sheets.grids import Grid, TextRow, check_extent, non_empty, too_big
from stockpot.sheets.sizing import Merge, SizeCheck

_ZIP_TROUBLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OverflowError)
_MANIFEST = "META-INF/manifest.xml"
_ODS_PARTS = ("mimetype", "content.xml", _MANIFEST)


def sheets_in(upload: Upload) -> list[Grid]:
    size = SizeCheck(upload.name)
    try:
        with CalamineWorkbook.from_filelike(_measured(upload, size)) as book:
            return list(_grids(upload.name, book, size))
    except BaseException as error:
        # A panic in the loader comes as an exception that no module exports.
        panicked = type(error).__name__ == "PanicException"
        if not panicked and not isinstance(error, (*_ZIP_TROUBLE, ValueError, CalamineError)):
            raise
        raise Refusal(
            f"{upload.name} is damaged, or is not an xlsx or ods workbook. "
            "Open it in its own program, and save it again as xlsx or CSV."
        ) from None


def _measured(upload: Upload, size: SizeCheck) -> io.BytesIO:
    """A copy with only the parts that were measured, so the loader can unpack nothing else."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(upload.data)) as source, ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > limits.PARTS:
            raise too_big(upload.name, f"more than {limits.PARTS:,} parts")
        if sum(part.file_size for part in parts.values()) > limits.UNPACKED_BYTES:
            raise too_big(upload.name, f"over {limits.UNPACKED_BYTES // 10**6} MB once unpacked")
        # The manifest goes first, since it says whether the rest can be read.
        for name, part in sorted(parts.items(), key=lambda item: item[0] != _MANIFEST):
            if not (name in _ODS_PARTS if "content.xml" in parts else _is_xml(name)):
                continue
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("other methods cannot be unpacked a piece at a time")
            with source.open(part) as stream:
                data = stream.read(part.file_size)
            if name == _MANIFEST and b":encryption-data" in data:
                raise Refusal(f"{upload.name} has a password. Save a copy with none.")
            if _is_xml(name) and data:
                size.read(data)
            target.writestr(name, data)
    size.finish()
    copy.seek(0)
    return copy


def _is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels"))


def _grids(name: str, book: CalamineWorkbook, size: SizeCheck) -> Iterator[Grid]:
    cells = 0
    for number, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_index(number, load_merged_cells=not size.ods_merges)
        rows = sheet.to_python(False, preserve_errors=True)
        merges = size.ods_merges.get(about.name, []) if size.ods_merges else _xlsx_merges(sheet)
        spans = [(m.rows[: max(0, len(rows) - m.rows.start)], m.columns) for m in merges]
        # Counted again, because several sheets can be one and the same part.
        cells += sum(map(len, rows)) + sum(len(down) * len(across) for down, across in spans)
        check_extent(name, 0, 0, cells)
        lines = list(non_empty(map(_text, row) for row in rows))
        hidden = about.visible != SheetVisibleEnum.Visible
        yield Grid(lines, excerpt(about.name), hidden, _merged(lines, spans, size))


def _xlsx_merges(sheet: CalamineSheet) -> list[Merge]:
    return [
        Merge(range(top, bottom + 1), range(left, left + 1))
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()
    ]


def _merged(
    lines: list[TextRow], spans: list[tuple[range, range]], size: SizeCheck
) -> dict[int, dict[int, TextRow]]:
    merged: dict[int, dict[int, TextRow]] = {}
    by_index = {line[0] - 1: line for line in lines}
    for down, across in spans:
        if not (top := by_index.get(down.start)):
            continue
        for position in across[: max(0, len(top[1]) - across.start)]:
            size.add_text(len(top[1][position]) * len(down[1:]))
            for index in down[1:]:
                if index in by_index:
                    merged.setdefault(index + 1, {})[position] = top
    return merged


def _text(cell: object) -> str:
    """As the spreadsheet shows it, which is to 15 digits."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else str(cell)

"""Reading xlsx and ods, once they are known to be of a sane size."""

import io
import zlib
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.words import excerpt
from stockpot.sheets import limits
from stockpot.sheets.grids import Grid, check_extent, filled, too_big
from stockpot.sheets.sizing import SizeCheck

_ZIP_TROUBLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OverflowError)
_ODS_PARTS = ("mimetype", "content.xml", "META-INF/manifest.xml")


def sheets_in(upload: Upload) -> list[Grid]:
    try:
        with CalamineWorkbook.from_filelike(_measured(upload)) as book:
            return list(_grids(upload.name, book))
    except BaseException as error:
        # A panic in the loader comes as an exception that no module exports.
        panicked = type(error).__name__ == "PanicException"
        if not panicked and not isinstance(error, (*_ZIP_TROUBLE, ValueError, CalamineError)):
            raise
        raise Refusal(
            f"{upload.name} is damaged, or is not an xlsx or ods workbook. "
            "Open it in its own program, and save it again as xlsx or CSV."
        ) from None


def _measured(upload: Upload) -> io.BytesIO:
    """A copy with only the parts that were measured, so the loader can unpack nothing else."""
    size, copy = SizeCheck(upload.name), io.BytesIO()
    with ZipFile(io.BytesIO(upload.data)) as source, ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > limits.PARTS:
            raise too_big(upload.name, f"more than {limits.PARTS:,} parts")
        if sum(part.file_size for part in parts.values()) > limits.UNPACKED_BYTES:
            raise too_big(upload.name, f"over {limits.UNPACKED_BYTES // 10**6} MB once unpacked")
        for name, part in parts.items():
            if not (name in _ODS_PARTS if "content.xml" in parts else _is_xml(name)):
                continue
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("other methods cannot be unpacked a piece at a time")
            with source.open(part) as stream:
                data = stream.read(part.file_size)
            if _is_xml(name) and data:
                size.read(data)
            target.writestr(name, data)
    size.finish()
    copy.seek(0)
    return copy


def _is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels"))


def _grids(name: str, book: CalamineWorkbook) -> Iterator[Grid]:
    cells = 0
    for number, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        rows = book.get_sheet_by_index(number, load_merged_cells=False).to_python(
            False, preserve_errors=True
        )
        # Counted again, because several sheets can be one and the same part.
        cells += sum(map(len, rows))
        check_extent(name, 0, 0, cells)
        lines = list(filled(map(_text, row) for row in rows))
        yield Grid(lines, excerpt(about.name), about.visible != SheetVisibleEnum.Visible)


def _text(cell: object) -> str:
    """As the spreadsheet shows it, which is to 15 digits."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else str(cell)

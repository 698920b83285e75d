"""From a file to its grids, whichever program saved it."""

from collections.abc import Callable, Sequence

from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.sheets.grids import Grid, TextRow, from_text

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read(upload: Upload, fit: Callable[[Sequence[TextRow]], int]) -> list[Grid]:
    if upload.data.startswith(_ZIP):
        from stockpot.sheets.workbook import sheets_in

        return sheets_in(upload)
    if upload.data.startswith(_OLD_EXCEL):
        raise Refusal(
            f"{upload.name} is an old Excel file, or has a password. "
            "Save it as .xlsx or CSV, with no password."
        )
    return from_text(upload, fit)

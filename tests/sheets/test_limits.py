"""Files that would swamp the computer are refused before they are loaded."""

import io
import struct
import zipfile

import pytest

from stockpot.sheets import limits, workbook
from tests.sheets.files import PANTRY, ods, ods_cell, ods_row, save, unzipped, xlsx, zipped

SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


def edited(*edits):
    parts = unzipped(xlsx(Sheet1=PANTRY))
    for part, old, new in edits:
        assert old.encode() in parts[part]
        parts[part] = parts[part].replace(old.encode(), new.encode(), 1)
    return zipped(parts)


def with_rows(rows):
    return SHEET, "</sheetData>", f"{rows}</sheetData>"


def claiming(size):
    """A workbook whose directory gives this unpacked size for its last part."""
    data = bytearray(zipped({**unzipped(xlsx(Sheet1=PANTRY)), "xl/pad.xml": " " * 10**6}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, size)
    return bytes(data)


def two_large_sheets():
    parts = unzipped(edited(with_rows('<row r="99999"><c r="AZ50000"><v>1</v></c></row>')))
    return zipped(parts | {"xl/worksheets/sheet2.xml": parts[SHEET]})


def bzipped():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
        for name, data in unzipped(xlsx(Sheet1=PANTRY)).items():
            archive.writestr(name, data)
    return out.getvalue()


LONG_FORMULA = f'<table:table-cell table:formula="{"1+" * 4500}1"/>'
SWAMPS = {
    "gigabytes": (lambda: claiming(4 * 10**9), "100 MB once unpacked"),
    "understated": (lambda: claiming(10), "is damaged"),
    "last row": (
        lambda: edited(with_rows('<row r="1048576"><c r="A1048576"><v>1</v></c></row>')),
        "200,000 rows",
    ),
    "last column": (
        lambda: edited(with_rows("<row r='9'><c r='XFD9'><v>1</v></c></row>")),
        "1,000 columns",
    ),
    "far corner": (
        lambda: edited(with_rows('<row r="99999"><c r="ZZ99999"><v>1</v></c></row>')),
        "5,000,000 cells",
    ),
    "one text many times": (
        lambda: edited(
            (STRINGS, "Name", "n" * 200_000),
            with_rows("<row>" + '<c t="s"><v>0</v></c>' * 900 + "</row>"),
        ),
        "100 MB of text",
    ),
    "nesting": (lambda: edited(with_rows("<x>" * 99 + "</x>" * 99)), "nested more than 64"),
    "entities": (lambda: edited((SHEET, "<worksheet", "<!DOCTYPE w []><worksheet")), "is damaged"),
    "parts": (lambda: zipped({f"{n}.xml": "" for n in range(1001)}), "1,000 parts"),
    "ods repeats": (lambda: ods(PANTRY, ods_row(ods_cell(1, 900), 90_000)), "5,000,000 cells"),
    "ods text": (lambda: ods(PANTRY, ods_row(ods_cell("n" * 9000), 90_000)), "100 MB of text"),
    "ods formulas": (lambda: ods(PANTRY, ods_row(LONG_FORMULA, 90_000)), "100 MB of text"),
    "two large sheets": (two_large_sheets, "5,000,000 cells"),
    "bzip2": (bzipped, "is damaged"),
    "ods spaces": (lambda: ods(PANTRY, '<text:s text:c="4000000000"/>'), "100 MB of text"),
}


@pytest.mark.parametrize("kind", SWAMPS)
def test_a_workbook_past_a_limit_never_reaches_the_loader(dbu, kind, monkeypatch):
    make, cause = SWAMPS[kind]

    class Loader:
        def from_filelike(*_, **__):
            pytest.fail("The workbook was loaded.")

    monkeypatch.setattr(workbook, "CalamineWorkbook", Loader)
    assert cause in dbu.refuses(f"pantry import {save(make())}")


def test_formatting_down_to_the_last_cell_is_no_reason_to_refuse(dbu):
    book = edited(
        (SHEET, 'ref="A1:E5"', 'ref="A1:XFD1048576"'),
        with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
    )
    assert dbu(f"pantry import {save(book)}")["added"] == 4


@pytest.mark.parametrize(
    ("line", "times", "cause"),
    [
        ("Rice,1\n", 50_001, "at most 50,000 rows"),
        ("\n", 200_001, "200,000 rows"),
        ("x,", 1_001, "1,000 columns"),
        ("x", 5_001, "is over 5,000 characters"),
        ("x", 140_000, "a cell of over 131,072 characters"),
    ],
)
def test_text_past_a_limit_is_refused(dbu, line, times, cause):
    sheet = save(f"Name,Count\n{line * times}Eggs,1")
    assert cause in dbu.refuses(f"pantry import {sheet}")


def test_the_rows_of_all_the_chosen_sheets_count_together(dbu, monkeypatch):
    monkeypatch.setattr("stockpot.core.limits.ROWS", 7)
    book = save(xlsx(Ship=PANTRY, Cave=PANTRY))
    assert "at most 7 rows" in dbu.refuses(f"pantry import {book} --sheet ship --sheet cave")


def test_one_part_that_is_listed_as_many_sheets_counts_for_each(dbu, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 40)
    again = '<sheet name="Twin" sheetId="2" r:id="rId1"/></sheets>'
    book = save(edited(("xl/workbook.xml", "</sheets>", again)))
    assert "limit of 40 cells" in dbu.refuses(f"pantry import {book}")

"""A sheet as people really save it gives the same result as a clean one."""

import pytest
from click.testing import CliRunner

from stockpot.core.errors import Refusal
from stockpot.main import app
from stockpot.sheets.cells import whole
from tests.sheets.files import PANTRY, PARTY, ods, save, text, xlsx

HEAD, *BODY = PANTRY
STOCKED = {
    "Mammoth Rib": ("protein", 2, 6, ["big-portions", "power-protein"], None),
    "Pâté": ("protein", 1, 4, ["versatile-ingredient"], "fats"),
    "Sky Trout": ("protein", 3, 1, ["incredibly-fresh"], None),
    "Toffee": ("fats", 1, 12, [], None),
}
SAVED = {
    "clean": text(PANTRY),
    "windows": text(PANTRY, ";", "\r\n").encode("cp1252"),
    "utf-16": text(PANTRY, "\t", "\r\n").encode("utf-16"),
    "byte-order mark": text(PANTRY).encode("utf-8-sig"),
    "old mac": text(PANTRY, end="\r"),
    "separator line": "sep=;\n" + text(PANTRY, ";"),
    "titles": "Ingredients\nKept by Pim, more or less\n,,\n" + text(PANTRY, ";"),
    "empty rows": text([HEAD, [""] * 5, *BODY[:2], [], *BODY[2:]]) + ",,,,\n" * 300_000,
    "reversed": text(row[::-1] for row in PANTRY),
    "other names": text([["ITEM ", "category", "Food_Grade", "Qty (each)", "Quality"], *BODY]),
    "spaces": text([f" {cell}\N{NO-BREAK SPACE}" for cell in row] for row in PANTRY),
    "numbers": text([HEAD, *([n, g.upper(), f"{a}.0", f"+{b}", q] for n, g, a, b, q in BODY)]),
    "times": text([HEAD, *([n, g, f"Grade {a}", f"x{b}", q or "-"] for n, g, a, b, q in BODY)]),
    "list on lines": text(PANTRY).replace(
        "Big Portions; Power Protein", '"Big Portions\nPower Protein"'
    ),
    "list with and": text(PANTRY).replace("Portions; Power", "Portions and Power"),
    "list in columns": text(PANTRY).replace("Qualities", "Quality 1,Quality 2").replace("; ", ","),
    "total": text([*PANTRY, ["Total", "", "", 19, ""]]),
    "header again": text([*PANTRY[:3], HEAD, *PANTRY[3:]]),
    "fenced": f"```csv\n{text(PANTRY)}```\n",
    "note beside": text([[*HEAD, "Notes"], *BODY, [""] * 5 + ["restock soon"]]),
    "markdown": text((["", *row, ""] for row in (HEAD, ["---"] * 5, *BODY)), " | "),
    "xlsx": xlsx(Sheet1=PANTRY),
    "xlsx, offset": xlsx(Sheet1=[[], *(["", *row] for row in PANTRY)]),
    "xlsx, later sheet": xlsx(Notes=[["Name"], ["Ask Pim"]], Sheet2=PANTRY),
    "ods": ods(PANTRY),
}


def stocked(table):
    keys = ("group", "grade", "uses", "qualities", "versatile_as")
    return {i["name"]: tuple(i[key] for key in keys) for i in table("pantry list")["pantry"]}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_pantry(dbu, form):
    dbu(f"pantry import {save(SAVED[form], 'any.name')}")
    assert stocked(dbu) == STOCKED


def test_pasted_cells_come_in_on_standard_input(dbu):
    words = ["-c", str(dbu.path), "pantry", "import", "-"]
    assert CliRunner().invoke(app, words, input=text(PANTRY, "\t").encode()).exit_code == 0
    assert stocked(dbu) == STOCKED


@pytest.mark.parametrize(
    ("cell", "number"),
    [("2,0", 2), ("\N{MINUS SIGN}3", -3), ("1,250", 1250), ("1 250", 1250), ("1.1E+01", 11)],
)
def test_whole_numbers(cell, number):
    assert whole(cell) == number


@pytest.mark.parametrize(
    "cell", ["2.5", "1.250", "2.000", "2,000", "NaN", "about 3", "1/2", "1e999"]
)
def test_a_number_is_never_rounded_or_guessed(cell):
    with pytest.raises(Refusal, match=r"whole number|could be"):
        whole(cell)


def test_every_bad_row_is_listed_with_the_number_that_a_spreadsheet_shows(dbu):
    rows = [
        ["Fillings"],
        [],
        HEAD,
        ["Ham", "Protein", 1, 1, "Big Portions\nEmpowering"],
        ["Kelp", "Protien", 1, 1, ""],
        ["Figs", "Fruit", 4, 1, ""],
        ["Oats", "Carbs", 1, "lots", ""],
        ["", "Carbs", 1, 1, ""],
        ["Suet", "Fats", 1, -2, ""],
        ["Brie", "Dairy", "#REF!", 1, ""],
        ["Moon Dust", "Dairy", "", 1, ""],
    ]
    first, *faults = dbu.refuses(f"pantry import {save(text(rows))}").splitlines()
    assert first == "Nothing was imported. Fix 7 rows and try again."
    expected = [
        ("Row 5 (Kelp)", "Did you mean Protein?"),
        ("Row 6 (Figs)", "Grade: should be 3 or less"),
        ("Row 7 (Oats)", "Count: 'lots' is not a whole number"),
        ("Row 8:", "no Name"),
        ("Row 9 (Suet)", "out of range"),
        ("Row 10 (Brie)", "spreadsheet error"),
        ("Row 11 (Moon Dust)", "Give Grade"),
    ]
    for fault, (start, cause) in zip(faults, expected, strict=True):
        assert fault.startswith(start)
        assert cause in fault


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "is empty"),
        ("Name,Group\n", "no rows under it"),
        ("Rice,Carbs,1\nHam,Protein,1\n", "no header row with a Name column"),
        ('Name,Count,Notes\nRice,1,"from the\nEggs,2,\n', "Row 2 of sheet.csv opens a quotation"),
        ("Name,Count,Qualities\nRice,1,Empowering, Spicy\n", "more cells than the header"),
        ("Name,Count,Count\nRice,1,2\n", "gives Count more than once"),
        (PARTY, "does not look like a sheet of ingredients"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old Excel file"),
        (xlsx(Sheet1=PANTRY)[:-40], "is damaged"),
        (xlsx(Sheet1=[HEAD, ["Ham", "Protein", 1, 2.5]]), "'2.5' is not a whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_read_for_certain_is_refused(dbu, data, cause):
    assert cause in dbu.refuses(f"pantry import {save(data)}")


def test_columns_that_are_left_out_are_reported(dbu):
    result = dbu(f"pantry import {save('Name,Price,Qty,,Unused' + chr(10) + 'Rice,3z,2,old,')}")
    assert result["left_out"] == ["Price", "column D"]
    assert "Columns left out: Price and column D." in result["notes"][0]


def test_another_games_sheet_comes_in_with_its_columns_mapped(five_star):
    sheet = save("Filling,Tart,Rich ,Type\nQuince,3,,Grass\nLard,,4,Normal\nGrit,,,Rock\n,,,\n")
    maps = "--map Filling=Name --map tart=healthiness --map heartiness=Rich --map Type="
    result = five_star(f"pantry import {sheet} {maps} --group special --fill count=5")
    assert result["left_out"] == ["Type"]
    assert "Rows 3 and 4: No Healthiness, so taken as 0." in result["notes"]
    pantry = five_star("pantry list")["pantry"]
    assert [(i["name"], i["healthiness"], i["heartiness"], i["uses"]) for i in pantry] == [
        ("Grit", 0, 0, 5),
        ("Lard", 0, 4, 5),
        ("Quince", 3, 0, 5),
    ]


def test_a_mapping_that_matches_nothing_is_refused(dbu):
    sheet = save(text(PANTRY))
    assert "no column 'Stok' to map" in dbu.refuses(f"pantry import {sheet} --map Stok=Count")
    assert "Did you mean Count" in dbu.refuses(f"pantry import {sheet} --fill Cuont=1")


def test_one_workbook_serves_both_imports(dbu):
    party = [line.split(",") for line in PARTY.splitlines()]
    book = save(xlsx(Catalogue=[HEAD, BODY[0]], Heroes=party, Pantry=PANTRY), "saga.xlsx")
    assert dbu(f"party import {book}")["added"] == 3
    assert "Sheets left out: Catalogue and Heroes." in dbu.says(f"pantry import {book}")
    assert stocked(dbu) == STOCKED


def test_of_two_like_sheets_the_user_chooses(dbu):
    book = save(xlsx(Ship=PANTRY[:3], Cave=[HEAD, *BODY[2:]]), "saga.xlsx")
    assert "on Ship and Cave" in dbu.refuses(f"pantry import {book}")
    dbu(f"pantry import {book} --sheet ship --sheet cave")
    assert stocked(dbu) == STOCKED

"""Sheets that could be taken to say something else."""

import io

import pytest
import xlsxwriter

from stockpot.core import text as decoding
from stockpot.sheets import limits
from tests.sheets.files import ods, ods_cell, ods_row, save, unzipped, xlsx, zipped


def merged(rows, *ranges):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for cells in ranges:
            sheet.merge_range(cells, "")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return save(out.getvalue(), "merged.xlsx")


def view(table):
    with table.open() as campaign:
        return campaign.view()


def stock(table):
    return {s.name: (s.ingredient.group, s.uses, s.secret) for s in view(table).pantry}


def places(table, sheet, options=""):
    names = [entry["name"] for entry in table(f"place import {sheet} {options}")["entries"]]
    return {p.name: p.finds for p in view(table).rules.places.values() if p.name in names}


HEADER = ["Name", "Group", "Grade", "Count", "Hidden"]
CAPS = [["Red Cap", "Dairy", 1, 3, 14], ["Blue Cap", "", 2, 2, ""], ["Curd", "Fats", 1, 1, ""]]
HELD = {"Red Cap": ("dairy", 3, 14), "Blue Cap": ("dairy", 2, 14), "Curd": ("fats", 1, None)}


def test_a_merged_cell_counts_for_every_row_that_it_spans(dbu):
    dbu("pantry import " + merged([["Cellar"], HEADER, *CAPS], "A1:E1", "B3:B4", "E3:E4"))
    assert stock(dbu) == HELD


def test_so_it_does_in_ods(dbu):
    def spanning(cell):
        return ods_cell(cell).replace("-cell ", '-cell table:number-rows-spanned="2" ', 1)

    covered, cell = "<table:covered-table-cell/>", ods_cell
    rows = (
        cell("Red Cap") + spanning("Dairy") + cell(1) + cell(3) + spanning(14),
        cell("Blue Cap") + covered + cell(2, repeated=2) + covered,
        "".join(map(cell, CAPS[2])),
    )
    dbu("pantry import " + save(ods([HEADER], "".join(map(ods_row, rows))), "a.ods"))
    assert stock(dbu) == HELD


def test_a_tall_row_is_not_counted_twice(dbu):
    rows = [HEADER, ["Kelp", "Dairy", 1, 3, "no"], ["", "", "", "", "no"]]
    dbu("pantry import " + merged(rows, "A2:A3", "B2:B3", "C2:C3", "D2:D3"))
    assert stock(dbu) == {"Kelp": ("dairy", 3, None)}


def test_a_merge_to_the_foot_of_the_sheet_makes_no_rows(dbu):
    parts = unzipped(xlsx(Pantry=[HEADER, *CAPS[:2]]))
    merge = b'</sheetData><mergeCells><mergeCell ref="B2:B1048576"/></mergeCells>'
    name = "xl/worksheets/sheet1.xml"
    parts[name] = parts[name].replace(b"</sheetData>", merge)
    assert dbu("pantry import " + save(zipped(parts), "a.xlsx"))["added"] == 2


def test_merged_text_counts_towards_the_limit_for_every_row(dbu, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1_000_000)
    rows = [["Name", "Description"], ["Rice", "long " * 2000], *[["Rice"]] * 200]
    assert "over 1 MB of text" in dbu.refuses("pantry import " + merged(rows, "B2:B202"))


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("TRUE", "FALSE"), ("1.0", "0.0"), ("☑", "☐")])
def test_a_yes_under_hidden_asks_how_hard(dbu, yes, no):
    sheet = save(f"Name,Group,Grade,Count,Hidden\nKelp,Fats,1,3,{yes}\nYam,Fats,1,2,{no}\n")
    said = dbu.refuses(f"pantry import {sheet}")
    assert "Fix 1 row" in said
    assert "Row 2 (Kelp): It is hidden, but how hard" in said
    dbu(f"pantry import {sheet} --fill Difficulty=12")
    assert stock(dbu) == {"Kelp": ("fats", 3, 12), "Yam": ("fats", 2, None)}
    assert dbu(f"pantry import {sheet}")["unchanged"] == 2


@pytest.mark.parametrize(
    "headings",
    [
        "HP,HP Max,Ki,Ki Max",
        "Life,Life (max),KP,Max. KP",
        "HP (current),HP,Cur Ki,Maximum Ki Points",
    ],
)
def test_a_column_that_says_max_wins(dbu, headings):
    dbu("party import " + save(f"Name,Race,Level,{headings}\nMina,Earthling,5,40,120,10,98\n"))
    assert [(c.max_life, c.max_ki) for c in view(dbu).party] == [(120, 98)]


def test_max_fullness_is_not_fullness(five_star):
    five_star("party import " + save("Name,Fullness (max),HP,HP Max\nWren,12,3,6\n"))
    assert [(c.fullness, c.max_fullness, c.wellness) for c in view(five_star).party] == [(5, 12, 3)]


@pytest.mark.parametrize(
    "foot",
    [
        "Total,10\n\nUpdated after session 4,\n",
        "Total,10\nDraft\n",
        "\nUpdated after session 4,\n",
        "Subtotal,10\nAverage,5\n",
    ],
)
def test_totals_and_footnotes_are_not_characters(five_star, foot):
    said = five_star.says("party import " + save(f"Name,Wellness\nWren,6\nPip,4\n{foot}"))
    assert [c.name for c in view(five_star).party] == ["Wren", "Pip"]
    assert "Passed over as a" in said


def test_a_last_character_may_have_only_a_name(five_star):
    assert five_star("party import " + save("Name,Wellness\nWren,6\n\nOld Pip,\n"))["added"] == 2


@pytest.mark.parametrize("first", ["PC 1", "Hero"])
def test_a_character_is_not_taken_for_the_header(dbu, first):
    sheet = save(f"Fighter,Race,Level\n{first},Saiyan,5\nPC 2,Earthling,4\n")
    assert "--map, like Fighter=Name" in dbu.refuses(f"party import {sheet}")
    assert dbu(f"party import {sheet} --map Fighter=Name")["added"] == 2


@pytest.mark.parametrize(
    "sheet",
    [
        'Ingredient,Region\nApple,"Glade, Ridge"\nPotato,Ridge\n',
        'Region,Ingredient\n"Glade, Ridge",Apple\nRidge,Potato\n',
    ],
)
def test_an_ingredient_may_grow_in_several_places(five_star, sheet):
    found = places(five_star, save(sheet))
    assert found == {"Glade": {"apple": 1}, "Ridge": {"apple": 1, "potato": 1}}


def test_a_place_may_have_a_comma_in_its_name(five_star):
    sheet = save('Place,Finds\n"Fen, Lower",Apple\n')
    assert places(five_star, sheet) == {"Fen, Lower": {"apple": 1}}


@pytest.mark.parametrize(
    ("heading", "cells", "weights"),
    [
        ("Roll", ["1", "2", "3"], (2, 1)),
        ("d6", ["1-3", "4\N{EN DASH}5", "6"], (4, 2)),
        ("Roll (d100)", ["01-60", "61 to 95", "96-00"], (65, 35)),
        ("Chance", ["75%", "25%"], (75, 25)),
        ("Chance", [0.75, 0.25], (3, 1)),
        ("%", ["87,5 %", "12,5 %"], (175, 25)),
        ("Odds", [2 / 3, 1 / 3], (1000, 500)),
    ],
)
def test_rolls_and_chances_are_weights(five_star, heading, cells, weights):
    rows = [["Glade", *row] for row in zip(cells, ["Apple", "Potato", "Apple"], strict=False)]
    sheet = save(xlsx(Places=[["Place", heading, "Ingredient"], *rows]), "a.xlsx")
    assert places(five_star, sheet) == {"Glade": {"apple": weights[0], "potato": weights[1]}}


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Place,Roll (2d6),Finds\nGlade,2,Apple\n", "not equally likely"),
        ("Place,Chance,Finds\nGlade,75%,Apple\nGlade,,Potato\n", "and others none"),
        ("Place,Roll,Finds\nGlade,2027-01-03,Apple\n", "is not a roll"),
    ],
)
def test_odds_that_cannot_be_told_are_refused(five_star, sheet, cause):
    assert cause in five_star.refuses(f"place import {save(sheet)}")


def test_a_roll_beside_an_upgrade_is_a_threshold(five_star):
    five_star("place import " + save("Place,Finds,Roll,Upgrade\nGlade,Apple,12,Melon\n"))
    assert [step.total for step in view(five_star).rules.places["glade"].thresholds] == [12]


def test_one_place_may_be_named_for_the_whole_sheet(five_star):
    found = places(five_star, save("Ingredient\nApple\nPotato\n"), "--fill Place=Glade")
    assert found == {"Glade": {"apple": 1, "potato": 1}}


@pytest.mark.parametrize(
    ("game", "kind", "start"),
    [
        ("five_star", "place", "Place,Finds\nGlade"),
        ("five_star", "pantry", "Name,Bonuses\nApple"),
        ("dbu", "pantry", "Name,Qualities\nRice"),
        ("dbu", "party", "Name,Race,Level,Talents\nMina,Earthling,5"),
        ("dbu", "recipe", "Name,Cook,Bonus,Groups\nStew,Mina,Gym Food"),
    ],
)
def test_every_unknown_in_a_list_is_named(request, game, kind, start):
    sheet = save(f'{start},"Moss, Fern, Reed"\n')
    said = request.getfixturevalue(game).refuses(f"{kind} import {sheet}")
    assert all(f"'{name}'" in said for name in ("Moss", "Fern", "Reed"))


BEETS = "Name;Group;Grade\nСвёкла;Fats;1\nLeek;Fats;1\n"  # noqa: RUF001


def test_a_code_page_is_shown_and_can_be_named(dbu):
    sheet = save(BEETS.encode("cp1251"))
    said = dbu.says(f"pantry import {sheet} --dry-run")
    assert (
        f"Read as windows-1252, which gives {'Свёкла'.encode('cp1251').decode('cp1252')}." in said
    )
    assert "--encoding" in said
    assert dbu(f"pantry import {sheet} --encoding Windows-1251")["encoding"] == "windows-1251"
    assert list(stock(dbu)) == ["Свёкла", "Leek"]
    assert "cannot be read as klingon" in dbu.refuses(f"pantry import {sheet} --encoding klingon")


@pytest.mark.parametrize(
    ("page", "name"), [("cp1250", "Żurek"), ("cp932", "味噌"), ("cp874", "ข้าว")]
)
def test_the_computers_own_code_page_comes_after_unicode(dbu, monkeypatch, page, name):
    monkeypatch.setattr(decoding, "CODE_PAGE", page)
    for encoding in (page, "utf-8", "utf-16"):
        sheet = save(f"Name,Group,Grade\n{name},Fats,1\n".encode(encoding))
        result = dbu(f"pantry import {sheet} --dry-run")
        assert result["entries"][0]["name"] == name
        assert any("Read as" in note for note in result["notes"]) == (encoding == page)


@pytest.mark.parametrize("verb", ["check", "add"])
def test_a_pack_takes_an_encoding_too(dbu, verb):
    pack = '[ingredients.beet]\nname = "Свёкла"\ngroup = "fats"\ngrade = 1\n'
    save(pack.encode("cp1251"), "a.toml")
    said = dbu.says(f"pack {verb} a.toml --encoding cp1251")
    assert "Read as windows-1251, which gives Свёкла." in said


@pytest.mark.parametrize("command", ["pantry import", "party import", "pack add"])
def test_json_is_called_json(dbu, command):
    assert "a.json is JSON" in dbu.refuses(f"{command} " + save('[\n {"name": "Kelp"}]', "a.json"))


def test_a_password_is_called_a_password(dbu):
    parts = unzipped(ods([HEADER])) | {"content.xml": b"\x93\x01"}
    parts["META-INF/manifest.xml"] = b"<manifest:encryption-data/>"
    assert "has a password" in dbu.refuses("pantry import " + save(zipped(parts), "a.ods"))


@pytest.mark.parametrize("kind", ["pantry", "catalogue"])
def test_lookalike_rows_stay_apart(dbu, kind):
    names = ["Senzu", "Senzu?", "Dưa", "Dừa", "Tea*", "Tea**"]
    sheet = save("Name,Group,Grade\n" + "".join(f"{name},Fats,1\n" for name in names))
    result = dbu(f"{kind} import {sheet}")
    assert [(e["name"], e["change"]) for e in result["entries"]] == [(n, "added") for n in names]
    assert "Senzu? from Senzu, Dừa from Dưa" in result["notes"][-1]
    assert dbu(f"{kind} import {sheet}")["unchanged"] == 6


def test_lookalike_places_stay_apart(five_star):
    found = places(five_star, save("Place,Finds\nCôte,Apple\nCote,Potato\n"))
    assert found == {"Côte": {"apple": 1}, "Cote": {"potato": 1}}


def test_a_row_with_numbers_is_never_completed(dbu):
    dbu("pantry add Yams --group fats --grade 2 --count 4")
    assert "If you meant Yams" in dbu.refuses("pantry import " + save("Name,Grade\nYams!,1\n"))
    said = dbu.says("pantry import " + save("Name,Group,Grade,Count\nYam,Fats,1,2\n"))
    assert dbu.uses() == {"Yams": 4, "Yam": 2}
    assert "Yam from Yams" in said


def test_a_bare_name_is_looked_up_but_two_spellings_do_not_add_up(dbu):
    dbu("pantry add Pâté --group fats --grade 2", "pantry import " + save("Name,Count\nPate,3\n"))
    assert dbu.uses() == {"Pâté": 3}
    sheet = save("Name,Count\nPate,3\nPâté,1\n")
    assert "both mean Pâté" in dbu.refuses(f"pantry import {sheet}")


def test_commas_and_numbers_in_names_survive(five_star):
    sheet = 'Name,Group,Healthiness,Heartiness\n"Salt, Smoked",Fats,0,1\n7 Spice,Fats,1,0\n'
    five_star(f"pantry import {save(sheet)}", "pantry export", "undo", "pantry import pantry.csv")
    assert five_star.uses() == {"Salt, Smoked": 1, "7 Spice": 1}
    sheet = 'Place,Finds\nCove,"Salt, Smoked, 7 Spice"\nBay,"7 Spice x2, 3x Salt, Smoked"\n'
    assert places(five_star, save(sheet)) == {
        "Cove": {"salt-smoked": 1, "7-spice": 1},
        "Bay": {"salt-smoked": 3, "7-spice": 2},
    }


def test_so_they_do_in_a_list_of_qualities(dbu):
    names = {"a": "Salt, Smoked", "b": "7 Spice"}
    pack = "".join(
        f'[qualities.{slug}]\nname = "{name}"\neffects = [{{ kind = "restore" }}]\n'
        for slug, name in names.items()
    )
    sheet = save('Name,Group,Grade,Qualities\nEel,Fats,1,"Salt, Smoked, 7 Spice"\n')
    dbu("pack add " + save(pack, "a.toml"), f"pantry import {sheet}", "pantry export", "undo")
    dbu("pantry import pantry.csv")
    assert [s.ingredient.qualities for s in view(dbu).pantry] == [["a", "b"]]

"""Spreadsheets, by a system's own attributes."""

from pathlib import Path

import pytest

from stockpot.core.actor import ONLOOKER

SPICES = """
[attributes.character]
tastes = { any_of = ["hot", "sweet"] }
knife = "1d4"
[attributes.ingredient]
heat = { default = 0, least = 0, most = 5 }
tags = { any_of = ["meat", "leaf"], default = ["leaf"] }
raw = false
[stats]
might = "Might"
[meters.hunger]
[tables.menu]
columns = ["warmth", "dish", "boost"]
rows = [["0-9", "Gruel", 1]]
[cooking]
effects = [{ modifier = "might", amount = "menu(sum(heat)).boost" }]
"""


def sheet(*lines):
    Path("sheet.csv").write_text("\n".join(lines), "utf-8")
    return "sheet.csv"


def test_a_pantry_is_read_by_attribute_and_a_blank_is_the_default(ours):
    table = ours(SPICES)
    rows = ("Item,Qty,Heat,Tags,Raw", 'Chilli,3,"2,5",,x', "Ham,1,,Meat; leaf,", "Salt,1,0,none,no")
    table(f"pantry import {sheet(*rows)}")
    assert {i["name"]: (i["uses"], i["attributes"]) for i in table("pantry list")["pantry"]} == {
        "Chilli": (3, {"heat": 2.5, "tags": ["leaf"], "raw": True}),
        "Ham": (1, {"heat": 0, "tags": ["leaf", "meat"], "raw": False}),
        "Salt": (1, {"heat": 0, "tags": [], "raw": False}),
    }


def test_every_bad_row_is_named(ours):
    rows = (
        "Name,Heat,Tags,Effects",
        "A,6,,",
        "B,1,fish,",
        "C,1,,luck=1",
        "D,1,,{ meter }",
        "E,1,,",
    )
    refusal = ours(SPICES).refuses(f"catalogue import {sheet(*rows)}")
    assert "Fix 4 rows" in refusal and "Heat: It should be from 0 to 5" in refusal


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_what_is_exported_comes_back_the_same(ours, file):
    table = ours(SPICES)
    fed = '"{ meter = ""hunger"", amount = 2, when = ""heat > 0"" }"'
    rows = ("Name,Heat,Tags,Effects", f"Ham,1/3,none,{fed}", "Leek,1,,might=2; Smells of leek")
    table(f"pantry import {sheet(*rows)}", "party add Ash --set tastes=hot,sweet --set hunger=2")
    for what in ("pantry", "party"):
        table(f"{what} export {what}-{file}")
    before = table("pantry list"), table("preview Ham Leek")["characters"][0]
    table("undo", "undo", f"pantry import pantry-{file}", f"party import party-{file}")
    after = table("preview Ham Leek")["characters"][0]
    assert (after["meters"], after["modifiers"]) == ({"hunger": 4}, {"might": 3})
    assert (
        after["attributes"]
        == before[1]["attributes"]
        == {"tastes": ["hot", "sweet"], "knife": "1d4"}
    )
    assert table(f"pantry import pantry-{file}")["unchanged"] == 2


def test_a_catalogue_row_is_then_stocked_by_its_name(monsters):
    monsters(f"catalogue import {sheet('Name,Part,Rarity', 'Roc Wing,Wing,3')}", "pantry add Roc")
    assert monsters("preview 'Roc Wing'")["target"] == 8 + 2 + 2 * 3


def test_a_party_sheet_keeps_the_meters_of_those_in_play(camp):
    camp("party set Ash --set hunger=1")
    camp(f"party import {sheet('PC,Cooking,Days unfed,Recipes', 'Ash,9,0,', 'Cy,-1,3,Trail Stew')}")
    ash, _, cy = camp("status")["characters"]
    assert (ash["attributes"]["cooking"], ash["meters"]["hunger"]) == (9, 1)
    assert (cy["attributes"]["cooking"], cy["meters"]["hunger"]) == (-1, 3)
    assert cy["recipes"] == ["Trail Stew"]


def test_a_books_recipes_have_a_column_for_each_degree(camp):
    file = sheet(
        "Recipe,DC,Known,Serving Cost,Critical Success,Success,Critical Failure",
        "Nettle Soup,12,yes,3x Basic Ingredient,will=2,will=1; Warm feet,will=-1",
        "Trail Stew,17,,,,,",
    )
    assert camp(f"recipe import {file}")["updated"] == 1
    assert camp(f"recipe import {file}")["unchanged"] == 2
    assert camp("preview --recipe 'Trail Stew'")["target"] == 17
    camp("cook --recipe 'Nettle Soup' --total 22", "eat")
    assert camp("status")["characters"][0]["modifiers"] == {"will": 2}
    assert camp("pantry list")["pantry"][0]["uses"] == 40 - 2 * 3
    assert "Nettle Soup (until new day): Will +2" in camp("buffs Ash")["markdown"]


def test_a_recipe_that_reads_an_unknown_word_is_refused_by_its_row(camp):
    file = sheet("Name,Effects", "Soup,will=1", "Broth,will=levle")
    assert "Row 3 (Broth)" in camp.refuses(f"recipe import {file}")


def test_a_table_takes_a_sheets_rows_and_keeps_each_columns_kind(ours):
    table = ours(SPICES)
    table("party add Ash", "pantry add '3x Chilli' --set heat=2")
    file = sheet("Dish,Warmth,Boost", "Gruel,0,0", "Curry,1-3,2", "Fire,4+,5")
    table(f"table import {file} --table menu")
    for pot, might in (("Chilli", 2), ("'2x Chilli'", 5)):
        assert table(f"preview {pot}")["characters"][0]["modifiers"] == {"might": might}
    file = sheet("Warmth,Dish,Boost", "1,Curry,lots", "some,Fire,1", "3,,1", "4,A,1", "4,B,1")
    assert "Fix 4 rows" in table.refuses(f"table import {file} --table menu")


def test_a_tables_misspelt_cells_are_named_by_row_with_every_other_mistake(ours):
    table = ours("""
        [attributes.ingredient]
        taste = ["sweet", "sour"]
        [stats]
        might = {}
        [tables.menu]
        columns = ["taste", "stat", "boost"]
        rows = [["*", "might", 1]]
        [cooking]
        effects = [{ modifier = "{menu(highest(taste))}", amount = "menu(highest(taste)).boost" }]
    """)
    file = sheet("Taste,Stat,Boost", "sweat,Might,1", "Sour,mihgt,2", "*,might,lots")
    _, taste, stat, boost = table.refuses(f"table import {file}").split("Row ")
    assert taste.startswith("2") and "Did you mean sweet?" in " ".join(taste.split())
    assert stat.startswith("3") and "Did you mean Might?" in " ".join(stat.split())
    assert boost.startswith("4") and "lots" in boost


def test_imported_parts_keep_for_three_days_and_a_recount_makes_none_younger(monsters):
    monsters("wait 2d", f"pantry import {sheet('Name,Count', 'Eye,5', 'Liver,2')}", "wait 2d")
    assert monsters.uses() == {"Eye": 2, "Liver": 2}


def test_a_bestiary_is_then_harvested_by_name(monsters):
    file = sheet("Monster,Rarity,Parts", "Simurgh,3,wing; eye", "Wolf,1,")
    assert [e["change"] for e in monsters(f"creature import {file}")["entries"]] == [
        "added",
        "updated",
    ]
    assert monsters(f"creature import {file}")["unchanged"] == 2
    monsters(
        "do harvest Ash --set creature=Simurgh --total 40",
        "do harvest Ash --set creature=Wolf --total 40",
    )
    assert {"Simurgh Wing", "Simurgh Eye", "Wolf Heart"} <= set(monsters.uses())
    with monsters.open() as campaign:
        assert "Simurgh" not in [
            each.name for each in campaign.view(ONLOOKER).rules.creatures.values()
        ]


def test_a_place_has_its_own_dc_and_finds(camp):
    finds = '"{ pantry = ""Ration"", amount = 2 }"'
    camp(f"place import {sheet('Terrain,DC,Effects', f'Moor,17,{finds}')}")
    assert camp("do hunt Ash --set place=Moor --total 17")["target"] == 17
    assert camp.uses()["Ration"] == 2
    assert "Row 2 (Fen)" in camp.refuses(f"place import {sheet('Name,DC', 'Fen,hard')}")


def test_a_number_that_could_be_read_two_ways_is_refused(ours):
    table = ours(SPICES)
    refusal = table.refuses(f"pantry import {sheet('Name;Heat', 'Lava;1.200')}")
    assert "could be 1.2 or 1200" in refusal
    assert "1.125 or 1125" in table.refuses(f"pantry import {sheet('Name;Heat', 'Lava;1,125')}")
    table(f"pantry import {sheet('Name;Heat', 'Dill;1.125', 'Mace;2,5E-01')}")
    assert [each["attributes"]["heat"] for each in table("pantry list")["pantry"]] == [1.125, 0.25]


def test_a_tables_text_may_hold_emoji_and_line_breaks(ours):
    table, chef = ours(SPICES), "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{COOKING}"
    rows = ("Warmth,Dish,Boost", f'0-9,"Hot\npot {chef}",1')
    table(f"table import {sheet(*rows)}")
    with table.open() as campaign:
        assert campaign.view().rules.tables["menu"].rows == [["0-9", f"Hot pot {chef}", 1]]

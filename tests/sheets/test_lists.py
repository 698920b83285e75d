"""Recipes, the catalogue and places."""

import pytest

from tests.sheets.files import PARTY, save
from tests.terminal import named

RECIPES = """\
Recipe;Chef;Recipe Bonus;Food Groups;Race
Grill;Pim;Gym Food;2x Protein;
Fudge;Pim;decadent-food;Fats, Oils and Sweets + Sweets;
Home Brew;Gelée;Local Recipe;Beverage, Dairy;Namekian
"""


@pytest.fixture
def cooks(dbu):
    dbu(f"party import {save(PARTY)}")
    return dbu


def rules(table):
    with table.open() as campaign:
        return campaign.view().rules


def test_recipes_come_in_with_their_lists(cooks):
    assert cooks(f"recipe import {save(RECIPES)}")["added"] == 3
    assert [(r["cook"], r["groups"], r["race"]) for r in cooks("recipe list")["recipes"]] == [
        ("Pim", ["protein", "protein"], None),
        ("Pim", ["fats", "fats"], None),
        ("Gelée", ["beverage", "dairy"], "Namekian"),
    ]


def test_a_recipe_known_by_name_is_replaced(cooks):
    cooks(f"recipe import {save(RECIPES)}")
    result = cooks(f"recipe import {save(RECIPES.replace('Gym Food', 'Gourmet'))}")
    assert (result["updated"], result["unchanged"]) == (1, 2)
    assert named(cooks("recipe list")["recipes"], "Grill")["bonus"] == "gourmet"


def test_recipes_are_held_to_the_cooks_ranks(cooks):
    rows = "Name,Cook,Bonus,Groups\nStew,Okra,Gourmet,Dairy\n"
    rows += "Pie,Pim,Gym Food,Dairy\nTea,Zed,Gourmet,Dairy"
    lines = cooks.refuses(f"recipe import {save(rows)}").splitlines()[1:]
    assert [line.split(":")[0] for line in lines] == ["Row 2 (Stew)", "Row 3 (Pie)", "Row 4 (Tea)"]


def test_the_catalogue_learns_names_and_stocks_nothing(dbu):
    sheet = save("Name,Group,Grade,Qualities\nYak,Protein,3,Big Portions\nTofu,Protein,2,\n")
    result = dbu(f"catalogue import {sheet}")
    assert (result["added"], result["updated"], dbu.uses()) == (1, 1, {})
    assert dbu(f"catalogue import {sheet}")["unchanged"] == 2
    dbu("pantry add Yak", "pantry add Tofu")
    pantry = dbu("pantry list")["pantry"]
    assert [(i["name"], i["grade"], i["qualities"], i["uses"]) for i in pantry] == [
        ("Tofu", 2, [], 1),
        ("Yak", 3, ["big-portions"], 3),
    ]


def test_a_catalogue_import_is_undone_in_one_step(dbu):
    dbu("catalogue import " + save("Name,Group,Grade\nYak,Protein,3\n"), "undo")
    assert "yak" not in rules(dbu).ingredients


def test_a_new_status_joins_the_pack_with_its_ingredient(five_star):
    sheet = save("Name,Group,Healthiness,Heartiness,Status\nSloe,Special,1,2,Blue Tongue\n")
    five_star(f"catalogue import {sheet} --pack Hedgerow", "pantry add Sloe")
    assert five_star("pantry list")["pantry"][0]["statuses"] == ["blue-tongue"]
    assert "Hedgerow" in five_star.says("pack list")
    assert five_star(f"catalogue import {sheet}")["unchanged"] == 1


@pytest.mark.parametrize(
    "sheet",
    [
        "Place,Finds,Threshold,Upgrade,Adds\nOrchard,Apple x4; Potato,12,Melon,2 Butter\n",
        "Area,Ingredient,Weight,DC,Upgrade,Extra\n"
        "Orchard,Apple,4\n,Potato,\n,,,12,melon,Butter (2)\n",
    ],
)
def test_a_place_comes_as_one_row_or_as_many(five_star, sheet):
    five_star(f"place import {save(sheet)}")
    orchard = rules(five_star).places["orchard"]
    assert orchard.finds == {"apple": 4, "potato": 1}
    assert [(t.total, t.upgrade, t.add) for t in orchard.thresholds] == [
        (12, "melon", {"butter": 2})
    ]
    assert five_star(f"place import {save(sheet)}")["unchanged"] == 1


def test_a_place_may_hold_what_only_the_pantry_knows(five_star):
    five_star("party add Wren", "pantry add 'No 7' --group fats --healthiness 0 --heartiness 1")
    five_star("place import " + save("Place,Finds\nForest,No 7\n"))
    five_star("forage Wren --in forest --dice 1,2,3")
    assert five_star.uses() == {"No 7": 7}


def test_every_bad_place_is_listed(five_star):
    sheet = (
        "Place,Finds,Weight,Adds\nA,Appel,,\nB,,,\nC,Apple,0,\nD,Apple,,Melon\nE,Apple; apple,,\n"
    )
    refusal = five_star.refuses(f"place import {save(sheet)}")
    assert "Row 2 (A): There is no ingredient called 'Appel'. Did you mean Apple" in refusal
    assert "Row 3 (B): It has no Finds." in refusal
    assert "Row 4 (C): " in refusal
    assert "Row 5 (D): A threshold needs both" in refusal
    assert "Row 6 (E): Apple is listed twice" in refusal

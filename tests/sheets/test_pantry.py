from pathlib import Path

import pytest
from hypothesis import example, given, reject
from hypothesis import strategies as st

from stockpot import Forbidden, Refusal, Upload, games
from stockpot.core.actor import ONLOOKER
from stockpot.games.dbu.commands.pantry import AddIngredient
from stockpot.games.dbu.sheets.pantry import ExportPantry, ImportPantry
from tests.sheets.files import PANTRY, save, text, unzipped
from tests.sweeps import EVERY_GAME
from tests.terminal import Terminal, named

USES = {"Mammoth Rib": 6, "Pâté": 4, "Sky Trout": 1, "Toffee": 12}


@pytest.fixture
def sheet():
    return save(text(PANTRY))


def fresh_for(table, name):
    return named(table("pantry list")["pantry"], name)["fresh_for"]


def test_the_same_sheet_again_doubles_nothing(dbu, sheet):
    assert dbu(f"pantry import {sheet}", f"pantry import {sheet}")["unchanged"] == 4
    assert dbu.uses() == USES


def test_a_sheet_replaces_the_counts_that_it_names_and_says_so(dbu, sheet):
    dbu("pantry add Rice", "pantry add Toffee --group fats --grade 1 --count 20")
    said = dbu.says(f"pantry import {sheet}")
    assert "Toffee updated Uses Left 20 to 12" in said
    assert (
        "Row 5: The sheet's count replaced the pantry's. To add to it instead, use --add." in said
    )
    assert dbu.uses() == USES | {"Rice": 1}


def test_loot_is_added_when_asked(dbu, sheet):
    dbu(f"pantry import {sheet}", f"pantry import {sheet} --add")
    assert dbu.uses() == {name: uses * 2 for name, uses in USES.items()}


def test_loot_never_rewrites_what_is_held(dbu, sheet):
    dbu("pantry add Toffee --group fats --grade 3")
    assert "Row 5 (Toffee): The pantry's is different" in dbu.refuses(
        f"pantry import {sheet} --add"
    )


def test_an_import_is_one_step_and_a_dry_run_is_none(dbu, sheet):
    before = dbu.path.read_bytes()
    assert dbu(f"pantry import {sheet} --dry-run")["summary"].startswith("Would import 4")
    assert dbu.path.read_bytes() == before
    dbu(f"pantry import {sheet}", "undo")
    assert dbu.uses() == {}


def test_stock_is_old_unless_marked_as_just_obtained(dbu, sheet):
    dbu(f"pantry import {sheet}")
    assert fresh_for(dbu, "Sky Trout") is None
    dbu(f"pantry import {sheet} --fresh", "wait 10", f"pantry import {sheet}")
    assert fresh_for(dbu, "Sky Trout") == 50
    dbu("pantry import " + save("Name,Count,Just obtained\nSky Trout,1,yes\n"))
    assert fresh_for(dbu, "Sky Trout") == 60


def test_a_higher_count_adds_old_stock_beside_the_fresh(dbu):
    dbu("pantry add Eel --group protein --grade 1 --quality fresh")
    dbu("pantry import " + save("Name,Count\nEel,3\n"))
    with dbu.open() as campaign:
        (eel,) = campaign.view().pantry
    assert [(lot.uses, lot.obtained) for lot in eel.lots] == [(2, None), (1, 0)]


def test_rows_of_one_ingredient_add_up_if_their_numbers_agree(dbu):
    rows = "Name,Group,Grade,Count\nYak,Protein,2,1\nyak,Protein,2,3\n"
    dbu(f"pantry import {save(rows)}")
    assert dbu.uses() == {"Yak": 4}
    refusal = dbu.refuses("pantry import " + save(rows + "Yak,Dairy,2,1"))
    assert "Row 4 (Yak): Its numbers differ from row 2's" in refusal


def test_a_name_from_the_catalogue_needs_no_numbers(five_star):
    five_star(
        "pantry import "
        + save("Name,Group,Healthiness,Heartiness,Qty\npotato,,,,2\nButter,Fats,,,\n")
    )
    pantry = five_star("pantry list")["pantry"]
    assert [(i["name"], i["healthiness"], i["heartiness"], i["uses"]) for i in pantry] == [
        ("Potato", -1, 1, 2),
        ("Butter", -2, 2, 1),
    ]


def test_a_sheet_reveals_nothing_unless_it_says_so(dbu):
    dbu("pantry add Plum --group fruit --grade 1 --quality delicious-danger --hidden 14")
    dbu("pantry import " + save("Name,Count,Hidden,Notes\nPlum,2,,poisoned\n"))
    with dbu.open() as campaign:
        (plum,) = campaign.view().pantry
    assert (plum.secret, plum.ingredient.qualities) == (14, ["delicious-danger"])
    assert not plum.ingredient.text
    dbu("pantry import " + save("Name,Hidden\nPlum,no\n"))
    assert not dbu("pantry list")["pantry"][0]["hidden"]


def test_a_count_that_contradicts_the_uses_left_is_refused(dbu):
    sheet = save("Name,Group,Grade,Qualities,Count,Uses Left\nOx,Protein,1,Big Portions,5,2\n")
    assert "Count 5 and Uses Left 2 disagree" in dbu.refuses(f"pantry import {sheet}")


def test_only_the_game_master_exports_the_pantry(dbu):
    with dbu.open() as campaign, pytest.raises(Forbidden):
        campaign.run(ExportPantry(), ONLOOKER)


LARDERS = {
    "camp-meals": [
        "pantry add '9x Ration'",
        "pantry add =1+1 --effect will=2 --effect 'Warm, dry' --hidden 1",
    ],
    "dbu-0.9.3": [
        "pantry add 'Titan Egg' 'Dawn Honey' '4x Ingredient' 'Anvil Yam'",
        "pantry set 'Anvil Yam' --effect none",
        "pantry add 007 --set rarity=2 --effect soak=2*tier --hidden 18",
    ],
    "monster-kitchen": [
        "pantry add '2x Eye' Ration",
        "wait 2d",
        "pantry add Eye",
        "pantry add 'Roc Wing' --set part=wing --set rarity=3",
        "wait 5",
    ],
    "dbu": [
        "pantry add Ox --group protein --grade 2 --quality big-portions --count 2",
        "pantry remove Ox --uses 1",
        "pantry add Eel --group protein --grade 1 --quality fresh --count 2 --old",
        "pantry add Eel",
        "wait 45",
        "pantry add Eel --count 3",
        "wait 5",
        "pantry add Tofu --hidden 0",
        "pantry set Tofu --rename '=cmd|calc!A1'",
        "pantry add Rice --count 0",
        "pantry add '007' --group fats --grade 3 --quality spicy,empowering --hidden 18",
    ],
    "five-star": [
        "pantry add Potato --count 3",
        "pantry set Potato --rename '+1 Potato'",
        "pantry add Glowcap --hidden 12",
        "pantry add Apple",
        "pantry set Apple --rename Pomme",
        "pantry add Sloe --group special --healthiness -3 --heartiness 0 --bonus athletics=2"
        " --bonus harm=-1 --status 'Blue Tongue' --harmful Queasy",
    ],
}


def fillings(table):
    """Each stock, with its lots by age where that matters."""
    with table.open() as campaign:
        game = campaign.view()
    return [
        (
            stock.but(id=0, lots=[], source=None, former_names=[]),
            [(lot.uses, lot.age(game.scene.clock)) for lot in stock.lots]
            if game.fresh_minutes(stock.ingredient)
            else stock.uses,
        )
        for stock in game.pantry
    ]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx"])
@pytest.mark.parametrize("rules", EVERY_GAME)
def test_an_exported_pantry_imports_back_unchanged(tmp_path, rules, name):
    here, there = (Terminal(tmp_path / f"{n}.stockpot", rules) for n in "ab")
    here(*LARDERS[rules], f"pantry export {name}")
    before = fillings(here)
    assert there(f"pantry import {name}")["left_out"] == []
    assert fillings(there) == before
    assert here(f"pantry import {name}")["unchanged"] == len(before)
    assert fillings(here) == before


def test_a_name_that_looks_like_a_formula_stays_text(dbu):
    dbu("pantry add =1+1 --group fats --grade 1", "pantry export a.csv", "pantry export a.xlsx")
    assert '"\'=1+1"' in Path("a.csv").read_text(encoding="utf-8-sig")
    parts = unzipped(Path("a.xlsx").read_bytes())
    assert b"<f>" not in parts["xl/worksheets/sheet1.xml"]
    assert b"<t>=1+1</t>" in parts["xl/sharedStrings.xml"]


@pytest.mark.parametrize("sign", "=+-@\uff1d\uff0b\uff0d\uff20")
def test_so_does_one_that_begins_with_any_sign_of_a_formula(sign):
    game = games.load("dbu").new()
    AddIngredient(name=f"{sign}SUM(A1)", group="fats", grade=1).run(game)
    assert f'\n"\'{sign}SUM(A1)",' in ExportPantry().run(game).data.decode()


PIECES = ["a", "é", "肉", "1", " ", *"'\"=+-@,;|#<&", "_x0041_", "Total", "#N/A", "<r>", "</r>"]


@example(["#N/A"], "csv")
@example(["'#N/A"], "xlsx")
@example(["<r>", "a", "</r>"], "xlsx")
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5), st.sampled_from(["csv", "xlsx"]))
def test_any_name_survives_the_trip(pieces, suffix):
    here, there = games.load("dbu").new(), games.load("dbu").new()
    try:
        AddIngredient.parse({"name": "".join(pieces), "group": "fats", "grade": 1}).run(here)
    except Refusal:
        reject()
    file = ExportPantry(file=f"a.{suffix}").run(here)
    ImportPantry(file=Upload(name=file.name, data=file.data)).run(there)
    assert [s.name for s in there.pantry] == [s.name for s in here.pantry]


def test_homebrew_names_with_punctuation_survive_the_trip(dbu):
    pack = save(
        '[qualities.zing]\nname = "Sweet & Sour, Hot (Mild)"\neffects = [{ kind = "restore" }]\n',
        "zing.toml",
    )
    dbu(f"pack add {pack}", "pantry add Yuzu --group fruit --grade 1 --quality zing,spicy")
    before = fillings(dbu)
    dbu("pantry export", "undo", "pantry import pantry.csv")
    assert fillings(dbu) == before


def test_a_bad_row_speaks_of_columns_and_leaves_what_was_typed_alone(dbu):
    sheet = save("Name,Group,Grade\nEel,Protein,\nCod,--grade,1\n")
    said = dbu.refuses(f"pantry import {sheet}")
    assert "Row 2 (Eel): Eel needs a Food Grade. Give Grade 1, 2 or 3." in said
    assert "called '--grade'" in said


def test_a_sheet_carries_what_is_reserved_and_released(dbu):
    def reserved():
        return {stock["name"] for stock in dbu("pantry list")["pantry"] if stock["reserved"]}

    dbu("pantry add Rice Eggs Elder", "pantry reserve Rice", "pantry release Elder")
    dbu("pantry export kept.csv", "pantry release Rice", "pantry reserve Elder")
    dbu("pantry reserve Eggs", "pantry import kept.csv")
    # Nothing had been said of the Eggs, and a blank changes nothing.
    assert reserved() == {"Rice", "Eggs"}

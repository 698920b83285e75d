import pytest

from tests.sheets.files import PARTY, save
from tests.sweeps import EVERY_GAME
from tests.terminal import Terminal, named


def sheets(table):
    with table.open() as campaign:
        return [character.but(id=0) for character in campaign.view().party]


def test_a_sheet_makes_the_characters_that_party_add_would(dbu, tmp_path):
    typed = Terminal(tmp_path / "typed.stockpot", "dbu")
    typed(
        "party add Okra --race saiyan --power-level 7 --max-life 240",
        "party add Pim --race earthling --power-level 10 --max-life 288 --cooking-ranks 3"
        " --talent leftover-planner --talent snack-fiend",
        "party add Gelée --race majin --power-level 4 --cooking-ranks 2 --unnatural",
    )
    assert dbu(f"party import {save(PARTY)}")["summary"] == "Imported 3 characters: 3 added."
    assert sheets(dbu) == sheets(typed)


def test_a_newer_sheet_updates_by_name_and_keeps_hunger_and_benefits(dbu):
    dbu(f"party import {save(PARTY)}", "party export before.csv", "party set Okra --hunger 3")
    dbu("pantry add Ox --group protein --grade 2", "cook Ox --total 30", "eat")
    fed = dbu.status("Okra")
    assert fed["hunger"] and fed["next_encounter"]

    newer = save("NAME;Level;Hunger;Max Life\nokra;10;0;\n")
    result = dbu(f"party import {newer}")
    assert result["entries"][0]["details"] == "Power Level 7 to 10"
    assert result["notes"] == [
        "Row 2: Kept Hunger. To overwrite it, use --tracked.",
        "Row 2: Max Life is still 240: update it with the Max Life column.",
    ]
    okra = dbu.status("Okra")
    assert (okra["hunger"], okra["max_life"]) == (fed["hunger"], 240)
    # F 2 at bT 3 is +3, and a Saiyan doubles it.
    assert okra["next_encounter"]["modifiers"]["wound_rolls"] == 6

    dbu(f"party import {newer} --tracked")
    assert dbu.status("Okra")["hunger"] == 0


def test_a_name_that_begins_another_is_someone_new(dbu):
    dbu(f"party import {save(PARTY)}")
    assert dbu(f"party import {save('Name,Race,PL' + chr(10) + 'Ok,Demon,2')}")["added"] == 1


def test_a_blank_list_or_tick_box_clears_it(dbu):
    dbu(f"party import {save(PARTY)}")
    dbu("party import " + save("Name,Talents,Unnatural\nPim,,\nGelée,,\n"))
    assert [(c.talents, c.unnatural) for c in sheets(dbu)] == [([], False)] * 3


def test_rows_are_held_to_the_games_rules(dbu):
    rows = (
        "Ann,Sayian,3,\nBo,Demon,99,\nCy,Demon,3,Leftover Planner\nDi,Demon,3,\nDI,Demon,4,\nEd,,,"
    )
    refusal = dbu.refuses("party import " + save(f"Name,Race,Level,Talents\n{rows}"))
    assert "Row 2 (Ann): There is no race called 'Sayian'. Did you mean Saiyan?" in refusal
    assert "Row 3 (Bo): Bo cannot have Power Level 99" in refusal
    assert "Row 4 (Cy): Leftover Planner needs 2 Cooking ranks" in refusal
    assert "Row 6 (DI): It repeats row 5." in refusal
    assert "Row 7 (Ed): Race: is required; Power Level: is required." in refusal


def test_five_star_skills_come_from_columns_or_a_list(five_star):
    sheet = (
        "Character,HP,Force,Athletics,Skills\nWren,7,5d6,4d6,\nMoss,,,,Cooking 4d6+1; Harm=2d6\n"
    )
    five_star(f"party import {save(sheet)}")
    wren, moss = sheets(five_star)
    assert (wren.wellness, wren.skills) == (7, {"dexterity": "4d6", "force": "5d6"})
    assert moss.skills == {"cooking": "4d6+1", "harm": "2d6"}


def test_five_star_fullness_is_kept(five_star):
    five_star("party add Wren --fullness 2")
    five_star("party import " + save("Name,Fullness,Cooking\nWren,9,5d6\n"))
    wren = named(five_star("party list")["party"], "Wren")
    assert (wren["fullness"], named(wren["skills"], "Cooking")["sheet"]) == (2, "5d6")


CASTS = {
    "camp-meals": [
        "party add '@home' --set cooking=-2 --set 'favourite=Stew, hot' --learn Lookout",
        "party add Total --set hunger=4",
    ],
    "dbu-0.9.3": [
        "party add Pim --set power_level=9 --set snack=2",
        "party add Total --set hunger=3",
    ],
    "monster-kitchen": ["party add Ash --set exhaustion=6", "party add Total", "party away Total"],
    "dbu": [
        "rules set track-pools on",
        "party add '=SUM(A1)' --race 'Cloud Folk' --power-level 3 --minion --cooking-bonus -2",
        "party add Pim --race neo-tuffle --power-level 9 --max-life 200 --max-ki 99 --surges 2"
        " --cooking-ranks 2 --talent leftover-planner --surgency 4 --personality 6 --unnatural",
        "party set '=SUM(A1)' --ki 5",
        "party set Pim --hunger 2 --life 17 --ki 0 --snacks 1 --unlocked-potential 1",
        "party set Pim --rename Total",
        "party away Total",
    ],
    "five-star": [
        "party add '@home' --skill cooking=4d6+1 --skill harm=2d6-1 --size 14 --wellness 0",
        "party add Total --fullness 12 --max-fullness 9",
        "party away Total",
    ],
}


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize("rules", EVERY_GAME)
def test_an_exported_party_imports_back_unchanged(tmp_path, rules, name):
    here, there = (Terminal(tmp_path / f"{n}.stockpot", rules) for n in "ab")
    here(*CASTS[rules], f"party export {name}")
    if rules == "dbu":
        there("rules set track-pools on")
    there(f"party import {name}")
    before = sheets(here)
    assert sheets(there) == before
    assert here(f"party import {name} --tracked")["unchanged"] == 2
    assert sheets(here) == before

import pytest

from tests.packs.packs import held
from tests.terminal import named


def sheet(table, name):
    return named(table("party list")["party"], name)


def test_a_half_saiyan_starts_from_a_saiyan_and_leaves_it_alone(dbu):
    dbu("party add Kale --race saiyan --power-level 5", "homebrew race Half-Saiyan --from saiyan")
    dbu("party add Pan --race Half-Saiyan --power-level 5")
    assert sheet(dbu, "Pan")["traits"] == sheet(dbu, "Kale")["traits"]
    assert "applies to Pan" in dbu.says("homebrew race Half-Saiyan --effect 'all x2'")
    assert [sheet(dbu, name)["hunger_gain"] for name in ("Kale", "Pan")] == [2, 1]
    assert list(sheet(dbu, "Pan")["traits"].values()) == [["Food Group bonuses x2"]]


def test_a_race_stays_as_it_is_when_its_start_is_edited(dbu):
    dbu("homebrew race Ogre --effect 'hunger x3'", "homebrew race Half-Ogre --from ogre")
    dbu("homebrew race Ogre --effect 'hunger x4'")
    assert dbu("homebrew race Half-Ogre --dry-run")["says"] == ["Hunger gained x3"]


def test_a_talent_takes_what_is_left_out_from_its_start(dbu):
    dbu("homebrew talent 'Batch Cook' --from leftover-planner --effect 'leftovers 3'")
    joins = "party add Mina --race earthling --power-level 5 --talent batch-cook"
    assert "rank" in dbu.refuses(joins)
    dbu(f"{joins} --cooking-ranks 2", "pantry add Rice", "cook Rice --total 99")
    assert dbu.status("Mina")["snacks"] == 3


@pytest.mark.parametrize(
    "shown",
    [
        "Hunger gained x3",
        "never gains Hunger",
        "no Food Group bonus from a Meal without Dairy",
        "Might -1(bT) from an encounter until the next Meal",
        "2 Snack items for each Meal cooked",
        "on a Snack: Burp",
    ],
)
def test_an_effect_can_be_typed_as_it_is_shown(dbu, shown):
    assert dbu(f"homebrew race Gourmet --effect '{shown}'")["says"] == [shown]


def test_a_races_own_trait_is_deleted_with_it(dbu):
    dbu("homebrew race Ogre --effect 'hunger x3'", "homebrew race Imp --effect 'all x2'")
    assert "Deleted with it: Ogre trait." in dbu("homebrew remove Ogre")["notes"]
    assert [entry["name"] for entry in dbu("pack show House")["entries"]] == ["Imp trait", "Imp"]
    dbu("homebrew race Imp --clear effect")
    assert [entry["name"] for entry in dbu("pack show House")["entries"]] == ["Imp"]


def test_an_ogre_keeps_the_trait_of_a_race_that_is_deleted(dbu):
    dbu("homebrew race Ogre --effect 'hunger x3'", "party add Gor --race ogre --power-level 1")
    dbu("homebrew remove Ogre")
    assert sheet(dbu, "Gor")["hunger_gain"] == 3
    assert held(dbu) == {"Kept": {"races": 1, "traits": 1}, "House Specials": {}}


def test_a_trait_stays_while_another_race_has_it_or_if_it_was_written_by_itself(dbu, pack):
    dbu("homebrew race Ogre --effect 'hunger x3'")
    text = """
    traits.tough = { name = "Tough", effects = [] }
    races.troll = { name = "Troll", traits = ["ogre-trait", "tough"] }
    """
    dbu(f"pack add {pack(text)}", "homebrew remove Ogre", "homebrew remove Troll")
    assert held(dbu) == {"House Specials": {"traits": 1}, "mine": {"traits": 1}}

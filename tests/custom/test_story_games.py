"""What a game master's first system files ask for: helpers, a few uses, bands and sheets."""

from pathlib import Path

import pytest

from tests.custom.conftest import HEADER, written
from tests.terminal import Terminal, stockpot

TASTES = Path(__file__).parents[2] / "docs" / "systems" / "pairs-of-tastes.toml"
MISHAP = """
[stats]
speed = {}
[rolls.mishap]
dice = "d100"
results = [{ on = "01-95", name = "Scorched" }, { on = "%s", name = "Lucky" }]
[cooking]
effects = [{ roll = "mishap" }]
[ingredients]
Egg = {}
"""


@pytest.fixture
def tastes(tmp_path):
    table = Terminal(tmp_path / "tastes.stockpot", str(TASTES))
    table("party add Ash --set hearth=1", "party add Birch --set hearth=2")
    table("pantry add '3x Honey' '3x Lime' '3x Pepper'")
    return table


def mistakes(text):
    return stockpot("system", "check", written(text)).stderr


def test_a_helper_adds_their_own_number(tastes):
    # 2d6 + 1 reaches 7 on 26 rolls of 36, and 2d6 + 3 on 33.
    assert tastes("preview Honey --cook Ash")["chance"] == 26 / 36
    assert tastes("preview Honey --cook Ash --set helper=birch")["chance"] == 33 / 36
    assert tastes("plan --cook Ash --set helper=Birch")["plans"][0]["chance"] == 33 / 36
    assert "Did you mean Birch?" in tastes.refuses("preview Honey --set helper=Burch")
    assert tastes("preview Honey --set helper=Birch")["cook"] == "Ash"


def test_with_no_target_the_least_success_stands_for_one(tastes):
    assert "8 against 7, Weak hit" in tastes("cook Honey Lime --cook Ash --dice 3,4")["summary"]


def test_an_effect_ends_with_its_last_use(tastes):
    tastes("cook Lime Honey --cook Ash --dice 6,6", "eat", "use climb Ash", "use climb Ash")
    assert [e["timing"] for e in tastes.status("Ash")["effects"]] == ["1 use left"]
    assert tastes("use climb Ash")["notes"] == ["Ash loses Climb +1."]
    assert [e["uses"] for e in tastes.status("Birch")["effects"]] == [3]
    assert "nothing to use" in tastes.refuses("use climb Ash")


def test_it_names_the_dice_to_roll(tastes):
    assert "Roll 2d6 for Cooking." in tastes.refuses("cook Honey --dice 7")


def test_the_first_of_a_list_is_shown_too(tastes):
    assert "Taste sweet" in tastes.says("pantry list")


def test_a_count_with_no_x_is_pointed_out(tastes):
    assert "write '2x Lime'" in tastes.refuses("pantry add '2 Lime'")


def test_a_second_helping_can_extend_the_first(ours):
    table = ours("""
        [attributes.ingredient]
        long = 2
        [stats]
        speed = {}
        [cooking]
        effects = [{ modifier = "speed", lasts = "sum(long) hours", stacking = "extend" }]
        [ingredients]
        Egg = {}
    """)
    table("party add Ash", "pantry add '2x Egg'", "cook Egg", "eat", "wait 20 minutes")
    table("cook Egg", "eat")
    assert [(e["amount"], e["minutes_left"]) for e in table.status("Ash")["effects"]] == [(1, 220)]


def test_dawn_comes_at_its_hour(ours):
    table = ours('[events]\ndawn = { at = "6:00" }')
    clocks = [
        table(*lines, "status")["clock"]
        for lines in (["event dawn"], ["wait 27h", "event dawn"], ["event dawn"])
    ]
    assert clocks == [6 * 60, (48 + 6) * 60, (72 + 6) * 60]


def test_a_preview_shows_what_does_not_wait_on_a_choice(ours):
    table = ours("""
        [meters]
        hunger = { start = 3 }
        harm = { start = 3 }
        [choices.comfort]
        by = "eater"
        at = "eating"
        options = ["mend", "rest"]
        [cooking]
        effects = [{ meter = "hunger", amount = -2 }, { meter = "harm", amount = -1, when = 'comfort <> "rest"' }]
        [ingredients]
        Egg = {}
    """)  # noqa: E501
    table("party add Ash", "pantry add Egg")
    assert table("preview Egg")["characters"][0]["meters"] == {"hunger": 1, "harm": 3}
    table("cook Egg --choose Ash:comfort=mend")
    assert "--as-advised, which is mend" in table.refuses("eat")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MISHAP % "96-99", "has no result for 100, which d100 can give"),
        ('[cooking]\neffects = [{ reminder = "Ask", times = 1 }]', "For a few uses, write 'uses'"),
        ('[recipes.pie]\nname = "{1 + 1}"', "under `dish`"),
        ('[tables.menu]\ncolumns = ["a", "b"]\nrows = []', "table import"),
    ],
)
def test_what_would_fail_or_do_nothing_in_play_is_a_mistake(text, said):
    assert said in mistakes(text)


def test_00_is_100_and_a_rolled_table_imports(ours):
    table = ours(MISHAP % "96-00")
    table("party add Ash", "pantry add '2x Egg'", "cook Egg")
    assert "Ash: 100 on Mishap, Lucky." in table("eat --dice 100")["notes"]
    Path("mishap.csv").write_text("Roll,Name,Effects\n01-50,Heavy,speed=-1\n51-00,Fine,\n")
    table("table import mishap.csv", "cook Egg", "eat --dice 50")
    assert table.status("Ash")["modifiers"] == {"speed": -1}


def test_an_export_holds_what_was_imported_and_examples_can_use_it(ours):
    table = ours("""
[attributes.ingredient]
taste = ["sweet", "sour"]  # Ours.
[tables.menu]
columns = ["taste", "dish"]
rows = [["*", "Stew"]]
[cooking]
dish = "{menu(highest(taste))}"
""")
    Path("menu.csv").write_text("Taste,Dish\nsweet,Jam\nsour,Pickle\n")
    Path("food.csv").write_text("Name,Taste\nPlum,sour\n")
    table("table import menu.csv", "catalogue import food.csv", "system export whole.toml")
    whole = Path("whole.toml").read_text("utf-8").removeprefix(HEADER)
    example = '[examples.plum]\npot = ["Plum"]\nexpect = { dish = "Pickle", chance = "100%" }'
    assert "# Ours." in whole
    assert "1 example passed" in stockpot("system", "check", written(whole + example)).stdout


def test_a_plan_names_the_formula_that_stops_every_pot(ours):
    table = ours("""
        [stats]
        wits = {}
        [tables.menu]
        columns = ["size", "gain"]
        rows = [[9, 1]]
        [cooking]
        effects = [{ modifier = "wits", amount = "menu(count(pot))" }]
        [ingredients]
        Egg = {}
    """)
    table("party add Ash", "pantry add '2x Egg'")
    assert "With Egg: The formula 'menu(count(pot))' cannot" in table.refuses("plan")

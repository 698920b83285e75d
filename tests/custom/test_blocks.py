"""The building blocks that the six system files do not use, and what `system check` says."""
# ruff: noqa: E501

from pathlib import Path

import pytest

from stockpot import Actor, Refusal, custom
from stockpot.campaign.registry import commands
from stockpot.core.actor import ONLOOKER
from stockpot.games.custom.rules.rows import System
from tests.custom.conftest import written
from tests.custom.systems import TEA_HOUSE
from tests.terminal import stockpot

LARDER = """
[attributes.ingredient]
tags = { any_of = ["meat", "herb"] }
power = { default = 0, secret = true }
[stats]
might = {}
wits = {}
[events]
round = {}
[ingredients]
Ham = { tags = ["meat"], power = 2 }
Sage = { tags = ["herb"], power = 1 }
Nettle = { tags = ["herb", "meat"] }
"""
ENDLESS = "--unlimited-pantry"


def test_a_slot_may_need_a_different_kind(ours):
    table = ours(
        LARDER
        + """[cooking]
fallback = "mush"
[recipes]
mush = {}
pie.needs = [{ where = 'has(tags, "meat")' }, { where = 'has(tags, "herb")', different = true }]
platter = { needs = ["2x Ham"], extras = true }
""",
        ENDLESS,
    )
    table("party add Ash")
    pots = ("Nettle Ham", "Ham Nettle", "Nettle Nettle", "Ham Sage Sage", "Ham Sage Ham")
    assert [table(f"preview {p}")["name"] for p in pots] == [
        "Pie",
        "Pie",
        "Mush",
        "Mush",
        "Platter",
    ]


def test_all_that_match_are_made_and_each_has_its_own_values(ours):
    table = ours(
        LARDER
        + """[attributes.recipe]
size = 1
[cooking]
recipes = "all"
[recipes]
hearty = { when = 'any("Ham")', size = 2, effects = [{ modifier = "might", amount = "recipe.size" }] }
green = { when = 'any("Sage")', size = 5, effects = [{ modifier = "wits", amount = "recipe.size" }] }
""",
        ENDLESS,
    )
    cooked = table("party add Ash", "cook Ham Sage")
    assert (cooked["target"], cooked["success"]) == (None, True)
    assert table("eat")["characters"][0]["modifiers"] == {"might": 2, "wits": 5}


def test_a_sum_indexes_hundreds_of_recipes(ours):
    rows = ", ".join(f'[{n}, "Dish {n}"]' for n in range(1, 401))
    recipes = "".join(
        f'"Dish {n}".effects = [{{ modifier = "might", amount = {n} }}]\n' for n in range(1, 401)
    )
    table = ours(
        f'{LARDER}[tables.menu]\ncolumns = ["sum", "dish"]\nrows = [{rows}]\n'
        f'[cooking]\nrecipe = "menu(sum(power))"\n[recipes]\n{recipes}',
        ENDLESS,
    )
    seen = table("party add Ash", "preview '150x Ham' Sage")
    assert (seen["name"], seen["characters"][0]["modifiers"]) == ("Dish 301", {"might": 301})
    assert (
        "'menu(sum(power))' cannot be worked out. The table menu has no row for 0"
        in table.refuses("cook Nettle")
    )


def test_an_eater_chooses_unless_only_one_option_is_allowed(ours):
    table = ours(
        LARDER
        + """[choices.boon]
by = "eater"
at = "eating"
options = ["meat", "herb"]
allowed = "any(has(tags, boon))"
[cooking]
servings = "count(pot)"
keeps = "2 hours"
effects = [
  { modifier = "might", when = 'boon = "meat"', until = "round", times = 2 },
  { modifier = "wits", amount = 2, when = 'boon = "herb"' },
]
""",
        ENDLESS,
    )
    table("party add Ash", "party add Birch", "cook Ham")
    assert "1 serving left" in table.refuses("eat")
    table("eat Birch", "event round", "cook Ham Sage")
    assert "Ash must choose boon: meat or herb" in table.refuses("eat Ash")
    table("eat Ash --choose boon=herb")
    assert [table.status(who)["modifiers"] for who in ("Ash", "Birch")] == [
        {"wits": 2},
        {"might": 1},
    ]
    table("event round", "wait 2h")
    assert (table.status("Birch")["modifiers"], table("status")["meals"]) == ({}, [])


@pytest.mark.parametrize(
    ("rule", "might"), [("add", 3), ("replace", 1), ("keep", 2), ("highest", 2)]
)
def test_an_effect_stacks_as_it_says(ours, rule, might):
    effect = f'{{ modifier = "might", amount = "sum(power)", stacking = "{rule}" }}'
    table = ours(f"{LARDER}[cooking]\neffects = [{effect}]", ENDLESS)
    table("party add Ash", "cook Ham", "eat", "cook Sage", "eat")
    assert table.status("Ash")["modifiers"] == {"might": might}


@pytest.mark.parametrize(("read", "might"), [("cooking", 1), ("eating", 2), ("use", 3)])
def test_an_amount_is_read_when_it_says_and_by_the_numbers_it_was_cooked_with(ours, read, might):
    effect = f'{{ modifier = "might", amount = "level * rate", read = "{read}" }}'
    sheet = "[attributes.character]\nlevel = 1\n[numbers]\nrate = 1\n"
    table = ours(f"{LARDER}{sheet}[cooking]\neffects = [{effect}]", ENDLESS)
    table("party add Ash", "cook Ham", "rules set rate 10", "party set Ash --set level=2", "eat")
    table("party set Ash --set level=3")
    assert table.status("Ash")["modifiers"] == {"might": might}


def test_a_dish_may_become_an_item_and_a_check_may_be_typed_in(ours):
    table = ours(
        LARDER
        + """[checks.bake]
target = 5
[items.pasty]
effects = [{ modifier = "might", amount = "1d4" }]
[cooking]
check = "bake"
recipes = "chosen"
[recipes.pasty]
needs = ["2x Ham"]
meal = false
effects = [{ item = "pasty", amount = "1 + margin", who = "cook" }]
"""
    )
    table("party add Ash", "pantry add '2x Ham'")
    assert table("preview --recipe pasty")["chance"] is None
    assert "--total" in table.refuses("cook --recipe pasty")
    assert table("cook --recipe pasty --total 7")["meal"] is None
    [ash] = table("use pasty Ash")["characters"]
    assert (ash["items"], ash["effects"][0]["text"], table.uses()) == (
        {"pasty": 2},
        "Might +1d4",
        {},
    )


def test_a_table_that_rolls_on_itself_is_stopped(ours):
    table = ours(
        '[events.storm]\neffects = [{ roll = "again" }]\n'
        '[rolls.again]\ndice = "1d2"\nresults = [{ on = "*", effects = [{ roll = "again" }] }]'
    )
    table("party add Ash")
    assert "rolls on itself" in table.refuses("event storm")


def test_a_secret_attribute_stays_out_of_all_that_a_player_is_told(ours, tmp_path):
    def told(power):
        table = ours(
            f'{LARDER}[checks.cooking]\ndice = "1d20"\ntarget = "5 + sum(power)"\n[cooking]\n'
            'check = "cooking"\neffects = [{ modifier = "might", amount = "sum(power)" }]'
        )
        table(
            "party add Ash", f"pantry add Root --set power={power} --effect wits={power} --hidden 9"
        )
        with table.open() as campaign:
            ash, kinds = Actor("Ash", characters=frozenset({1})), commands(campaign.game_type)
            pot = {"ingredients": ["Root"]}
            given = [
                ("preview", pot),
                ("plan", {}),
                ("pantry list", {}),
                ("cook", pot | {"total": 20}),
            ]
            said = [
                campaign.run(kinds[p].parse(f), ash).model_dump()
                for p, f in [*given, ("status", {})]
            ]
        eaten = table("eat")["characters"][0]["modifiers"]
        table.path.unlink()
        return said, eaten

    (weak, little), (strong, much) = told(1), told(7)
    assert weak == strong
    assert (little, much) == ({"might": 1, "wits": 1}, {"might": 7, "wits": 7})


def test_the_campaign_keeps_its_own_copy_of_the_file(ours):
    table = ours(LARDER)
    text = Path("ours.toml").read_text("utf-8")
    Path("ours.toml").unlink()
    table("pantry add Ham", "undo")
    with table.open() as campaign:
        assert [row.text for row in campaign.view().table(System)] == [text]


def test_homebrew_lies_over_a_system_and_is_checked_like_it(camp):
    Path("more.toml").write_text('[recipes.toast]\nknown = true\neffects = [{ modifier = "luck" }]')
    assert "'luck' is not defined" in camp.refuses("pack add more.toml")
    Path("more.toml").write_text("[recipes.toast]\nknown = true\ndc = 3")
    assert camp("pack add more.toml", "preview --recipe toast")["target"] == 3


def test_a_system_of_ones_own_takes_packs_and_none_of_it_is_taken_for_lost(ours):
    table = ours(LARDER)
    table("pantry add Ham", "pack schema", "pack new more")
    assert table("pack add more.toml")["notes"] == ["more. It has no entries."]


MISTAKES = {
    '[formulas]\na = "1"\nb = "aa + 1"': "line 6: formulas.b: 'aa' is not defined. Did you mean a?",
    '[formulas]\na = "b"\nb = "a"': "goes in a circle: a uses b uses a",
    "[cooking]\n\nmost_portion = 3": "line 6: cooking.most_portion: is not a known key. Did you mean",
    '[cooking]\neffects = [\n  { say = "Hi" },\n  { modifier = "x" },\n]': "line 7: cooking.effects #2",
    '[[cooking.effects]]\nsay = "a"\n[[cooking.effects]]\nsay = "{total}"\non = "Sucess"': "line 8",
    '[cooking]\neffects = [{ say = "a", reminder = "b" }]': "exactly one of reminder or say",
    '[checks.a]\ntarget = "margin"\n[cooking]\ncheck = "a"': "not known until the check is rolled",
    '[attributes.ingredient]\nsize = 1\n[cooking]\ntakes = "size"': "Write sum(size)",
    "[attributes.ingredient]\nsize = 1\n[ingredients]\nHam = { sise = 2 }": "line 7: ingredients.Ham.sise",
    '[attributes.ingredient]\ntags.default = []\n[ingredients.Ham]\ntags = "hot"': "in square brackets",
    "[attributes.character]\nsize = 1\n[meters]\nsize = {}": "already means attributes.character.size",
    '[tables.t]\ncolumns = ["a", "b"]\nrows = [[1, 2], [3]]': "Row 2 of t needs 2 cells",
    '[examples.e]\nexpect.formulas = { "1 + 1" = 3 }': "expects 1 + 1 = 3, and the rules give 1 + 1 = 2",
    "[recipes.a]\nneeds = [{ count = 2, most = 1 }]": "at least its count, 2",
    '[statuses.a]\neffects = [{ say = "Hi" }]': "can only be a modifier or a reminder",
    '[meters.a]\nstages = [{ from = 2, name = "B" }, { from = 1, name = "A" }]': "lowest `from` up",
    '[choices.a]\nat = "eating"\noptions = [1]': "is for an eater's choice",
    '[checks.a]\noutcomes = [{ name = "A", margin = 0 }, { name = "B", margin = 5 }, { name = "C" }]': "best first",
    '[checks.a]\noutcomes = [{ name = "A", margin = 0 }]': "one that has no margin",
    '[checks.a]\nnaturals = [{ face = 1, outcome = "Doom" }]': "not one of its outcomes",
    '[attributes.character]\nraw = false\nsize = { default = "S", one_of = ["s"] }': "as in its list",
    "[examples.e]\nexpect.refused = true": "It was not refused",
    "#" * 700_000: "limit of 700 KB",
    "[formulas]\nf0 = 1\n"
    + "".join(f'f{n + 1} = "f{n} + f{n}"\n' for n in range(40)): "5,000 steps",
    "[formulas]\n" + "".join(f'f{n} = "f{n + 1}"\n' for n in range(90)) + "f90 = 1": "deep",
}


@pytest.mark.parametrize("text", MISTAKES, ids=lambda text: MISTAKES[text])
def test_a_mistake_is_told_with_its_line_cause_and_fix(text):
    checked = stockpot("system", "check", written(text))
    assert checked.exit_code == 1 and MISTAKES[text] in " ".join(checked.stderr.split())


def test_a_file_that_is_unsound_or_too_new_makes_no_campaign():
    assert stockpot("new", "a.stockpot", "--rules", written('[formulas]\na = "b"')).exit_code == 1
    Path("ours.toml").write_text('[system]\nformat = 2\nname = "Later"\nnovelty = 1')
    assert "Upgrade" in stockpot("new", "a.stockpot", "--rules", "ours.toml").stderr
    assert not Path("a.stockpot").exists()


def test_players_know_a_homebrew_status_that_any_meal_gives(monsters):
    Path("ours.toml").write_text(
        '[statuses]\nsated = { effects = [{ modifier = "speed", amount = 5 }] }\nhexed = {}\n'
        '[cooking]\neffects = [{ status = "sated" }]\n'
    )
    monsters("pack add ours.toml")
    with monsters.open() as campaign:
        assert {"sated", "hexed"} & {*campaign.view(ONLOOKER).rules.statuses} == {"sated"}
        preview = campaign.run(custom.Preview(ingredients=["Eye"]), ONLOOKER)
    assert preview.characters[0].modifiers == {"speed": 5}


MENU = (
    LARDER
    + """[tables.menu]
columns = ["power", "dish", "stat", "bonus"]
rows = [[0, "Mush", "", 9], [1, "Tea", "wits", 1], ["2+", "Roast", "Might", 3]]
[cooking]
dish = "{menu(sum(power))}"
effects = [{ modifier = "{menu(sum(power)).stat}", amount = "menu(sum(power)).bonus" }]
"""
)


def test_a_table_says_which_stat_a_meal_modifies(ours):
    table = ours(MENU)
    table("party add Ash", "pantry add Ham Sage Nettle")
    gains = [table(f"preview {n}")["characters"][0]["modifiers"] for n in ("Ham", "Sage", "Nettle")]
    assert gains == [{"might": 3}, {"wits": 1}, {}]
    for stat, pot, gain in (("might", ["Ham"], 3), ("wits", ["Sage"], 1)):
        best = table(f"plan --maximize {stat}")["plans"][0]
        assert (best["ingredients"], best["expected"]) == (pot, gain)
    table("cook Sage")
    dropped = written(MENU.replace("wits = {}", "").replace('"wits"', '"might"'))
    assert "uses stats.wits, which is gone" in table.refuses(f"system update {dropped}")
    assert table("eat")["characters"][0]["modifiers"] == {"wits": 1}


def test_a_table_that_names_no_stat_is_a_mistake():
    said = stockpot("system", "check", written(MENU.replace('"wits"', '"witz"'))).stderr
    assert "modifier: 'witz' is not defined. Did you mean wits?" in " ".join(said.split())


def test_a_hidden_meal_takes_its_own_name_once_it_is_revealed(ours):
    table = ours(MENU)
    table("party add Ash", "pantry add Ham --hidden 12")
    assert table("cook Ham")["dish"] == "Ham"
    with table.open() as campaign:
        assert "Roast" not in repr([*campaign.view(ONLOOKER).meals])
    assert "It turns out to be Roast, and to hold Ham." in table("meal reveal")["notes"]
    assert table("eat")["summary"] == "Ash ate Roast."


def test_a_meal_is_eaten_as_its_plan_advised(ours):
    table = ours(TEA_HOUSE.decode().partition('name = "Tea House"')[2])
    table("party add Ash", "party add Birch", "pantry add Leaf Honey")
    table("cook --best --maximize vigour")
    assert "must choose mood" in table.refuses("eat")
    ate = table("eat --as-advised --choose Birch:mood=calm")["characters"]
    assert [each["modifiers"] for each in ate] == [{"vigour": 1}, {"poise": 1}]


def test_status_says_how_long_the_food_lasts(camp):
    """Two eat a ration a day each."""
    assert camp("status")["food"] == ["Someone will go short at the next new day."]
    camp("pantry add '7x Ration'")
    assert "The food will last 3 days." in camp.says("status")


def test_a_cook_alongside_adds_only_the_time_that_outlasts_the_last(ours):
    recipes = '[recipes]\nroast = { needs = ["Ham"], takes = 90 }\ntea = { takes = 30 }'
    table = ours(f"{LARDER}[cooking]\n{recipes}", ENDLESS)
    table("party add Ash")
    assert "no time to share" in table.refuses("cook Sage --alongside")
    lines = ("cook Sage", "cook Ham --alongside", "cook Sage --alongside", "cook Sage")
    assert [table(line, "status")["clock"] for line in lines] == [30, 90, 90, 120]


def test_a_pack_may_change_formulas_and_inputs_but_not_break_what_uses_them(edition):
    Path("odd.toml").write_text("[formulas]\ncooking_bonus = '\"high\"'")
    assert "checks.cooking.bonus: It needs dice" in " ".join(
        edition.refuses("pack add odd.toml").split()
    )
    Path("odd.toml").write_text("[formulas]\ncooking_bonus = 'luck'\n[inputs]\nluck.default = 4")
    edition("pack add odd.toml")
    assert [e["says"] for e in edition("pack show odd")["entries"]] == [["luck"], ["(default 4)"]]
    assert edition("preview Ingredient")["roll"] == "1d10+4"


def test_a_default_that_is_a_number_in_quotes_is_a_number(ours):
    attributes = '[attributes.ingredient]\nsize = "2"\nshare = "1/3"\n[ingredients.Egg]\n'
    table = ours(attributes + '[cooking]\ntakes = "sum(size) / sum(share)"', ENDLESS)
    assert table("party add Ash", "preview Egg")["minutes"] == 2 * 3


def test_an_event_outlives_its_pack_while_an_effect_waits_for_it(camp):
    Path("feast.toml").write_text("[events.feast]")
    camp("pack add feast.toml", "correct Ash --give will=1 --until feast", "pack remove feast")
    assert camp("event feast")["characters"][0]["modifiers"] == {}


def test_the_order_of_typing_a_pot_never_matters(ours):
    table = ours("""
        [stats]
        might = "Might"
        [cooking]
        most_portions = 2
        [ingredients]
        Ale = { effects = [{ modifier = "might", amount = 5, stacking = "replace" }] }
        Rye = { effects = [{ modifier = "might", amount = 1, stacking = "replace" }] }
    """)
    table("party add Ash", "pantry add Ale Rye")
    for pot in ("Ale Rye", "Rye Ale"):
        assert table(f"preview {pot}")["characters"][0]["modifiers"] == {"might": 1}


def test_a_named_formula_sees_what_the_last_effect_took_from_the_pantry(ours):
    table = ours("""
        [formulas]
        left = 'pantry("Ham")'
        [events.day]
        effects = [{ spend = "Ham", when = "left > 0" }, { say = "{left} left." }]
        [ingredients.Ham]
    """)
    table("party add Ash", "pantry add '3x Ham'")
    assert table("event day")["notes"][-1] == "Ash: 2 left."


def test_a_natural_may_force_an_outcome(ours):
    table = ours("""
        [checks.luck]
        dice = "1d6"
        target = 99
        naturals = [{ face = 6, outcome = "Success" }]
        [activities.wish]
        check = "luck"
    """)
    table("party add Ash")
    assert [table(f"do wish Ash --dice {face}")["success"] for face in (5, 6)] == [False, True]


VIGOUR = """
[attributes.character]
level = { default = 1, most = 2 }
[stats]
might = {}
[meters.vigour]
start = 3
most = 4
cumulative = true
stages = [
  { from = 1, name = "Up", effects = [{ modifier = "might" }] },
  { from = 4, name = "Keen", effects = [{ modifier = "might", amount = 2 }] },
]
[activities]
sprint.cost = { vigour = 2 }
feast.effects = [{ meter = "vigour", amount = 9, who = "party" }, { attribute = "level", amount = 9 }]
"""


def test_a_meter_pays_a_cost_only_if_it_has_enough(ours):
    table = ours(VIGOUR)
    assert table("party add Ash", "do sprint Ash")["characters"][0]["meters"] == {"vigour": 1}
    assert "Sprint needs 2 Vigour, and Ash has 1" in table.refuses("do sprint Ash")


def test_an_activity_may_touch_the_party_and_nothing_passes_its_most(ours):
    ash, birch = ours(VIGOUR)("party add Ash", "party add Birch", "do feast Ash")["characters"]
    assert (ash["meters"], birch["meters"]) == ({"vigour": 4}, {"vigour": 4})
    assert (ash["attributes"], birch["attributes"]) == ({"level": 2}, {"level": 1})


def test_cumulative_stages_all_apply(ours):
    assert ours(VIGOUR)("party add Ash --set vigour=4")["character"]["modifiers"] == {"might": 3}


def test_an_effect_runs_down_only_once_it_starts_and_one_of_no_length_never_comes(ours):
    effects = (
        '{ modifier = "might", starts = "round", lasts = 30 }, { modifier = "wits", lasts = 0 }'
    )
    table = ours(f"{LARDER}[cooking]\neffects = [{effects}]", ENDLESS)
    table("party add Ash", "cook Ham", "eat")
    assert [effect["text"] for effect in table.status("Ash")["effects"]] == ["Might +1"]
    table("wait 1h", "event round", "wait 10 minutes")
    assert [effect["minutes_left"] for effect in table.status("Ash")["effects"]] == [20]


def test_a_character_holds_only_so_many_effects(ours):
    effects = ", ".join(['{ modifier = "might" }'] * 70)
    table = ours(f"{LARDER}[cooking]\neffects = [{effects}]", ENDLESS)
    table("party add Ash", *["cook Ham", "eat"] * 2, "cook Ham")
    assert "has 200 effects" in table.refuses("eat")


def test_cooking_may_be_once_a_round_for_each_cook(ours):
    table = ours(f'{LARDER}[cooking]\nonce_per = "round"', ENDLESS)
    table("party add Ash", "party add Birch")
    assert [table("cook Ham")["cook"] for _ in range(2)] == ["Ash", "Birch"]
    assert "after the next round" in table.refuses("cook Ham")
    assert table("event round", "cook Ham")["cook"] == "Ash"


def test_players_know_only_the_name_of_what_the_catalogue_hides(ours):
    with ours(f"{LARDER}Root = {{ power = 7, hidden = 9 }}").open() as campaign:
        known = campaign.view(ONLOOKER).rules.ingredients
    assert (known["Root"].values, known["Ham"].values["power"]) == ({}, 2)


def test_a_row_from_outside_is_held_to_bounds(camp):
    with camp.open() as campaign:
        game = campaign.view()
        with pytest.raises(Refusal, match="hunger should be from"):
            campaign.game_type.check_row(game, game.character("Ash").but(meters={"hunger": 10**15}))


def test_a_status_may_ask_before_it_stacks_and_an_effect_may_end_it(ours):
    table = ours(
        LARDER
        + """[statuses.warm]
[cooking]
effects = [{ status = "warm", amount = "sum(power)", stacking = "ask" }]
[activities.swim]
effects = [{ ends = "warm" }]
""",
        ENDLESS,
    )
    table("party add Ash", "cook Ham", "eat", "cook Sage")
    assert "Ash still has Warm 2" in table.refuses("eat")
    assert table("eat --keep")["characters"][0]["statuses"] == {"warm": 2}
    assert table("undo", "eat --replace")["characters"][0]["statuses"] == {"warm": 1}
    assert table("do swim Ash")["characters"][0]["statuses"] == {}


def test_a_chosen_recipe_needs_its_pot_and_a_choice_must_be_allowed(ours):
    table = ours(
        LARDER
        + """[choices.heat]
options = [1, 2, 3]
allowed = "heat <= count(pot)"
[cooking]
recipes = "chosen"
[recipes]
roast.needs = ["Ham"]
broth.needs = ["Ham"]
""",
        ENDLESS,
    )
    table("party add Ash")
    assert "could make Roast or Broth" in table.refuses("cook Ham")
    assert "which needs 1x Ham" in table.refuses("cook Sage --recipe roast")
    assert "cannot choose 2" in table.refuses("cook --recipe roast --choose heat=2")
    assert "heat cannot be 4" in table.refuses("cook --recipe roast --choose heat=4")


def test_the_game_master_may_end_an_effect_and_unteach_a_recipe(camp):
    camp("correct Ash --give will=1 --give speed=5", "party set Ash --learn Lookout")
    assert camp("correct Ash --end will")["character"]["modifiers"] == {"speed": 5}
    assert camp("party set Ash --forget Lookout")["character"]["recipes"] == []


def test_a_system_row_whose_rules_are_not_its_texts_is_refused(camp):
    with camp.open() as campaign:
        [system] = (game := campaign.view()).table(System)
        campaign.game_type.check_row(game, system)
        with pytest.raises(Refusal, match="differ"):
            campaign.game_type.check_row(game, system.but(layer=system.layer.replace("15", "5")))

import tomllib

import pytest

from stockpot.bot.options import values
from stockpot.games.dbu.homebrew.forms import WriteBonus, WriteQuality
from stockpot.games.dbu.manifest import DBU
from tests.packs.packs import held, notes
from tests.terminal import named


def gets(result):
    return {share["name"]: share["gets"] for share in result["party"]}


@pytest.fixture
def party(mina):
    mina("party add Turnip --race saiyan --power-level 5")
    return mina


def test_a_quality_is_forecast_for_each_member_before_it_is_saved(party):
    line = "homebrew quality Zesty --effect 'wound +2(bT), max life -1/4'"
    assert gets(party(f"{line} --dry-run")) == {
        "Mina": ["Wound +6", "Max Life -50"],
        "Turnip": ["Wound +4", "Max Life -1/4 of the total on their sheet"],
    }
    assert held(party) == {}
    party(line, "pantry add Lime --group beverage --grade 1 --quality zesty")
    fed = party("preview Lime")["characters"][0]["modifiers"]
    assert (fed["wound_rolls"], fed["max_life"]) == (6, -50)


def test_a_bonus_that_multiplies_is_forecast_on_a_meal_with_each_race(party):
    party("party add Oboe --race namekian --power-level 5")
    saved = party("homebrew bonus Picnic --needs '2 carbs' --effect 'carbs x3'")
    assert "2x Carbohydrates at grade 1" in saved["basis"]
    assert gets(saved) == {
        "Mina": ["Max Ki +40"],
        "Turnip": ["Max Ki +40"],
        "Oboe": ["no Food Group bonus: no Beverage in this Meal (Namekian)"],
    }
    assert "2+ Carbohydrates" in party.refuses(
        "recipe add P --cook Mina --bonus picnic --groups carbs"
    )


@pytest.mark.parametrize(
    ("form", "typed", "mina_gets"),
    [
        ("quality", "Soak+2bt", ["Soak +6"]),
        ("quality", "\N{MINUS SIGN}1 (T) to dodge", ["Dodge -3"]),
        ("quality", "ki_cost: -1", ["Ki cost -1"]),
        ("quality", "life surge +1d6(bT)", ["Life Surge +3d6"]),
        ("quality", "combat +1", ["Strike +1", "Dodge +1", "Wound +1"]),
        ("quality", "saves -1; might 2", ["Every save -1", "Might +2"]),
        ("quality", "all x2", ["Wound +2"]),
        ("quality", "state power", ["Strike +3", "Dodge +3", "Wound +3", "Power"]),
        ("quality", "2 stacks of Zest with greater dice", ["2 Zest stacks of 1d8"]),
        ("quality", "restore", ["regain all Life and Ki at once"]),
        ("bonus", "local +1", ["Wound +1"]),
        ("bonus", "chosen F 3", ["Wound +3"]),
    ],
)
def test_effects_as_they_are_typed(mina, form, typed, mina_gets):
    assert gets(mina(f"homebrew {form} New '--effect={typed}'")) == {"Mina": mina_gets}


def test_a_quality_of_the_ingredient_itself_is_the_same_for_everyone(mina):
    said = mina.says("homebrew quality Huge --effect 'portions 4, fresh 90 F 3'")
    assert "F is 3 for 90 minutes" in said and "same for every eater" in said
    mina("pantry add Whale --group protein --grade 1 --quality huge")
    assert mina.uses() == {"Whale": 4}


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ("", "does nothing yet"),
        ("--effect 'wond +2'", "Did you mean Wound?"),
        ("--effect 'you can fly'", "Anything else can be a reminder"),
        ("--effect 'max life +1d6'", "flat amount"),
        ("--effect 'soak +1/2'", "only Max Life, Max Ki or Surgency"),
        ("--effect 'local +1'", "only a recipe bonus"),
        ("--effect 'portions 0'", "1 or more"),
    ],
)
def test_a_bad_effect_is_refused_with_a_fix(mina, options, fix):
    assert fix in mina.refuses(f"homebrew quality New {options}")


def test_a_name_given_again_takes_the_new_effects_and_says_so(mina):
    saved = mina("homebrew bonus Gourmet --effect 'might +1'")
    assert saved["says"] == ["Might +1", "needs an ingredient of grade 3"]
    assert "This replaces Gourmet (3 Gourmet stacks" in notes(saved)


def test_a_special_ingredient_is_forecast_and_then_eaten(five_star):
    five_star("party add Wren --skill force=4d6", "party add Pip --fullness 9")
    saved = five_star(
        "homebrew ingredient 'Fire Fig' --heartiness 3 --bonus 'force +4' --status Ablaze"
        " --effect 'advantage on harm, no reasoning'"
    )
    assert gets(saved)["Wren"] == [
        "Fullness 5 to 8 of 10",
        "Force 4d6 becomes 5d6+1",
        "cannot roll Reasoning",
        "Harm 3d6 becomes 4d6",
        "Ablaze for 3 actions",
    ]
    assert "Stuffed for 2 actions" in gets(saved)["Pip"]
    assert "Ablaze: Advantage on Harm rolls; cannot make Reasoning rolls" in saved["says"]
    five_star("pantry add 'Fire Fig'", "cook 'Fire Fig' --total 30", "eat Wren")
    assert five_star.status("Wren")["advantages"] == {"force": 1, "harm": 1}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("safety +2", "+2 on Safety rolls"),
        ("2 disadvantages on athletics", "2 Disadvantages on Athletics rolls"),
        ("all -1 at Fullness 0", "-1 on all rolls at Fullness 0"),
        ("+1 to Force under half Fullness", "+1 on Force rolls under half Fullness"),
        ("ignore drawbacks", "a meal's drawbacks are ignored"),
    ],
)
def test_a_status_effect_as_it_is_typed(five_star, typed, said):
    assert f"Fig: {said}" in five_star(f"homebrew ingredient Fig '--effect={typed}'")["says"]


def test_an_ingredient_never_changes_a_status_that_others_give(five_star):
    before = five_star("rules show statuses")["entries"]
    saved = five_star("homebrew ingredient Tonic --status Healthy --reminder 'You glow.'")
    assert "Tonic: You glow." in saved["says"] and "Healthy" in saved["says"][0]
    five_star("homebrew ingredient Nightshade --status poisoned --effect 'all -1'")
    five_star("homebrew ingredient Healthy --effect 'all -1'")
    marked = five_star("homebrew ingredient Kale2 --status Healthy --harmful")
    assert marked["says"][1].startswith("Healthy: harmful")
    five_star("homebrew ingredient Cordial --status Tonic --effect 'force +1'")
    after = five_star("rules show statuses")["entries"]
    assert after[: len(before)] == before
    assert named(after, "Tonic")["says"] == ["You glow."]


def test_an_edited_ingredient_keeps_what_is_left_out(five_star):
    five_star(
        "homebrew ingredient Fig --heartiness 3 --status Ablaze --effect 'harm +1' --pack Mine"
    )
    five_star("pantry add Fig")
    saved = five_star("homebrew ingredient Fig --healthiness 2 --reminder Hot")
    assert saved["says"] == [
        "Special; Healthiness +2; Heartiness 3; Ablaze",
        "Ablaze: +1 on Harm rolls; Hot",
    ]
    assert saved["pack"] == "Mine"
    assert five_star("homebrew ingredient Fig --clear effect")["says"][1] == "Ablaze: Hot"


def test_an_edited_bonus_keeps_what_is_left_out(mina):
    mina("homebrew bonus Picnic --needs '2 Fats, Oils and Sweets, carbs' --effect 'might +1'")
    saved = mina("homebrew bonus Picnic --reminder Ants")
    assert "2+ Fats, Oils and Sweets" in str(saved["says"]) and "Might +1" in saved["says"]
    assert mina("homebrew bonus Picnic --clear needs,reminder")["says"] == ["Might +1"]


def test_a_number_or_a_comma_in_a_known_name_is_part_of_it(five_star):
    five_star("homebrew ingredient '7 Spice'", "homebrew ingredient 'Salt, Smoked'")
    saved = five_star(
        "homebrew place Shop --find '7 Spice, Salt, Smoked 3' --find '7 Spice 4'"
        " --threshold '9 add 7 Spice, 14 upgrade Salt, Smoked'"
    )
    place = tomllib.loads(saved["toml"])["places"]["shop"]
    assert place["finds"] == {"7-spice": 5, "salt-smoked": 3}
    assert place["thresholds"] == [
        {"total": 9, "add": {"7-spice": 1}},
        {"total": 14, "upgrade": "salt-smoked"},
    ]


def test_one_entry_is_deleted_and_the_rest_of_its_pack_stays(mina, tmp_path):
    (tmp_path / "own.toml").write_text(
        '# Mine\n[pack]\ngame = "dbu"\n\n# Sour\n[qualities.zesty]\nname = "Zesty"\n'
        '[[qualities.zesty.effects]]\nkind = "restore"\n\n'
        '[ingredients.yuzu]\nname = "Yuzu"\ngroup = "protein"\ngrade = 1\nqualities = ["zesty"]\n'
    )
    mina("pack add own.toml", "homebrew bonus Gourmet --effect 'might +1' --pack own")
    assert "part of Yuzu" in mina.refuses("homebrew remove Zesty")
    assert "own loses Yuzu" in notes(mina("homebrew remove Yuzu"))
    mina("homebrew remove Zesty")
    assert [entry["name"] for entry in mina("pack show own")["entries"]] == ["Gourmet"]
    mina("homebrew remove Gourmet", "pack export own left.toml", "check")
    assert "Gourmet stacks" in mina.says("rules show gourmet")
    assert "# Sour" in (tmp_path / "left.toml").read_text()


def test_a_deleted_entry_is_kept_while_stock_has_it(mina):
    mina("homebrew quality Zesty --effect 'wound +2'")
    mina("pantry add Lime --group beverage --grade 1 --quality zesty", "homebrew remove Zesty")
    assert mina("preview Lime")["characters"][0]["modifiers"]["wound_rolls"] == 2


def test_a_place_is_forecast_and_can_hold_what_only_the_pantry_knows(five_star):
    five_star("party add Wren")
    five_star("pantry add Sloe --group vitamins --healthiness 1 --heartiness 1 --status Puckered")
    saved = five_star("homebrew place Hedge --find 'Apple 5, Sloe' --threshold '11 add 2 Honey'")
    assert gets(saved)["Wren"] == [
        "rolls 3d6: 10.5 items on average, of 2 kinds",
        "reaches 11: 50%",
    ]
    five_star("forage Wren --in hedge --find Apple --find Sloe --find Apple --dice 6,4,1")
    assert five_star.uses() == {"Apple": 7, "Sloe": 5, "Honey": 2}
    assert "Did you mean Apple" in five_star.refuses("homebrew place Wood --find Aple")


def test_with_nobody_in_the_party_only_what_holds_for_every_eater_is_said():
    def said(effect):
        outcome = WriteQuality(name="Odd", effects=[effect], dry_run=True).run(DBU.new())
        return [block.text for block in outcome.blocks()], outcome.basis

    lines, basis = said("versatile")
    assert basis in lines
    lines, basis = said("soak +1")
    assert basis not in lines


def test_discord_keeps_a_counted_name_with_a_comma_whole():
    typed = {"needs": "2 Fats, Oils and Sweets, carbs"}
    assert values(WriteBonus, typed, DBU.new) == {"needs": ["2 Fats, Oils and Sweets", "carbs"]}


def test_an_ingredients_own_status_is_deleted_with_it(five_star):
    five_star(
        "homebrew ingredient Fig --effect 'harm +1'", "homebrew ingredient Fig --heartiness 2"
    )
    assert held(five_star) == {"House Specials": {"statuses": 1, "ingredients": 1}}
    five_star("homebrew remove Fig --section ingredients")
    assert held(five_star) == {"House Specials": {}}

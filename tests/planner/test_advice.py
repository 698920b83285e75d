"""Whether the advice is what a good player would do. Every number is worked out from the rules."""

import pytest

from stockpot import Actor, Refusal
from stockpot.dbu import ListPantry
from stockpot.games.dbu.commands.cooking import Cook
from stockpot.games.dbu.commands.eating import Eat
from stockpot.games.dbu.commands.plan import PlanMeal
from stockpot.games.dbu.commands.status import Status
from stockpot.games.five_star.commands.cooking import Cook as CampCook
from tests.terminal import named

ANN = Actor("Ann", is_gm=False, characters=frozenset([1]))
BEAN = "pantry add Bean --group fruit --grade 1 --quality empowering --quality health-recovery"


def best(table, options=""):
    return table(f"plan {options}")["plans"][0]


@pytest.fixture
def saga(dbu):
    """Both have Base Tier 3. Mina's +11 makes one ingredient sure, two 4/5 and three 2/5."""
    dbu(
        "party add Mina --race earthling --power-level 10 --cooking-ranks 2 --cooking-bonus 11",
        "party add Kale --race saiyan --power-level 10",
        "pantry add Steak --group protein --grade 2",
    )
    return dbu


@pytest.fixture
def camp(five_star):
    """Wren's 3d6 reaches 8 on 181 of 216 rolls, and Wren has room for 20."""
    five_star(
        "party add Wren --skill cooking=3d6 --fullness 5 --max-fullness 24",
        "pantry add Roast --group proteins --healthiness 0 --heartiness 2 --count 9",
    )
    return five_star


# What a plan promises


def test_a_hungry_saiyan_is_promised_totals_and_told_what_changes(saga):
    saga("party set Kale --hunger 2")
    plan = best(saga, "--maximize wound_rolls --for Kale")
    kale = named(plan["gains"], "Kale")
    # Steak's 3 is doubled, and the stack of Hunger that is left takes 3 off every Combat Roll.
    assert kale["text"] == "Strike -3, Dodge -3, Wound +3, Stress Bonus -1"
    assert kale["gained"][:3] == ["Strike 3", "Dodge 3", "Wound 9"]
    assert (kale["lost"], plan["expected"]) == ([], 9)
    assert plan["sources"] == {"Wound": 6, "Combat Rolls": 3}
    said = saga.says("plan --maximize wound_rolls --for Kale")
    assert "Its worth comes from Wound (67%) and Combat Rolls (33%)." in said


def test_a_plans_characters_are_the_previews(saga):
    saga(BEAN, "party add Oboe --race namekian --power-level 3", "party away Oboe")
    saga("party set Mina --talent leftover-planner")
    plan = best(saga, "--maximize strike_rolls")
    preview = saga(f"preview {' '.join(plan['ingredients'])} --quality empowering")
    assert plan["characters"] == preview["characters"]


def test_a_drawback_is_listed_as_lost(saga):
    saga("pantry add Fugu --group protein --grade 1 --quality delicious-danger")
    saga("party set Mina --max-life 200")
    gains = best(saga, "--maximize strike_rolls")["gains"]
    assert named(gains, "Mina")["lost"] == ["Max Life 50"]
    assert named(gains, "Kale")["lost"] == ["Max Life 1/4"]


def test_whoever_sits_out_is_shown_unfed(camp):
    camp("party add Pip --fullness 10 --skill cooking=1d6")
    plan = best(camp, "--maximize force")
    preview = camp(f"preview {' '.join(plan['ingredients'])}")
    assert plan["characters"] == [preview["characters"][0], camp.status("Pip")]
    assert plan["sources"] == {"Force": len(plan["ingredients"])}
    camp("cook --best --maximize force --total 30")
    assert "Advised: sitting it out for Pip." in camp.says("status")
    camp("eat --as-advised")
    assert camp("status")["characters"] == plan["characters"]
    assert "advised to sit" in camp.refuses("eat --as-advised")


def test_eating_as_advised_gives_what_was_promised(saga):
    saga("cook Steak --total 30", "eat Kale", BEAN)
    plan = best(saga, "--maximize strike_rolls")
    saga("cook --best --maximize strike_rolls --total 30", "eat --as-advised", "encounter start")
    assert saga("status")["characters"] == plan["characters"]


def test_the_advice_stays_with_the_meal_through_a_rename(saga):
    saga(BEAN, "cook --best --maximize strike_rolls --total 30", "party set Kale --rename Chard")
    assert "Advised: Empowering for Chard." in saga.refuses("eat Chard")
    saga("eat Mina --quality health-recovery")
    assert saga("status")["meals"][0]["advised"] == {"Chard": {"quality": "empowering"}}


def test_the_game_masters_advice_on_a_hidden_meal_is_kept_from_players(saga):
    saga(f"{BEAN} --hidden 14")
    assert best(saga, "--maximize strike_rolls")["unassessed"] == ["Bean"]
    assert "Empowering" not in saga.says("cook --best --maximize strike_rolls --total 30")
    with saga.open() as campaign:
        assert campaign.run(Status()).meals[0].advice
        assert "mpowering" not in campaign.run(Status(), ANN).model_dump_json()
        eaten = campaign.run(Eat(who=["Mina"], as_advised=True), ANN)
        assert eaten.eaters[0].next_encounter.choices == ["Empowering", "Health Recovery"]
        saga("meal reveal")
        assert campaign.run(Status(), ANN).meals[0].advice == "Advised: Empowering for Kale."


# What is precious


def test_the_quest_reward_is_spared_until_it_is_named_or_released(saga):
    saga("pantry add 'Elder'")
    goal = "--weight unlocked_potential=10,wound_rolls=1"
    found = saga(f"plan {goal}")
    assert (found["plans"][0]["ingredients"], found["plans"][0]["expected"]) == (["Steak"], 9)
    # With the water, 4/5 of 9 + 20 is 23.2.
    assert "Reserved Elder's Spring Water would add 14.2 " in found["notes"][0]
    assert "add 14.2 to the best single pot's 9." in saga(f"plan {goal} --hours 2")["notes"][-1]
    assert best(saga, f"{goal} --use Elder")["expected"] == pytest.approx(23.2)
    assert best(saga, f"{goal} --use Elder")["sources"] == {"Wound": 9, "Awakening Quality": 20}
    saga("pantry release Elder")
    assert best(saga, goal)["expected"] == pytest.approx(23.2)


def test_a_rest_spends_reserved_stock_only_in_its_first_pot(saga):
    saga("pantry add Steak --count 3", "pantry reserve Steak", "party set Kale --hunger 2")
    plan = best(saga, "--maximize wound_rolls --use Steak --hours 2")
    assert (plan["after_success"], plan["after_failure"]) == (None, None)


def test_anything_can_be_reserved(camp):
    camp("pantry reserve Roast")
    assert named(camp("pantry list")["pantry"], "Roast")["reserved"]
    assert "without the reserve on Roast" in camp.refuses("cook --best")
    camp("undo", "cook --best")


def test_a_players_best_pot_spares_a_hidden_quest_reward(saga):
    saga("pantry add 'Cloud Bean' --hidden 14")
    with saga.open() as campaign:
        assert campaign.run(Cook(best=True), ANN).ingredients == ["Steak"]
        with pytest.raises(Refusal, match="the reserve on Cloud Bean"):
            campaign.run(Cook(best=True), ANN)
        assert campaign.run(PlanMeal(use=["Cloud"]), ANN).plans[0].unassessed == ["Cloud Bean"]
        saga("pantry release Cloud")
        assert campaign.run(Cook(best=True), ANN).ingredients == ["Cloud Bean"]


def test_what_a_players_plan_spares_does_not_tell_what_is_precious(saga):
    told = []
    for quality in ("awakening", "empowering"):
        saga(f"pantry add Bean --group protein --grade 3 --quality {quality} --hidden 14")
        with saga.open() as campaign:
            told.append([campaign.run(asked, ANN) for asked in (PlanMeal(), ListPantry())])
        saga("undo")
    assert [plan.ingredients for plan in told[0][0].plans] == [["Steak"]]
    assert told[0] == told[1]


def test_a_players_best_pot_spares_a_hidden_poison(camp):
    camp("pantry add Toadstool --group proteins --healthiness 3 --heartiness 1 --wellness-cost 2")
    camp("pantry hide Toadstool --difficulty 14")
    with camp.open() as campaign:
        cooked = campaign.run(CampCook(best=True), ANN)
    assert "Toadstool" not in cooked.ingredients


@pytest.mark.parametrize(
    "rare", ["--group special --bonus force=1", "--group proteins --status glowing"]
)
def test_among_equals_the_plain_ingredient_goes_in(camp, rare):
    # It differs in Healthiness, which the goal does not count, and there is more of it.
    camp(f"pantry add Rare {rare} --healthiness 1 --heartiness 2 --count 20")
    camp("pantry set Roast --uses 3")
    pots = [plan["ingredients"] for plan in camp("plan --maximize force")["plans"]]
    assert [pot.count("Roast") for pot in pots] == [min(3, len(pot)) for pot in pots]


# Who is fed


def test_the_starving_are_fed_before_a_big_eater_is_filled(camp):
    camp("party add Pip --fullness 0 --max-fullness 6 --skill cooking=1d6", "act Pip --times 6")
    plans = camp("plan --maximize force --for Wren")["plans"]
    assert [(plan["lasts"], plan["sitting_out"]) for plan in plans] == [(6, []), (4, [])]
    assert plans[0]["expected"] == pytest.approx(3 * 181 / 216)


def test_one_whom_no_meal_fits_is_named_and_the_other_hungry_are_fed(camp):
    camp(
        "party add Pip --fullness 0 --max-fullness 4",
        "party add Mote --fullness 0 --max-fullness 3",
    )
    found = camp("plan --maximize force")
    assert [(plan["lasts"], plan["sitting_out"]) for plan in found["plans"]] == [(4, ["Mote"])]
    assert "small enough for Mote" in found["notes"][-1]


def test_feed_all_leaves_nobody_out(camp):
    camp("party add Pip --fullness 6 --skill cooking=1d6")
    assert best(camp, "--maximize force --for Wren")["sitting_out"] == ["Pip"]
    assert best(camp, "--maximize force --for Wren --feed-all")["lasts"] == 4
    camp("party set Pip --fullness 9")
    assert "without --feed-all" in camp.refuses("plan --feed-all")


# Who cooks


@pytest.fixture
def rivals(saga):
    saga("party set Kale --cooking-bonus 12", "pantry add Egg --group protein --grade 1 --count 5")
    saga("recipe add Bulk --cook Mina --bonus gym-food --groups protein,protein")
    return saga


def test_a_recipe_that_fits_beats_one_more_point(rivals):
    assert rivals("preview Steak Egg")["cook"] == "Mina"
    assert rivals("preview Steak")["cook"] == "Kale"
    assert rivals("preview Steak Egg --cook Kale")["cook"] == "Kale"
    assert rivals("cook Steak Egg")["cook"] == "Mina"


def test_a_recipe_does_not_make_up_for_a_hopeless_roll(rivals):
    # At +2 only a natural 10 and 2 or more on its die reach 14.
    rivals("party set Mina --cooking-bonus 2")
    assert rivals("preview Steak Egg")["cook"] == "Kale"


# What is short


def test_a_recipe_one_portion_away_says_what_to_get(saga):
    saga("recipe add Bulk --cook Mina --bonus gym-food --groups protein,protein")
    (short,) = saga("pantry short")["shortages"]
    assert [(want["name"], want["portions"]) for want in short["missing"]] == [("Protein", 1)]
    assert short["gives"].startswith("Gym Food: ")
    saga("pantry add Steak")
    assert saga("pantry short")["shortages"] == []


def test_a_recipe_can_be_short_of_a_grade(saga):
    saga("recipe add Plain --cook Mina --bonus simplicity --groups protein")
    saga("recipe add Fancy --cook Mina --bonus gourmet --groups protein")
    assert [short["missing"][0]["name"] for short in saga("pantry short")["shortages"]] == [
        "Protein of no grade above 1",
        "Protein of grade 3 or more",
    ]


def test_a_dish_one_portion_away_says_where_to_forage(camp):
    camp("pantry add Butter")
    short = named(camp("pantry short")["shortages"], "Baked Potato")
    assert [want["name"] for want in short["missing"]] == ["Potato"]
    assert short["missing"][0]["where"].startswith("forage in ")
    assert short["gives"].startswith("Healthiness -3, Heartiness 3")

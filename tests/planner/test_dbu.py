"""Dragon Ball Universe's planner and adviser, as a game master uses them."""

import shlex
from itertools import combinations_with_replacement

import pytest

from stockpot import Actor
from stockpot.core.progress import watching
from stockpot.games.dbu.commands.plan import Advise, PlanMeal
from stockpot.games.dbu.planner import answers
from tests.planner.kitchens import dbu_kitchen
from tests.terminal import named


@pytest.fixture
def table(dbu):
    """Mina's +11 makes one ingredient sure, two 4/5 and three 2/5."""
    dbu(
        "party add Mina --race earthling --power-level 10 --cooking-ranks 2 --cooking-bonus 11",
        "party add Kale --race saiyan --power-level 10",
        "pantry add Steak --group protein --grade 2",
        "pantry add Egg --group protein --grade 1 --count 5",
        "pantry add Tea --group beverage --grade 1 --count 5",
    )
    return dbu


def best(table, options=""):
    return table(f"plan {options}")["plans"][0]


def test_a_second_protein_is_worth_its_risk(table):
    plans = table("plan --maximize wound_rolls")["plans"]
    # F 3 at bT 3 gives 5, and twice that to the Saiyan. Steak alone, at F 2, gives 3 and 6.
    assert sorted(plans[0]["ingredients"]) == ["Egg", "Steak"]
    assert [plan["expected"] for plan in plans[:2]] == [0.8 * 15, 9]


def test_plans_differ_in_their_spread(table):
    spreads = [
        (len(plan["ingredients"]), plan["ingredients"].count("Tea"))
        for plan in table("plan --top 25")["plans"]
    ]
    assert len(set(spreads)) == len(spreads) > 5


def test_only_the_named_eater_counts(table):
    assert best(table, "--maximize wound_rolls --for Mina")["expected"] == 0.8 * 5


def test_hunger_relief_counts_toward_wound(table):
    table("party set Kale --hunger 1")
    assert best(table, "--maximize wound_rolls --for Kale")["expected"] == pytest.approx(0.8 * 13)


def test_replaced_benefits_count_against_a_meal(table):
    table("meal serve protein:2", "eat")
    assert best(table, "--maximize wound_rolls")["expected"] == pytest.approx(0.8 * (15 - 9))


def test_after_a_good_meal_one_sure_portion_clears_hunger_and_the_meal_is_kept(table):
    table("meal serve protein:3 protein:3", "eat", "party set Kale --hunger 1")
    plan = best(table, "--maximize wound_rolls")
    # No pot reaches that F 4 surely, and a stack of Hunger costs Kale 1(bT).
    assert (len(plan["ingredients"]), plan["expected"]) == (1, 3)
    assert plan["keep"] == ["Mina", "Kale"]
    assert named(plan["characters"], "Kale")["modifiers"] == {"wound_rolls": 12}


def test_each_eater_keeps_or_replaces_for_themselves(table):
    table("meal serve protein:3 protein:3", "eat Mina", "meal serve protein:1", "eat Kale")
    plan = best(table, "--maximize wound_rolls")
    # Kale goes from 4 to 10, and Mina's 6 beats the new Meal's 5.
    assert (plan["keep"], plan["expected"]) == (["Mina"], pytest.approx(0.8 * 6))


def test_one_who_keeps_still_awakens(table):
    table(
        "meal serve protein:3", "eat", "pantry add Bean --group fruit --grade 1 --quality awakening"
    )
    plan = best(table, "--weight wound_rolls=1,unlocked_potential=5 --use Bean")
    assert (plan["ingredients"], plan["keep"], plan["expected"]) == (["Bean"], ["Mina", "Kale"], 10)


def test_one_who_keeps_is_still_harmed(table):
    table(
        "homebrew quality Foul --effect 'wound -1' --harmful",
        "pantry add Slime --group fruit --grade 1 --quality foul",
        "meal serve protein:3",
        "eat",
        "party set Kale --hunger 1",
    )
    assert best(table, "--maximize wound_rolls --use Slime")["expected"] == 3 - 2


def test_a_cut_to_an_unknown_max_life_is_ranked_by_the_estimate(table):
    table("pantry add Puffer --group protein --grade 1 --quality delicious-danger")
    table("party set Kale --max-life 100")
    found = table("plan --maximize max_life --use Puffer --min-chance 1")
    assert found["plans"][0]["expected"] == -((48 + 22 * 10) // 4) - 100 // 4
    assert named(found["plans"][0]["characters"], "Mina")["max_life"] is None
    assert any("estimate of Max Life for Mina." in note for note in found["notes"])
    assert "Puffer" not in best(table, "--goal endurance")["ingredients"]
    assert "estimate" not in table.says("plan --goal offence")


def test_a_tracked_refill_is_worth_what_is_missing(table):
    table(
        "pantry add Bean --group fruit --grade 1 --quality full-recovery",
        "rules set track-pools on",
    )
    table("party set Kale --max-life 242")
    refill = "--use Bean --min-chance 1 --weight"
    assert best(table, f"{refill} full_recovery=1,life_regained=1")["expected"] == 0
    table("party set Kale --life 152 --ki 148")
    assert best(table, f"{refill} life_regained=1,ki_regained=2")["expected"] == 90 + 2 * 10
    assert best(table, f"{refill} full_recovery=1")["expected"] == 100 / (242 + 158)


def test_among_equals_it_spares_a_quality_even_for_a_further_portion(dbu):
    dbu(
        "party add Mina --race earthling --power-level 10 --cooking-bonus 30",
        "pantry add Spiced --group protein --grade 3 --quality spicy",
        "pantry add Steak --group protein --grade 2",
        "pantry add Egg --group protein --grade 1",
    )
    # Spiced alone reaches the cap, and so do Steak and Egg.
    dbu("rules set f-cap 3")
    assert sorted(best(dbu, "--maximize wound_rolls")["ingredients"]) == ["Egg", "Steak"]


def test_a_rest_says_what_follows_a_success_and_a_failure(table):
    table("party set Kale --hunger 2")
    found = table("plan --maximize wound_rolls --hours 2")
    plan = found["plans"][0]
    # Steak and Egg give 15 and relieve 3. One sure portion then relieves 3 more. After a failure,
    # two Eggs give 9 and relieve 3, 4 times in 5.
    assert sorted(plan["ingredients"]) == ["Egg", "Steak"]
    assert plan["expected"] == pytest.approx(0.8 * (18 + 3) + 0.2 * 0.8 * 12)
    assert (plan["after_success"]["chance"], plan["after_success"]["keep"]) == (1, ["Mina", "Kale"])
    assert plan["after_failure"]["ingredients"] == ["Egg", "Egg"]
    assert not found["exact"] and table("plan --hours 1")["exact"]
    assert "work limit" not in table.says("plan --hours 2")


def test_a_rest_cooks_the_plain_pot_first_where_the_best_would_spend_both(dbu):
    dbu(
        "party add Mina --race earthling --power-level 5 --cooking-bonus 11 --cooking-ranks 1",
        "party set Mina --hunger 2",
        "pantry add Egg --group protein --grade 1 --count 2",
    )
    goal = "--weight wound_rolls=1,hunger_relief=0.5"
    # One Egg surely gives 1, and relief worth 2.5. Two give 2 and that relief, 4 times in 5.
    assert best(dbu, goal)["expected"] == pytest.approx(0.8 * 4.5)
    plan = best(dbu, f"{goal} --hours 2")
    assert (plan["ingredients"], plan["expected"]) == (["Egg"], 3.5 + 2.5)


def test_the_next_pot_of_a_rest_keeps_the_goal_and_the_ban(table):
    then = best(table, "--goal offence --never Ste --use Tea --hours 2")["suggestion"]["then"]
    assert (then["goal"], then["never"], then["hours"]) == ("offence", ["Steak"], 1)
    assert "use" not in then


def test_cook_best_takes_each_step_of_a_rest(table):
    table("party set Kale --hunger 2")
    first = table("cook --best --maximize wound_rolls --hours 2 --total 1")
    second = table("cook --best --maximize wound_rolls --hours 1 --total 20")
    assert (sorted(first["ingredients"]), second["ingredients"]) == (["Egg", "Steak"], ["Egg"] * 2)
    assert "only with --best" in table.refuses("cook Egg --hours 2")


@pytest.mark.parametrize(
    ("total", "said", "unsaid"), [(20, "success", "failure"), (1, "failure", "success")]
)
def test_a_cook_in_a_rest_says_only_what_follows_from_its_roll(table, total, said, unsaid):
    table("party set Kale --hunger 2")
    rest = "--maximize wound_rolls --hours 2"
    assert all(f"After a {each}," in table.says(f"plan {rest}") for each in (said, unsaid))
    notes = " ".join(table(f"cook --best {rest} --total {total}")["notes"])
    assert f"After a {said}, Mina cooks" in notes and "--hours 1" in notes
    assert unsaid not in notes


def played_out(kitchen, game, hours, *, whole_rest):
    """The expected worth of following the first plan each hour, through the commands."""
    kitchen.game = game
    if not (hours and game.shelf()):
        return 0
    plan = kitchen.run("plan", hours=hours if whole_rest else 1, top=1).plans[0]
    if plan.expected <= 0:
        return 0
    expected = 0
    for total, chance in ((99, plan.chance), (0, 1 - plan.chance)):
        kitchen.game = game
        kitchen.do("cook", ingredients=plan.ingredients, cook=plan.cook, total=total)
        for name in [eater.name for eater in game.party] if total else ():
            choice = {"keep" if name in plan.keep else "replace": True}
            kitchen.do("eat", who=[name], quality=plan.qualities.get(name), **choice)
        if chance:
            later = played_out(kitchen, kitchen.game, hours - 1, whole_rest=whole_rest)
            expected += chance * (plan.worth * bool(total) + later)
    return expected


@pytest.mark.parametrize("seed", range(8))
def test_a_rest_is_never_worse_than_the_best_pot_hour_after_hour(seed):
    kitchen = dbu_kitchen(seed, harmful=seed % 2)
    for eater in kitchen.game.party:
        kitchen.do("party set", name=eater.name, max_life=131)
    game, promised = kitchen.game, kitchen.run("plan", hours=3).plans[0].expected
    assert played_out(kitchen, game, 3, whole_rest=False) <= max(0, promised) + 1e-9
    assert played_out(kitchen, game, 3, whole_rest=True) >= promised - 1e-9


def test_the_cook_with_the_recipe_is_chosen_over_a_better_roller(table):
    table(
        "party add Chef --race android --power-level 1 --cooking-bonus 30",
        "recipe add Grill --cook Mina --bonus gym-food --groups protein,protein",
    )
    plan = best(table, "--maximize might")
    assert (plan["cook"], plan["expected"]) == ("Mina", pytest.approx(0.8 * 7))


def test_two_groups_each_stand_in_for_a_protein(dbu):
    versatile = "--grade 1 --quality versatile --versatile-as protein"
    dbu(
        "party add Mina --race earthling --power-level 10 --cooking-ranks 2 --cooking-bonus 11",
        "recipe add Bulk --cook Mina --bonus gym-food --groups protein,protein",
        f"pantry add Beans --group fruit-vegetables {versatile}",
        f"pantry add Whey --group dairy {versatile}",
    )
    plan = best(dbu, "--maximize might")
    assert (sorted(plan["ingredients"]), plan["expected"]) == (
        ["Beans", "Whey"],
        pytest.approx(0.8 * 3),
    )


def test_each_eater_gets_their_own_best_quality(table):
    table(
        "pantry add Bean --group fruit --grade 1 --quality awakening --quality empowering",
        "party set Kale --unlocked-potential 1",
    )
    table("pantry release Bean")
    plan = best(table, "--weight unlocked_potential=10,strike_rolls=1")
    assert plan["qualities"] == {"Mina": "awakening-quality", "Kale": "empowering"}


def test_simplicitys_ingredient_comes_first(table):
    table("recipe add Plain --cook Mina --bonus simplicity --groups protein,beverage")
    plan = best(table, "--maximize surge_ki --use Egg")
    assert (plan["ingredients"], plan["expected"]) == (["Tea", "Egg"], pytest.approx(0.8 * 27))


def test_among_equals_it_spends_the_commoner(table):
    table("pantry add Truffle --group protein --grade 3 --quality health-recovery")
    table("pantry add Caviar --group protein --grade 3 --count 1", "party set Kale --hunger 1")
    assert best(table, "--goal clear-hunger")["ingredients"] in (["Egg"], ["Tea"])


def test_constraints_hold(table):
    plan = best(table, "--maximize wound_rolls --never Steak --use Tea --min-chance 0.5")
    assert sorted(plan["ingredients"]) == ["Egg", "Tea"]


def test_it_names_the_constraint_in_the_way(table):
    assert "without --min-chance 0.9," in table.refuses("plan --min-chance 0.9 --use '2x Egg'")
    assert "without --cook Kale," in table.refuses("plan --cook Kale --use '3x Egg'")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--maximize wund", "Did you mean Wound"),
        ("--goal offence --maximize soak", "not both"),
        ("--weight soak", "STAT=N"),
        ("--use Egg --never Egg", "both --use and --never"),
        ("--use '9x Egg'", "the pantry has 5"),
    ],
)
def test_bad_options_are_refused(table, options, cause):
    assert cause in table.refuses(f"plan {options}")


def test_a_plans_command_cooks_it(table):
    plan = best(table)
    cooked = table(shlex.join([*shlex.split(plan["command"])[1:], "--total", "99"]))
    assert (cooked["ingredients"], cooked["target"]) == (plan["ingredients"], plan["target"])


def test_cook_best_then_again(table):
    table("cook --best --maximize surge_ki --min-chance 1 --total 10", "cook --again --total 10")
    assert table.uses() == {"Steak": 1, "Egg": 5, "Tea": 3}
    assert "only with --best" in table.refuses("cook Egg --maximize soak")
    assert "No meal adds anything" in table.refuses("cook --best --maximize speed")


def test_a_player_plans_without_what_is_hidden(table):
    table("pantry add Pufferfish --hidden 20", "pantry release Pufferfish")
    with table.open() as campaign:
        question = PlanMeal(maximize="strike_rolls")
        assert campaign.run(question).plans[0].expected == 12
        assert campaign.run(question, Actor("Player")).plans[0].expected == 0


def test_past_the_work_limit_it_says_so_and_still_answers(table, monkeypatch):
    monkeypatch.setattr(answers, "WORK_LIMIT", 4)
    found = table("plan")
    assert found["plans"] and not found["exact"]
    assert "work limit" in table.says("plan")


@pytest.mark.parametrize(
    ("asked", "doing"),
    [
        (PlanMeal(), "Searching for the best meal"),
        (PlanMeal(hours=3), "Planning the rest"),
        (Advise(who="Mina"), "Searching for the best recipe"),
    ],
)
def test_a_search_says_how_far_it_has_come(table, asked, doing):
    heard = []
    with table.open() as campaign, watching(lambda *said: heard.append(said)):
        campaign.run(asked)
    shares = [share for what, share in heard if what == doing]
    assert shares == sorted(shares) and shares[-1] > 0


def test_the_adviser_suggests_gym_food_for_wound(table):
    advice = table("recipe advise Mina --maximize wound_rolls")
    gym = named(advice["recipes"], "Gym Food")
    assert advice["recipes"][0] == gym
    assert gym["improvement"] == pytest.approx(0.8 * 30 - 0.8 * 15)
    table(gym["command"].removeprefix("stockpot "))
    assert best(table, "--maximize wound_rolls")["expected"] == 0.8 * 30


def test_the_adviser_looks_to_the_next_rank(table):
    assert "At 1 rank" in table.says("recipe advise Kale")


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5])
def test_no_recipe_beats_the_advisers(seed):
    kitchen = dbu_kitchen(seed)
    kitchen.attempt(
        "party add", name="Zed", race="saiyan", power_level=9, cooking_ranks=2, cooking_bonus=15
    )
    game, found = kitchen.game, []
    groups = {g for s in game.shelf() for g in (s.ingredient.group, s.ingredient.versatile_as) if g}
    lists = [
        each for size in (1, 2) for each in combinations_with_replacement(sorted(groups), size)
    ]
    for bonus in game.rules.bonuses:
        for race in {c.race for c in game.party} if bonus == "local-recipe" else [None]:
            for listed in lists:
                kitchen.game = game
                kitchen.attempt(
                    "recipe add", name="New", cook="Zed", bonus=bonus, groups=listed, race=race
                )
                if kitchen.game is not game:
                    found.append(kitchen.run("plan", cook="Zed", top=1).plans[0].expected)
    kitchen.game = game
    advice = kitchen.run("recipe advise", who="Zed")
    assert advice.recipes[0].plan.expected == pytest.approx(max(found))

"""The planner against trying every pot, on generated systems."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from random import Random
from threading import Event

import pytest

from stockpot import Campaign
from stockpot.core.planning import Ranking
from stockpot.core.progress import watching
from stockpot.games.custom.commands.plan import PlanMeal
from stockpot.games.custom.planner import answers, makeable, queueing
from stockpot.games.custom.planner.enumeration import Enumeration
from stockpot.games.custom.planner.pantry import Pantry
from stockpot.games.custom.planner.problem import Problem
from stockpot.games.custom.planner.search import Limits, Search
from stockpot.games.custom.planner.sheet_fields import SheetFields
from stockpot.games.custom.rules.rows import LastingEffect
from tests.custom import exhaustive, generated


def question(table, **options):
    with Campaign.open(table.path) as campaign:
        game = campaign.view()
    return game, PlanMeal.parse(options).request(game, game.everyone(), 50)


def different_pots(table):
    problem = Problem(*question(table), {})
    return len(Enumeration(Pantry(problem, SheetFields(problem), by_cost=True), 10_000).pots())


def dealt(ours, seed):
    """A generated system in mid-campaign, a question to it, and whether it reads the margin."""
    random = Random(seed)
    text, closely = generated.system(random)
    table = ours(text)
    table("party add Ash --set skill=2", f"party add Birch --set belly={random.randrange(3)}")
    table(f"pantry add '2x Fig' Leek {random.choice(['Plum Salt', 'Salt Salt', 'Fig Plum'])}")
    options = random.choice([{}, {}, {"use": ["Leek"]}, {"min_chance": 0.5}])
    game, request = question(table, **options)
    if random.random() < 0.4:
        held = LastingEffect(kind="modifier", key="might", source="Lunch", of_meal=True, amount=2)
        game.put(request.eaters[0].but(effects=[held]))
        request = PlanMeal.parse(options).request(game, game.everyone(), 50)
    cooks = request.cooks[random.choice([slice(1), slice(1, 2), slice(2)])]
    return game, request._replace(cooks=cooks), closely


@pytest.mark.parametrize("seed", range(16))
def test_the_planner_finds_what_trying_every_pot_finds(ours, seed):
    game, request, closely = dealt(ours, seed)
    (done := Search(Problem(game, request, {}), Ranking(50), Limits())).run()
    found, truth = done.ranking.meals(), exhaustive.best(game, request, 4, closely)
    assert done.exact
    assert sorted((round(f.worth, 6), -len(f.dish.ingredients)) for f in found) == sorted(
        truth.values()
    )
    for worth, dish, _ in found:
        weights = request.goal.weights
        assert worth == pytest.approx(exhaustive.expected(game, weights, dish, closely))


WITH_RECIPES = (n for n in count() if "[recipes]" in generated.system(Random(n))[0])


@pytest.mark.parametrize("seed", list(islice(WITH_RECIPES, 8)))
def test_what_can_be_made_now_is_what_trying_every_pot_makes(ours, seed):
    game, *_ = dealt(ours, seed)
    request, smallest = PlanMeal.parse({}).request(game, game.everyone(), 1), {}
    for dish in exhaustive.every_dish(game, request, 4):
        smallest = dict.fromkeys(dish.recipes, len(dish.ingredients)) | smallest
    smallest.pop("slop", None)
    found = makeable.makeable(game, game.everyone())
    assert {o.key: len(o.portions) for o in found if o.portions is not None} == smallest


def test_only_the_total_matters_where_each_portion_heals(ours):
    herbs = "\n".join(
        f'"Herb {n}" = {{ effects = [{{ meter = "life", amount = {n} }}] }}' for n in range(1, 21)
    )
    table = ours(f"""
        [meters]
        life = {{ most = 50, better = "higher" }}
        [cooking]
        most_portions = 5
        [ingredients]
        {herbs}
    """)
    table("party add Ash", "pantry add " + " ".join(f"'Herb {n}'" for n in range(1, 21)))
    found = table("plan")
    assert found["exact"]
    assert [(plan["expected"], len(plan["ingredients"])) for plan in found["plans"]] == [
        (50, 3),  (20 + 19, 2), (20, 1),
    ]  # fmt: skip


def test_spare_hearts_and_eyes_make_no_new_pots(monsters):
    # Up to four of five parts, and a heart is plain or rare: 30 pots, and 15 more with a heart.
    assert different_pots(monsters) == 45


@pytest.mark.parametrize("limits", [Limits(pots=10), Limits(work=10_000)])
def test_past_a_limit_the_best_is_improved_on_and_not_called_exact(monsters, monkeypatch, limits):
    whole = monsters("plan")
    monkeypatch.setattr(answers, "LIMITS", limits)
    cut = monsters("plan")
    assert (whole["exact"], cut["exact"]) == (True, False)
    assert cut["plans"][0]["expected"] == whole["plans"][0]["expected"]


def test_long_formulas_count_against_the_limit(ours, monkeypatch):
    herbs = "\n".join(f'"Herb {n}" = {{ power = {2**n} }}' for n in range(10))
    heavy = " + ".join(f"sum(power) // {n}" for n in range(1, 30))
    table = ours(f"""
        [attributes]
        ingredient = {{ power = 0 }}
        [stats]
        might = {{}}
        [cooking]
        most_portions = 10
        effects = [{{ modifier = "might", amount = "min(500, {heavy})" }}]
        [ingredients]
        {herbs}
    """)
    table("party add Ash", "pantry add " + " ".join(f"'Herb {n}'" for n in range(10)))
    monkeypatch.setattr(answers, "LIMITS", Limits(work=100_000, extra=100_000))
    found = table("plan --maximize might")
    assert (found["exact"], found["plans"][0]["expected"]) == (False, 500)


def test_a_slow_search_lets_the_next_go_ahead(monkeypatch):
    monkeypatch.setattr(queueing, "TURN", 0.01)
    queue, began, overtaken = queueing.SearchQueue(), Event(), Event()

    def slow():
        began.set()
        assert overtaken.wait(30)

    with ThreadPoolExecutor() as threads:
        first = threads.submit(queue.run, slow)
        assert began.wait(30)
        queue.run(overtaken.set)
        first.result()


def test_a_search_says_how_far_it_has_come(monsters):
    heard = {}
    with Campaign.open(monsters.path) as campaign, watching(heard.__setitem__):
        campaign.run(PlanMeal())
    assert list(heard) == ["Listing the pots", "Weighing the pots"]
    assert 0 < heard["Listing the pots"] < 1


def test_a_plans_command_cooks_it(monsters):
    eater = monsters("status")["characters"][0]["name"]
    plan = monsters(f"plan --for {eater}")["plans"][0]
    assert f"--for {eater}" in plan["command"]
    cooked = monsters(f"{plan['command'].removeprefix('stockpot ')} --total 30")
    assert (cooked["ingredients"], cooked["cook"]) == (plan["ingredients"], plan["cook"])


RISKY = """
    [stats]
    might = {}
    [checks.easy]
    dice = "1d10"
    target = 2
    [checks.hard]
    dice = "1d10"
    target = 10
    [cooking]
    recipes = "chosen"
    most_portions = 0
    least_portions = 0
    [ingredients]
    Flour = {}
    [recipes]
    bread = { check = "easy", cost = { Flour = 1 }, effects = [{ modifier = "might", amount = 1 }] }
    cake = { check = "hard", cost = { Flour = 1 }, effects = [{ modifier = "might", amount = 5 }] }
"""


def test_each_recipe_is_weighed_by_its_own_check(ours):
    table = ours(RISKY)
    table("party add Ash --learn bread --learn cake", "pantry add Flour")
    assert [plan["expected"] for plan in table("plan --maximize might")["plans"]] == [0.9, 0.5]


def test_reserved_stock_pays_no_recipes_cost(ours):
    table = ours(RISKY)
    table("party add Ash --learn bread", "pantry add Flour", "pantry reserve Flour")
    assert "without the reserve on Flour" in table.refuses("plan")

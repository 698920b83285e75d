"""The planner against trying every pot, on generated systems."""

from dataclasses import replace
from math import inf
from random import Random

import pytest

from stockpot import Campaign
from stockpot.core.planning import Budget
from stockpot.games.custom.commands.plan import PlanMeal
from stockpot.games.custom.planner import pots, search
from stockpot.games.custom.planner.worth import Judge
from stockpot.games.custom.rules.rows import Lasting
from tests.custom import exhaustive

OF_THE_POT = [
    "count(pot)", "count(kinds)", "sum(heat)", "highest(heat)", "lowest(heat)", "average(heat)",
    "different(taste)", 'count(taste = "sour")', "sum(heat, once)", "biggest_group(taste)",
    'if(commonest(taste) = "sweet", 3, 0)', 'if(only(taste) = "sour", 2, 1)', "highest(copies)",
    "count(heat > cook.skill)", "count(heat = highest(heat))", "band(sum(heat))", 'count("Fig")',
    "3 - abs(sum(heat) - 3)", "4 - count(pot) ^ 2", "2",
]  # fmt: skip
CHOICES = {
    "": "1",
    '[choices.way]\noptions = [1, 2]\nallowed = "way <= count(pot)"': "way",
    '[choices.way]\nby = "eater"\noptions = [1, 2]': "way",
    '[choices.way]\nby = "eater"\noptions = [2, 1]': "eaters_sum(way)",
    '[choices.way]\nby = "eater"\nat = "eating"\noptions = [-1, 2]': "way",
}


def system(random):
    """One in which more may well be worse, and whether its effects read the margin."""
    pick, (choice, way) = random.choice, random.choice(list(CHOICES.items()))
    tangled, closely, shares = random.random() < 0.25, random.random() < 0.2, "[1, 2]" in choice
    filling = pick([[], [], ["heat", "2"], ["heat", "-1"]])

    def pot():
        return pick(OF_THE_POT)

    def effect(*own):
        amount = pick([pot(), way, "skill - 1", "-1", *own, *own, *["margin"] * closely * 3])
        kinds = ['modifier = "might"', 'modifier = "wits"', 'status = "queasy"']
        kinds += ['meter = "belly"', 'modifier = "might", stacking = "replace"'] * tangled
        on = pick(["", "", ', on = "any"', ', on = "Great"', ', on = "Burnt"'])
        if own and filling and random.random() < 0.5:
            kinds, amount = ['meter = "belly"'], pick(filling)
        return f"{pick(kinds)}, amount = '{amount}'{on}"

    def effects(*own):
        return f"[{', '.join(f'{{ {effect(*own)} }}' for _ in range(random.randrange(3)))}]"

    cooking = [
        'check = "cooking"',
        f"most_portions = '{pick(['3', '4', '2 + skill', *['eaters_sum(way)'] * shares])}'",
        f"least_portions = {pick([0, 1, 1, 2])}",
        'kind = "taste"\nstrongest = "heat"',
        'own_effects = "each portion"',
        "most_kinds = 2",
        f"counts_when = '{pick(['belly = 0', 'skill < count(pot)'])}'",
        "servings = 1",
        f"stacking = '{pick(['ask', 'replace', 'keep'])}'",
        f"requires = [{{ that = '{pot()} <= 2 and count(heat > 1) < 2', otherwise = 'No.' }}]",
        f"cost = {{ Salt = '{'eaters_sum(way) - 1' if shares and 'eater' in choice else pot()}' }}",
    ]
    cooking = cooking[:3] + [line for line in cooking[3:] if random.random() < 0.3]
    shared = [effect(), effect("heat", "copies") + f", each = '{pick(['yes', 'heat > 1'])}'"]
    shared += [effect() + ', who = "cook"', 'meter = "belly", amount = \'' + way + "'"]
    shared += ['save = "gut", on = "any", failed = [{ status = "queasy" }]']
    recipes = ""
    if random.random() < 0.5:
        cooking += [f"recipes = '{pick(['first', 'chosen', 'all'])}'", 'fallback = "slop"']
        needs = pick(['["Fig"]', '[{ where = "heat > 0", most = 2 }, { different = true }]'])
        recipes = f"""
            [recipes]
            slop = {{}}
            pie = {{ when = '{pot()} >= 2', priority = {pick([0, 2])}, effects = {effects()} }}
            stew = {{ needs = {needs}, extras = {pick(["true", "false"])}, effects = {effects()} }}
            tart = {{ when = '{pot()} < 3', effects = {effects()} }}"""
    ingredients = "\n".join(
        f"{name} = {{ heat = {pick([0, 1, 2, 2, 0.5])}, taste = '{pick(['sweet', 'sour'])}', "
        f"effects = {pick(['[]', effects('heat')])} }}"
        for name in ("Fig", "Leek", "Plum", "Salt")
    )
    lines = "\n".join(cooking)
    text = f"""
        [attributes]
        character = {{ skill = 0 }}
        ingredient = {{ heat = 0, taste = ["sweet", "sour"] }}
        [stats]
        might = "Might"
        wits = {{ weight = 0.5 }}
        [statuses]
        queasy = {{ weight = -2 }}
        [meters]
        belly = {{ most = 3, better = "higher" }}
        [tables.band]
        columns = ["heat", "gives"]
        rows = [["1 or less", 1], ["1-3", 4], ["3+", -2]]
        [checks.gut]
        dice = "1d2"
        bonus = "{pick(["skill", "modifiers.might"])}"
        target = 3
        [checks.cooking]
        dice = "1d4"
        bonus = "skill"
        target = '1 + {pot()}'
        outcomes = [{{ name = "Great", margin = 2 }}, {{ name = "Good", margin = 0 }},
          {{ name = "Burnt", meal = {pick(["true", "false"])} }}]
        {choice}
        [cooking]
        {lines}
        effects = [{", ".join(f"{{ {each} }}" for each in shared if random.random() < 0.6)}]
        {recipes}
        [ingredients]
        {ingredients}
    """
    return text, closely


def question(table, **options):
    with Campaign.open(table.path) as campaign:
        game = campaign.view()
    return game, PlanMeal.parse(options).request(game, game.everyone(), 50)


@pytest.mark.parametrize("seed", range(10))
def test_the_planner_finds_what_trying_every_pot_finds(ours, seed):
    random = Random(seed)
    text, closely = system(random)
    table = ours(text)
    table("party add Ash --set skill=2", "party add Birch")
    table(f"pantry add '2x Fig' Leek {random.choice(['Plum Salt', 'Salt Salt', 'Fig Plum'])}")
    options = random.choice([{}, {}, {"use": ["Leek"]}, {"min_chance": 0.5}])
    cooks = random.choice([slice(1), slice(1, 2), slice(2)])
    game, request = question(table, **options)
    if random.random() < 0.4:
        held = Lasting(kind="modifier", key="might", source="Lunch", of_meal=True, amount=2)
        game = game.fork()
        game.put(request.eaters[0].but(effects=[held]))
        request = PlanMeal.parse(options).request(game, game.everyone(), 50)

    request = replace(request, cooks=request.cooks[cooks])
    (found, exact), truth = (
        search.best_dishes(game, request, {}),
        exhaustive.best(game, request, closely),
    )
    judge = Judge(game, request.goal.weights, Budget(inf))
    assert exact
    assert sorted((round(worth, 6), -len(dish.ingredients)) for worth, dish in found) == sorted(
        (round(float(worth), 6), size) for worth, size in truth.values()
    )
    for worth, dish in found:
        assert worth == pytest.approx(exhaustive.expected(judge, dish, closely))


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
    assert len(search.Search(*question(monsters), {}, by_cost=True).pots) == 45


@pytest.mark.parametrize(("module", "limit"), [(pots, "POTS"), (search, "WORK")])
def test_past_a_limit_the_best_so_far_is_not_called_exact(monsters, monkeypatch, module, limit):
    whole = monsters("plan")
    monkeypatch.setattr(module, limit, {"POTS": 10, "WORK": 40}[limit])
    cut = monsters("plan")
    assert (whole["exact"], cut["exact"]) == (True, False)
    assert 0 < cut["plans"][0]["expected"] < whole["plans"][0]["expected"]

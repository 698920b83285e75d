"""The planner against trying every pot through the resolver, with goals added up afresh here."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from stockpot import Refusal
from stockpot.core import pot as pots
from stockpot.core.dice import Pool, pool
from stockpot.games.dbu.rules import check, eating, meal
from stockpot.games.dbu.rules.lines import lines
from stockpot.games.dbu.rules.rows import Benefits
from stockpot.games.dbu.rules.stats import LABELS, OTHER_GOALS
from stockpot.games.dbu.rules.totals import counters, standing
from stockpot.games.five_star.rules import bonuses, metabolism
from stockpot.games.five_star.rules import eating as five_star_eating
from stockpot.games.five_star.rules import meal as five_star_meal
from tests.planner.kitchens import dbu_kitchen, five_star_kitchen

ALSO = {
    "combat_rolls": ["strike_rolls", "dodge_rolls", "wound_rolls"],
    "saving_throws": ["impulsive_save", "corporeal_save", "cognitive_save", "morale_save"],
    "damage_reduction": ["fire_damage_reduction"],
    "surgency": ["surge_life", "surge_ki"],
}


UNEATEN = {"ingredients": True, "courses": {"__all__": {"working"}}}
"""The parts of a Meal that are only its story."""


def goal_of(game, question):
    preset = None
    if "maximize" in question:
        weights = {question["maximize"]: -1 if question["maximize"] == "ki_cost" else 1}
    elif "goal" in question or "weights" not in question:
        preset = game.rules.presets[question.get("goal", "all-round")]
        weights = dict(preset.weights)
    else:
        weights = {}
    own = (text.split("=") for text in question.get("weights", ()))
    return Counter(weights | {stat: float(weight) for stat, weight in own}), preset


def candidates(kitchen, question):
    game = kitchen.game
    cooks = [c for c in game.party if c.name == question.get("cook", c.name)]
    for names in kitchen.pots(question.get("never", ())):
        if set(question.get("use", ())) <= set(names):
            yield from product(cooks, [pots.fill(game, names)])


def counted(game, question):
    return [c for c in game.party if c.name in question.get("eaters", [c.name])]


def qualifies(chance, question):
    return chance and chance >= Fraction(str(question.get("min_chance", 0)))


@pytest.mark.parametrize(
    ("build", "question", "often"),
    [
        (dbu_kitchen, {}, ["party set", "recipe add", "encounter fought", "meal serve", "eat"]),
        (
            lambda seed: five_star_kitchen(seed)[0],
            {"allow_stuffed": True, "lasting": 1},
            ["correct"],
        ),
    ],
    ids=["dbu", "five-star"],
)
def test_the_random_kitchens_have_something_to_plan(build, question, often):
    """An empty one has no best meal, and the planner would only have to say so."""
    kitchens = [build(seed) for seed in range(40)]
    accepted = Counter(path for kitchen in kitchens for path in kitchen.accepted)
    assert [path for path in often if accepted[path] < 3] == []
    assert all(len(k.game.party) and len(k.game.shelf()) >= 3 for k in kitchens)
    assert sum(k.run("plan", **question).plans[0].expected > 0 for k in kitchens) >= 30


def by_rank(entry):
    expected, cost = entry
    return -round(expected, 7), cost


def dbu_cost(game, plan):
    special = sum(bool(game.stock_named(name).ingredient.qualities) for name in plan.ingredients)
    return special, len(plan.ingredients)


def assert_same(kitchen, question, best_by_shape, cost=lambda _, plan: len(plan.ingredients)):
    best = sorted(best_by_shape.values(), key=by_rank)
    if not best:
        with pytest.raises(Refusal, match="No meal qualifies"):
            kitchen.run("plan", **question)
        return
    useful = [each for each in best if each[0] > 1e-7][:5] or best[:1]
    found = kitchen.run("plan", **question)
    assert found.exact
    assert [plan.expected for plan in found.plans] == pytest.approx([e for e, _ in useful])
    assert [cost(kitchen.game, plan) for plan in found.plans] == [least for _, least in useful]
    for plan in found.plans:
        preview = kitchen.run("preview", ingredients=plan.ingredients, cook=plan.cook)
        assert preview.chance == plan.chance


def dbu_score(rules, character, benefits, weights):
    score = 0.0
    for line in lines(rules, character, benefits):
        point = sum(weights[stat] for stat in [line.stat, *ALSO.get(line.stat, ())])
        score += 0 if line.blocked else point * Pool(tuple(line.dice), line.amount).mean
    for counter in counters(rules, character, benefits):
        score += weights["counter_dice"] * counter.of * pool(counter.dice or "0").mean
    return score


def dbu_gain(rules, eater, contents, weights):
    """The best of every pick, replacing the waiting Meal or keeping it."""
    eater = eater.but(max_life=eater.max_life or 48 + 22 * eater.power_level)
    picks = [contents.but(qualities=[q]) for q in contents.qualities] or [contents]
    outcomes = [eating.eat(rules, eater, Benefits(meal="", contents=pick)) for pick in picks]
    if eater.waiting:
        kept = (eating.keep(rules, eater, contents, pick) for pick in picks)
        outcomes += [(fed, said) for fed, said in kept if not fed.waiting.choices]
    refill = weights["full_recovery"]
    if rules.house_rules.track_pools:
        now = standing(rules, eater)
        life, ki = now.max_life - now.life, now.max_ki - now.ki
        refill *= (life + ki) / (now.max_life + now.max_ki)
        refill += weights["life_regained"] * life + weights["ki_regained"] * ki
    return max(
        dbu_score(rules, fed, fed.waiting, weights)
        + weights["hunger_relief"] * (eater.hunger - fed.hunger)
        + weights["unlocked_potential"] * (fed.unlocked_potential - eater.unlocked_potential)
        + refill * any("regains all" in note for note in said)
        for fed, said in outcomes
    ) - dbu_score(rules, eater, eater.waiting, weights)


def dbu_best(kitchen, question):
    game, best, gains = kitchen.game, {}, {}
    rules, (weights, _) = game.rules, goal_of(game, question)
    for cook, pot in candidates(kitchen, question):
        chance = game.cooking_odds(cook).at_least(check.target(rules, len(pot)))
        if not qualifies(chance, question):
            continue
        shape = frozenset(Counter(portion.ingredient.group for portion in pot).items())
        chooses = any("simplicity" in recipe.bonus for recipe in game.recipes(cook))
        for first in range(len(pot) if chooses else 1):
            _, contents = meal.resolve(rules, game.recipes(cook), pot[first:] + pot[:first])
            if (key := contents.model_dump_json(exclude=UNEATEN)) not in gains:
                eaters = counted(game, question)
                gains[key] = sum(dbu_gain(rules, eater, contents, weights) for eater in eaters)
            special = sum(bool(portion.ingredient.qualities) for portion in pot)
            entry = (chance * gains[key], (special, len(pot)))
            best[shape] = min(entry, best.get(shape, entry), key=by_rank)
    return best


@pytest.mark.parametrize("seed", range(60))
def test_dbu_plans_are_the_best_of_every_spread(seed):
    kitchen = dbu_kitchen(seed)
    question = kitchen.question([*LABELS, *OTHER_GOALS])
    assert_same(kitchen, question, dbu_best(kitchen, question), dbu_cost)


@pytest.mark.parametrize("seed", range(40))
def test_dbu_plans_count_harmful_qualities_in_the_pot_and_already_eaten(seed):
    kitchen = dbu_kitchen(seed, harmful=True)
    question = kitchen.question([*LABELS, *OTHER_GOALS])
    assert_same(kitchen, question, dbu_best(kitchen, question), dbu_cost)


def five_star_score(rules, character, weights, timed):
    edge = rules.numbers.bonus_per_advantage
    score = weights["fullness"] * min(character.fullness, character.max_fullness)
    score += weights["healthy_run"] * character.run
    for line in bonuses.lines(rules, character):
        point = weights[line.stat] + weights["athletics"] * (line.stat in ("force", "dexterity"))
        score += point * (line.amount + edge * line.advantages) * ((timed and line.left) or 1)
    for slug, (status, left) in bonuses.statuses(rules, character).items():
        score += (weights[slug] + weights["harmful"] * status.harmful) * ((timed and left) or 1)
    return score


def five_star_best(kitchen, question):
    """Of the meals that feed the hungry, or as many of the roomiest of them as can be fed."""
    party = list(kitchen.game.party)
    hungry = sorted((c for c in party if not c.fullness), key=lambda c: c.max_fullness)
    tries = [party] if question["feed_all"] else [hungry[n:] for n in range(len(hungry) + 1)]
    return next(filter(None, (five_star_feeding(kitchen, question, fed) for fed in tries)), {})


def is_rare(ingredient):
    return bool(ingredient.group == "special" or ingredient.statuses or ingredient.harmful)


def five_star_feeding(kitchen, question, fed):
    game, best = kitchen.game, {}
    rules, (weights, preset) = game.rules, goal_of(game, question)
    timed, healthy = preset and preset.timed, question["healthy"] or (preset and preset.healthy)
    cooked = {c.id: metabolism.act(rules, c) for c in game.party}
    for cook, pot in candidates(kitchen, question):
        contents = five_star_meal.summarise(rules, pot)
        chance = game.cooking_odds(cook).at_least(5 + len(pot))
        seated = [cooked[c.id] if c is cook else c for c in counted(game, question)]
        room = [c for c in seated if c.fullness + contents.heartiness <= c.max_fullness]
        diners = seated if question["allow_stuffed"] else room
        waiting = (cooked[c.id] if c is cook else c for c in fed)
        too_big = any(c.fullness + contents.heartiness > c.max_fullness for c in waiting)
        if (
            (too_big and not question["allow_stuffed"])
            or not qualifies(chance, question)
            or not diners
            or contents.heartiness < question["lasting"]
            or (healthy and contents.healthiness <= 0)
        ):
            continue
        gain = sum(
            five_star_score(rules, five_star_eating.eat(rules, c, "", contents), weights, timed)
            - five_star_score(rules, c, weights, timed)
            + weights["healthiness"] * contents.healthiness * (contents.heartiness if timed else 1)
            for c in diners
        )
        entry = (round(chance * gain, 9), -sum(is_rare(portion.ingredient) for portion in pot))
        best[len(pot)] = max(entry, best.get(len(pot), entry))
    return {size: (worth, -rare, size) for size, (worth, rare) in best.items()}


@pytest.mark.parametrize("seed", range(100))
def test_five_star_plans_are_the_best_of_every_size(seed):
    kitchen, skills = five_star_kitchen(seed)
    others = [
        "dexterity",
        "athletics",
        "fullness",
        "healthiness",
        "healthy_run",
        "harmful",
        "healthy",
    ]
    question = kitchen.question(list(dict.fromkeys(skills + others))) | {
        "healthy": kitchen.maybe(0.3),
        "lasting": kitchen.one([1, 3, 3, 5]),
        "allow_stuffed": kitchen.maybe(0.3),
        "feed_all": kitchen.maybe(0.2),
    }
    best = sorted(five_star_best(kitchen, question).values(), key=lambda e: (-e[0], *e[1:]))
    if not best:
        with pytest.raises(Refusal, match="No meal qualifies"):
            kitchen.run("plan", **question)
        return
    useful = [each for each in best if each[0] > 1e-7][:5] or best[:1]
    found = kitchen.run("plan", **question)
    pots_found = [pots.fill(kitchen.game, plan.ingredients) for plan in found.plans]
    assert found.exact
    assert [plan.expected for plan in found.plans] == pytest.approx([e[0] for e in useful])
    assert [(sum(is_rare(p.ingredient) for p in pot), len(pot)) for pot in pots_found] == [
        each[1:] for each in useful
    ]

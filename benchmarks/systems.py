"""The planner of systems that are data, warm and in process, for the top five, with six eaters.

Parties and pantries are drawn from the seeds given (default: three that were not used in tuning),
and every eater may cook. Times are CPU time for the whole `plan` command, as the median and the
worst over the seeds. A starter catalogue is one to three of each ingredient, and 200 of each that
recipes cost. The larger pantries, and the last systems, are random.

The last column is the time to run each distinguishable pot through the resolver once for each cook,
over the planner's. It is estimated from 10 random pots, and leaves out all but one way of choosing.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from benchmarks.measure import peak_megabytes
from benchmarks.seeded import command
from stockpot import Campaign
from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.games.custom.planner.answers import LIMITS
from stockpot.games.custom.planner.enumeration import Enumeration
from stockpot.games.custom.planner.pantry import Pantry
from stockpot.games.custom.planner.problem import Problem
from stockpot.games.custom.planner.sheet_fields import SheetFields
from stockpot.games.custom.rules import meal
from tests.custom import exhaustive

Stocker = Callable[[Any, Random], Iterator[dict[str, Any]]]
System = str | Callable[[Random], str]
"""A built-in, a file of the guide's, or what writes one."""
GUIDE = Path(__file__).parent.parent / "docs" / "systems"
RANGES = {
    "cooking": (0, 12), "constitution": (-1, 4), "power_level": (1, 20), "cooking_ranks": (2, 5),
    "personality": (4, 12), "surgency": (4, 12), "hunger": (0, 3), "kitchen_dice": (1, 4),
}  # fmt: skip


def starter(rules: Any, random: Random) -> Iterator[dict[str, Any]]:
    for each in rules.ingredients.values():
        yield {
            "name": each.name,
            "count": 200 if "Ingredient" in each.name else random.randint(1, 3),
        }


def harvested(rules: Any, random: Random) -> Iterator[dict[str, Any]]:
    for n in range(300):
        part = random.choice(rules.attributes.ingredient["part"].one_of[1:])
        yield {"name": f"Item {n}", "values": [f"part={part}", f"rarity={random.randint(0, 3)}"]}


def tiered(size: int) -> Stocker:
    def pantry(rules: Any, random: Random) -> Iterator[dict[str, Any]]:
        for n in range(30):
            values = [f"role={('base', 'spice')[n % 2]}", f"tier={random.randint(1, 3)}"]
            yield {"name": f"Staple {n}", "values": values}
        for n in range(size):
            effect = (
                f"{random.choice(list(rules.stats))}=size - {n + random.random():.2f} / 9 + {n}"
            )
            yield {"name": f"Item {n}", "effects": [effect]}

    return pantry


def tagged(rules: Any, random: Random) -> Iterator[dict[str, Any]]:
    for n in range(100):
        values = [f"{tag}={random.randint(0, 8) / 4}" for tag in rules.attributes.ingredient]
        yield {"name": f"Item {n}", "count": random.randint(1, 4), "values": values}


STATS = ["might", "wits", "grit", "grace", "luck", "speed"]
_HEAD = f"""
    [system]
    format = 1
    name = "Generated"
    [attributes]
    character = {{ cooking = 0 }}
    ingredient = {{ {", ".join(f"{stat} = 0" for stat in STATS)} }}
    [stats]
    {"".join(f"{stat} = {{}}{chr(10)}" for stat in STATS)}
    [checks.cooking]
    dice = "1d20"
    bonus = "cooking"
    target = "5 + 2 * count(pot)"
    [cooking]
    check = "cooking"
    most_portions = 4
"""


def _modifier(random: Random, amount: object, more: str = "") -> str:
    return f'{{ modifier = "{random.choice(STATS)}", amount = "{amount}"{more} }}'


def _items(random: Random, count: int, effect: Callable[[], str] = str) -> str:
    def entry() -> str:
        values = (f"{stat} = {random.randint(1, 3)}" for stat in random.sample(STATS[:4], 2))
        return f"{{ {', '.join(values)}, effects = [{effect()}] }}"

    return "\n[ingredients]\n" + "".join(f'"Item {n}" = {entry()}\n' for n in range(count))


def _recipes(random: Random, rule: Callable[[], str]) -> str:
    each = (
        f"dish-{n} = {{ {rule()} effects = [{_modifier(random, random.randint(1, 30))}] }}\n"
        for n in range(300)
    )
    return f'fallback = "slop"\n[recipes]\nslop = {{}}\n{"".join(each)}'


def replacing(random: Random) -> str:
    def effect() -> str:
        rule = random.choice(["replace", "keep", "highest"])
        return _modifier(random, random.randint(1, 9), f', stacking = "{rule}"')

    return _HEAD + _items(random, 58, effect)


def reading_others(random: Random) -> str:
    def effect() -> str:
        amount = f"{random.randint(1, 5)} + modifiers.{random.choice(STATS)} // 2"
        return _modifier(random, amount)

    return _HEAD + _items(random, 58, effect)


def named(random: Random) -> str:
    def rule() -> str:
        return f"needs = {[f'Item {n}' for n in random.sample(range(120), random.randint(2, 4))]},"

    return _HEAD + _recipes(random, rule) + _items(random, 120)


def conditional(random: Random) -> str:
    def rule() -> str:
        more, less, other = random.sample(STATS[:4], 3)
        when = f"sum({more}) >= {random.randint(4, 11)} and sum({less}) = {random.randint(0, 6)}"
        when += f" and sum({other}) < {random.randint(1, 6)}"
        return f'when = "{when}", priority = {random.randint(0, 9)},'

    return _HEAD + _recipes(random, rule) + _items(random, 120)


def looked_up(random: Random) -> str:
    rows = [[a, b, f"Dish {random.randrange(300)}"] for a in range(25) for b in range(25)]
    formula = 'recipe = "menu(sum(might + wits), sum(grit + grace))"\n'
    table = f'[tables.menu]\ncolumns = ["a", "b", "dish"]\nkeys = 2\nrows = {rows}'
    return _HEAD + formula + _recipes(random, str) + table + _items(random, 120)


def one_of_each(rules: Any, random: Random) -> Iterator[dict[str, Any]]:
    return ({"name": each.name} for each in rules.ingredients.values())


CASES: list[tuple[System, str, Stocker]] = [
    ("camp-meals", "starter", starter),
    ("monster-kitchen", "starter", starter),
    ("dbu-0.9.3", "starter", starter),
    ("monster-kitchen", "300 parts", harvested),
    ("tags-and-priorities.toml", "100", tagged),
    ("roles-and-tiers.toml", "85", tiered(55)),
    ("roles-and-tiers.toml", "130", tiered(100)),
    (replacing, "58", one_of_each),
    (reading_others, "58", one_of_each),
    (named, "120", starter),
    (conditional, "120", starter),
    (looked_up, "120", starter),
]


def build(path: Path, system: System, pantry: Stocker, random: Random) -> Campaign:
    if isinstance(system, str) and not system.endswith(".toml"):
        campaign = Campaign.create(path, system)
    else:
        text = (GUIDE / system).read_text("utf-8") if isinstance(system, str) else system(random)
        campaign = Campaign.create(path, "custom", system=Upload(name="a.toml", data=text.encode()))
    rules: Any = campaign.view().rules
    keys = RANGES.keys() & {*rules.attributes.character, *rules.meters}
    for n in range(6):
        values = [f"{key}={random.randint(*RANGES[key])}" for key in sorted(keys)]
        known = list(rules.recipes) if rules.cooking.recipes == "chosen" else []
        campaign.run(command(campaign, "party add", name=f"Eater {n}", values=values, learn=known))
    for fields in pantry(rules, random):
        campaign.run(command(campaign, "pantry add", **fields))
    return campaign


def one_at_a_time(campaign: Campaign, random: Random) -> tuple[int, float]:
    """The distinguishable pots, and the seconds that the resolver would take over them."""
    game: Any = campaign.view()
    asked: Any = command(campaign, "plan")
    request = asked.request(game, game.everyone(), 5)
    problem = Problem(game, request, {})
    pots = Enumeration(Pantry(problem, SheetFields(problem), by_cost=False), LIMITS.pots).pots()
    recipes = list(game.rules.recipes) if game.rules.cooking.recipes == "chosen" else [None]
    start = process_time()
    for row in random.choices(range(len(pots)), k=10):
        cook, key = random.choice(request.cooks), random.choice(recipes)
        with suppress(Refusal):
            dish = meal.resolve(game, meal.Order(cook, pots.portions(row), request.eaters, key))
            exhaustive.expected(game, request.goal.weights, dish, closely=False)
    number = len(pots) * len(recipes)
    return number, (process_time() - start) / 10 * number * len(request.cooks)


def time_case(folder: Path, seeds: list[int], system: System, label: str, pantry: Stocker) -> None:
    rows, name = [], system if isinstance(system, str) else system.__name__
    for seed in seeds:
        with build(folder / f"{name}-{label}-{seed}", system, pantry, Random(seed)) as campaign:
            pots, slow = one_at_a_time(campaign, Random(seed))
            start = process_time()
            exact = campaign.run(command(campaign, "plan")).exact
            rows.append((pots, (seconds := process_time() - start) * 1000, exact, slow / seconds))
    counts, times, exacts, ratios = zip(*rows, strict=True)
    print(
        f"{name:25} {label:10} {median(counts):8,.0f} {median(times):7,.0f} {max(times):7,.0f}"
        f" {sum(exacts):3}/{len(rows)} {median(ratios):9,.1f}",
        flush=True,
    )


if __name__ == "__main__":
    chosen = list(map(int, sys.argv[1:])) or [8401, 8402, 8403]
    print(f"{'system':25} {'pantry':10}     pots      ms   worst exact   speed-up")
    with TemporaryDirectory() as scratch:
        for case in CASES:
            time_case(Path(scratch), chosen, *case)
    print(f"peak memory: {peak_megabytes():.0f} MB")

"""The planner of systems that are data, warm and in process, for the top five, with six eaters.

Parties and pantries are drawn from the seeds given (default: three that were not used in tuning),
and every eater may cook. Times are CPU time for the whole `plan` command, as the median and the
worst over the seeds. A starter catalogue is one to three of each ingredient, and 200 of each that
recipes cost. The larger pantries are ingredients with random attributes and effects.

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
from stockpot.core import pot
from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.planning import Budget
from stockpot.games.custom.planner.search import Search
from stockpot.games.custom.planner.worth import Judge
from stockpot.games.custom.rules import meal
from stockpot.games.custom.rules.luck import ways_of

Pantry = Callable[[Any, Random], Iterator[dict[str, Any]]]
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


def tiered(size: int) -> Pantry:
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


CASES: list[tuple[str, str, Pantry]] = [
    ("camp-meals", "starter", starter),
    ("monster-kitchen", "starter", starter),
    ("dbu-0.9.3", "starter", starter),
    ("monster-kitchen", "300 parts", harvested),
    ("tags-and-priorities.toml", "100", tagged),
    ("roles-and-tiers.toml", "85", tiered(55)),
    ("roles-and-tiers.toml", "130", tiered(100)),
]


def build(path: Path, system: str, pantry: Pantry, random: Random) -> Campaign:
    if system.endswith(".toml"):
        upload = Upload(name=system, data=(GUIDE / system).read_bytes())
        campaign = Campaign.create(path, "custom", system=upload)
    else:
        campaign = Campaign.create(path, system)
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
    pots, judge = (
        Search(game, request, {}, by_cost=False).pots,
        Judge(game, request.goal.weights, Budget(10**9)),
    )
    recipes = list(game.rules.recipes) if game.rules.cooking.recipes == "chosen" else [None]
    start = process_time()
    for row in random.choices(range(len(pots)), k=10):
        names = [name for _, each in pots.handfuls(row) for name in each]
        portions = pot.fill(game, names) if names else []
        order = meal.Order(
            random.choice(request.cooks), portions, request.eaters, random.choice(recipes)
        )
        with suppress(Refusal):
            dish = meal.resolve(game, order)
            for result in ways_of(dish.trial, closely=False) if dish.trial else [None]:
                judge.helpings(dish, result)
    number = len(pots) * len(recipes)
    return number, (process_time() - start) / 10 * number * len(request.cooks)


def time_case(folder: Path, seeds: list[int], system: str, label: str, pantry: Pantry) -> None:
    rows = []
    for seed in seeds:
        with build(folder / f"{system}-{label}-{seed}", system, pantry, Random(seed)) as campaign:
            pots, slow = one_at_a_time(campaign, Random(seed))
            start = process_time()
            exact = campaign.run(command(campaign, "plan")).exact
            rows.append((pots, (seconds := process_time() - start) * 1000, exact, slow / seconds))
    counts, times, exacts, ratios = zip(*rows, strict=True)
    print(
        f"{system:25} {label:10} {median(counts):8,.0f} {median(times):7,.0f} {max(times):7,.0f}"
        f" {sum(exacts):3}/{len(rows)} {median(ratios):9,.1f}",
        flush=True,
    )


if __name__ == "__main__":
    chosen = list(map(int, sys.argv[1:])) or [921, 922, 923]
    print(f"{'system':25} {'pantry':10}     pots      ms   worst exact   speed-up")
    with TemporaryDirectory() as scratch:
        for case in CASES:
            time_case(Path(scratch), chosen, *case)
    print(f"peak memory: {peak_megabytes():.0f} MB")

"""Seeded campaigns of any size, made through the ordinary commands."""

from collections.abc import Container, Iterator
from pathlib import Path
from random import Random
from typing import Any

from stockpot import Campaign
from stockpot.campaign.registry import commands
from stockpot.core.command import Change, Command, Outcome
from stockpot.core.commands.pantry import AddIngredient, restock
from stockpot.core.game import AnyGame
from stockpot.games.dbu.rules.stats import LABELS

Call = tuple[str, dict[str, Any]]
RACES = ["saiyan", "namekian", "earthling", "majin", "android", "arcosian"]
RECIPES = {
    "gym-food": ["protein", "protein"],
    "combat-food": ["carbohydrates", "carbohydrates", "protein", "beverage"],
    "perfectly-balanced": ["protein", "dairy", "fruit-vegetables"],
    "gourmet": ["fats"],
    "healthy-food": ["fruit-vegetables", "fruit-vegetables"],
    "rich-food": ["dairy", "dairy"],
    "local-recipe": ["protein", "beverage", "carbohydrates"],
    "simplicity": ["carbohydrates"],
    "decadent-food": ["fats", "fats"],
}


def command(campaign: Campaign, path: str, **fields: Any) -> Command:
    return commands(campaign.game_type)[path].parse(fields)


class _Setup(Change):
    """Many commands as one step, so that building a large campaign takes one write."""

    path = "setup"
    _calls: list[Call]

    def run(self, game: AnyGame) -> Outcome:
        registry = commands(game.info)
        kinds = {path: registry[path] for path in {path for path, _ in self._calls}}
        for path, fields in self._calls:
            asked = kinds[path].parse(fields)
            if isinstance(asked, AddIngredient):
                # Its reply looks through the whole pantry for like names, and nobody reads it.
                for stock, items in asked.check(game):
                    restock(game, stock, items)
            else:
                asked.run(game)
        return Outcome(summary="Set up.")


def _recipes(random: Random, cook: str) -> Iterator[Call]:
    for bonus in random.sample(sorted(RECIPES), 5):
        listed = {"groups": RECIPES[bonus], "race": "saiyan" if bonus == "local-recipe" else None}
        yield "recipe add", {"name": bonus, "cook": cook, "bonus": bonus, **listed}


def _dbu(game: AnyGame, random: Random, size: int, party: int, cook: Any) -> Iterator[Call]:
    """One ingredient in four has a quality. The first character cooks, with five recipes."""
    for n in range(party):
        sheet = {"race": RACES[n % len(RACES)], "power_level": random.randint(5, 20)}
        skill = {"cooking_ranks": 5, "cooking_bonus": cook or 16} if n == 0 else {}
        life = {"max_life": random.randint(200, 500), "surgency": random.randint(4, 12)}
        yield "party add", {"name": f"Eater {n}", **sheet, **skill, **life}
        yield "party set", {"name": f"Eater {n}", "hunger": random.randint(0, 2)}
    yield from _recipes(random, "Eater 0")
    groups, qualities = list(game.rules.groups), list(game.rules.qualities)
    for n in range(size):
        group, quality = random.choice(groups), random.choice(qualities)
        fields = {"group": group, "grade": random.choice([1, 1, 1, 2, 2, 3])}
        if random.random() < 0.25 and (quality != "power-protein" or group == "protein"):
            fields["qualities"] = [quality]
            if "versatile" in quality:
                fields["versatile_as"] = random.choice([g for g in groups if g != group])
        yield "pantry add", {"name": f"Item {n}", "count": random.randint(1, 4), **fields}


def banquet(path: Path, seed: int, qualities: int = 0) -> Campaign:
    """Twelve eaters, four +24 cooks with five recipes each, and an unlimited pantry.

    Each homebrew quality has one or two effects, and is in two ingredients.
    """
    random, calls = Random(seed), list[Call]()
    campaign = Campaign.create(path, "dbu", seed=seed)
    game = campaign.view()
    calls += _dbu(game, random, 0, 12, 24)
    for cook in ("Eater 1", "Eater 2", "Eater 3"):
        calls.append(("party set", {"name": cook, "cooking_ranks": 5, "cooking_bonus": 24}))
        calls += _recipes(random, cook)
    calls.append(("rules set", {"rule": "unlimited-pantry", "value": "on"}))
    for n in range(qualities):
        stats = random.sample(sorted(LABELS), random.randint(1, 2))
        effects = [f"{stat} {random.choice(['+1(T)', '+2(bT)', '+3', '-1(T)'])}" for stat in stats]
        calls.append(("homebrew quality", {"name": f"Quality {n}", "effects": effects}))
        for item in "AB":
            kind = {"group": random.choice(list(game.rules.groups)), "grade": random.randint(1, 3)}
            calls.append(
                ("pantry add", {"name": f"{item} {n}", "qualities": [f"Quality {n}"], **kind})
            )
    for words, fields in calls:
        campaign.run(command(campaign, words, **fields))
    return campaign


def _five_star(game: AnyGame, random: Random, size: int, party: int, cook: Any) -> Iterator[Call]:
    """Two in five list their own bonuses, one in twenty has a status, and Heartiness may be -1."""
    dice, room = cook or ("4d6", 12)
    for n in range(party):
        # The cook's action makes one more room, so all six end up with the same.
        body = {"max_fullness": room + 2, "fullness": 2 + (n == 0)}
        yield "party add", {"name": f"Eater {n}", "skills": [f"cooking={dice}"] * (n == 0), **body}
    for n in range(size):
        fields = {
            "group": random.choice(list(game.rules.groups)),
            "healthiness": random.randint(-3, 3),
            "heartiness": random.choice([-1, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4]),
        }
        if random.random() < 0.4:
            skills = random.sample(list(game.rules.skills), random.randint(1, 3))
            fields["bonuses"] = [f"{s}={random.choice([-2, -1, 1, 1, 2, 2, 3])}" for s in skills]
        if random.random() < 0.05:
            fields["statuses"] = [random.choice(["glowing", "muddled", "ember-breath"])]
        yield "pantry add", {"name": f"Item {n}", "count": random.randint(1, 6), **fields}


def _system(game: AnyGame, random: Random, size: int, party: int, _: Any) -> Iterator[Call]:
    """Every number is 2 or 3, and an attribute with a list of values takes any but the first."""

    def values(attributes: Any) -> list[str]:
        return [
            f"{key}={random.choice(each.one_of[1:]) if each.one_of else random.randint(2, 3)}"
            for key, each in attributes.items()
            if each.one_of or isinstance(each.default, int)
        ]

    attributes = game.rules.attributes
    for n in range(party):
        yield "party add", {"name": f"Eater {n}", "values": values(attributes.character)}
    for n in range(size):
        fields = {"count": random.randint(1, 4), "values": values(attributes.ingredient)}
        yield "pantry add", {"name": f"Item {n}", **fields}


def build(
    path: Path,
    rules: str,
    seed: int,
    size: int,
    party: int = 6,
    cook: Any = None,
    only: Container[str] | None = None,
) -> Campaign:
    """With `only`, the same campaign without the ingredients that it does not name."""
    campaign = Campaign.create(path, rules, seed=seed)
    calls = {"dbu": _dbu, "five-star": _five_star}.get(rules, _system)
    setup = _Setup()
    setup._calls = [
        (words, fields)
        for words, fields in calls(campaign.view(), Random(seed), size, party, cook)
        if only is None or words != "pantry add" or fields["name"] in only
    ]
    campaign.run(setup)
    return campaign

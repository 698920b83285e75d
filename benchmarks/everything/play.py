"""Years of seeded play: evenings of looting, cooking, eating and fighting, six at the table."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple
from uuid import UUID

from benchmarks.seeded import Call
from stockpot import Campaign, Refusal
from stockpot.campaign.registry import commands

AT_THE_TABLE = 6
COOK = "Eater 0"


Calls = Iterator[Call]


def _cook(campaign: Campaign, random: Random, stock: list[str]) -> Calls:
    pot = random.sample(stock, random.randint(2, 4))
    yield from (("pantry add", {"name": name}) for name in pot)
    yield "cook", {"ingredients": pot, "cook": COOK}


def _cook_a_recipe(campaign: Campaign, random: Random, stock: list[str]) -> Calls:
    yield "pantry add", {"items": [random.choice(stock), "3x Basic Ingredient"]}
    yield "cook", {"recipe": "Trail Stew", "cook": COOK}


def _cook_shares(campaign: Campaign, random: Random, stock: list[str]) -> Calls:
    special, eaters = random.choice(stock), campaign.view().everyone()
    shares = sum(max(1, eater.values.get("hunger", 0)) for eater in eaters)
    yield "pantry add", {"items": [special, f"{shares - 1}x Ingredient"]}
    yield "cook", {"ingredients": [special], "cook": COOK, "inputs": ["kitchen=10"]}


def _dbu_choices(campaign: Campaign, random: Random) -> dict[str, object]:
    offered = [quality.name for quality in list(campaign.view().meals)[-1].contents.qualities]
    return {"quality": random.choice(offered) if offered[1:] else None, "replace": True}


def _dbu_day(random: Random, table: list[str]) -> Calls:
    yield "encounter start", {}
    for _ in range(random.randint(2, 5)):
        who = random.choice(table)
        yield random.choice(
            [
                ("surge", {"who": who, "pool": "life"}),
                ("surge", {"who": who, "pool": "ki"}),
                ("snack", {"who": COOK}),
                ("transform", {"who": who, "tier_boost": 1}),
            ]
        )
        yield "encounter round", {}
    yield "encounter end", {}


def _five_star_day(random: Random, table: list[str]) -> Calls:
    # Random pots would starve the party in the end, so someone spends a night at an inn.
    yield "party set", {"name": random.choice(table), "wellness": 5, "fullness": 8}
    yield "forage", {"who": random.choice(table), "place": "forest"}
    yield "encounter start", {}
    for _ in range(random.randint(2, 4)):
        for who in random.sample(table, 2):
            yield "roll", {"who": who, "skill": random.choice(["force", "dexterity"]), "dc": 10}
        yield "encounter round", {}
    yield "encounter end", {}
    yield "act", {"times": random.randint(2, 6)}


def _system_day(activity: str, inputs: list[str], *events: str) -> Callable[..., Calls]:
    def day(random: Random, table: list[str]) -> Calls:
        yield "do", {"activity": activity, "who": random.choice(table), "inputs": inputs}
        yield from (("event", {"name": name}) for name in events)

    return day


class Habits(NamedTuple):
    """How one game's party cooks, what it does between meals, and what its eaters choose."""

    day: Callable[[Random, list[str]], Calls]
    cook: Callable[[Campaign, Random, list[str]], Calls] = _cook
    choices: Callable[[Campaign, Random], dict[str, object]] = lambda *_: {"replace": True}


HABITS = {
    "dbu": Habits(_dbu_day, choices=_dbu_choices),
    "five-star": Habits(_five_star_day, choices=lambda *_: {}),
    "camp-meals": Habits(_system_day("hunt", ["place=Forest"], "day"), _cook_a_recipe),
    "dbu-0.9.3": Habits(
        _system_day("snack", [], "encounter-start", "encounter-end", "session-start"), _cook_shares
    ),
    "monster-kitchen": Habits(_system_day("harvest", ["creature=Wolf"], "long-rest", "day")),
}


def _evenings(campaign: Campaign, random: Random) -> Calls:
    """Only the cast and stock of `seeded` take part, so the demo's stay as they were."""
    game = campaign.view()
    habits = HABITS[game.slug]
    cast = [c.name for c in game.party if c.name.startswith("Eater") and c.name != COOK]
    stock = [s.name for s in game.pantry if s.name.startswith("Item")]
    table = [COOK, *cast[: AT_THE_TABLE - 1]]
    for character in game.party:
        if character.name not in table:
            yield "party away", {"who": character.name}
    while True:
        if absent := [name for name in cast if name not in table]:
            yield "party away", {"who": table.pop(1)}
            table.append(random.choice(absent))
            yield "party back", {"who": table[-1]}
        for _ in range(2):
            yield from habits.cook(campaign, random, stock)
            if len(campaign.view().meals):
                for who in [table] if random.random() < 0.5 else [[name] for name in table]:
                    yield "eat", {"who": who, **habits.choices(campaign, random)}
                yield "discard", {}
            yield from habits.day(random, table)
            yield "wait", {"minutes": random.randint(10, 600)}
        yield "undo", {}
        if random.random() < 0.3:
            yield "redo", {}


def play(campaign: Campaign, until: int, requests: float) -> None:
    """Play until there are this many steps. A share of them carry a request id."""
    random, ids = Random(1), Random(2)
    kinds = dict(commands(campaign.game_type))
    # Waiting for the disk at every step would take most of the time, and change nothing stored.
    campaign.store.db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    for tries, (path, fields) in enumerate(_evenings(campaign, random)):
        if campaign.revision >= until:
            return
        assert tries < 1.5 * until, "most of the play is being refused"
        request = str(UUID(int=ids.getrandbits(128))) if ids.random() < requests else None
        # As at a real table, some things are tried in vain, such as a Surge too many.
        with suppress(Refusal):
            campaign.run(kinds[path].parse(fields), request=request)

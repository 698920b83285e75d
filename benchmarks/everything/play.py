"""Years of seeded play: evenings of looting, cooking, eating and fighting, six at the table."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from uuid import UUID

from benchmarks.seeded import Call
from stockpot import Campaign, Refusal
from stockpot.campaign.registry import commands

AT_THE_TABLE = 6
COOK = "Eater 0"


def _dbu_meal(campaign: Campaign, random: Random, sittings: list[list[str]]) -> Iterator[Call]:
    for who in sittings:
        offered = [quality.name for quality in list(campaign.view().meals)[-1].contents.qualities]
        quality = random.choice(offered) if offered[1:] else None
        yield "eat", {"who": who, "quality": quality, "replace": True}


def _five_star_meal(_: Campaign, __: Random, sittings: list[list[str]]) -> Iterator[Call]:
    return (("eat", {"who": who}) for who in sittings)


def _dbu_fight(random: Random, table: list[str]) -> Iterator[Call]:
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


def _five_star_fight(random: Random, table: list[str]) -> Iterator[Call]:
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


_MEAL_AND_FIGHT = {"dbu": (_dbu_meal, _dbu_fight), "five-star": (_five_star_meal, _five_star_fight)}


def _evenings(campaign: Campaign, random: Random) -> Iterator[Call]:
    """Only the cast and stock of `seeded` take part, so the demo's stay as they were."""
    game = campaign.view()
    eat, fight = _MEAL_AND_FIGHT[game.slug]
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
            pot = random.sample(stock, random.randint(2, 4))
            for name in pot:
                yield "pantry add", {"name": name}
            yield "cook", {"ingredients": pot, "cook": COOK}
            if len(campaign.view().meals):
                together = random.random() < 0.5
                yield from eat(campaign, random, [table] if together else [[n] for n in table])
                yield "discard", {}
            yield from fight(random, table)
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

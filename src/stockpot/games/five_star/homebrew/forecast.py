"""What an ingredient or a place will do for each party member."""

from stockpot.core.dice import Pool
from stockpot.core.odds import odds_of
from stockpot.core.pot import Portion
from stockpot.core.words import count, percent
from stockpot.packs.form import MemberForecast, PartyForecast

from ..rules import bonuses, eating, meal
from ..rules.game import Game
from ..rules.pack import FORAGING, Pack, Place
from ..rules.rows import Character, Contents
from ..rules.totals import standing


def of_ingredient(game: Game, slug: str) -> PartyForecast:
    contents = meal.summarise(game.rules, [Portion(game.rules.ingredients[slug])])
    basis = "One portion, eaten now:"
    if contents.heartiness < 1:
        basis = "With no Heartiness, it gives nothing alone. In a meal of Heartiness 1, eaten now:"
        contents = contents.but(heartiness=1)
    members = [
        MemberForecast(name=c.name, gets=_eaten(game.rules, c, contents)) for c in game.party
    ]
    return PartyForecast(basis, members)


def _eaten(rules: Pack, eater: Character, contents: Contents) -> list[str]:
    fed = eating.foreseen(rules, eater, contents.ingredients[0], contents)
    before, after = standing(rules, eater), standing(rules, fed)
    gets = [f"Fullness {before.fullness} to {after.fullness} of {after.max_fullness}"]
    if after.wellness != before.wellness:
        gets.append(f"Wellness {before.wellness} to {after.wellness}")
    gets += [f"saves against DC {dc}" for dc in eating.saves(rules, eater, contents)]
    for was, now in zip(before.skills, after.skills, strict=True):
        if now.forbidden and not was.forbidden:
            gets.append(f"cannot roll {now.name}")
        elif now.roll != was.roll:
            gets.append(f"{now.name} {was.roll} becomes {now.roll}")
    gets += [
        f"{after.status_names[slug]} for {count(left, 'action')}"
        for slug, left in after.statuses.items()
        if left and left != before.statuses.get(slug)
    ]
    return gets + [reminder for reminder in after.reminders if reminder not in before.reminders]


def of_place(game: Game, slug: str) -> PartyForecast:
    rules, place = game.rules, game.rules.places[slug]
    members = [MemberForecast(name=c.name, gets=_foraged(rules, c, place)) for c in game.party]
    return PartyForecast("Foraging there now:", members)


def _foraged(rules: Pack, forager: Character, place: Place) -> list[str]:
    if reason := bonuses.cannot_roll(rules, forager, FORAGING):
        return [reason]
    pool = bonuses.roll_pool(rules, forager, FORAGING)
    kinds, items = min(len(pool.sides), len(place.finds)), float(Pool(pool.sides).mean)
    totals = sorted({step.total for step in place.thresholds})
    return [
        f"rolls {pool}: {items:g} items on average, of {count(kinds, 'kind')}",
        *(f"reaches {total}: {percent(float(odds_of(pool).at_least(total)))}" for total in totals),
    ]

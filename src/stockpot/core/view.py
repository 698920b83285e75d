"""A player's view of a game, built from what is public and what the party has met."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from stockpot.core.layers import P
from stockpot.core.pack import Ingredient, Link, Pack
from stockpot.core.pantry import Stock


def pantry(stocks: Iterable[Stock], *, unlimited: bool) -> Iterator[Stock]:
    """What the party has held. In an unlimited pantry, everything is on the shelf."""
    return (stock.as_known() for stock in stocks if unlimited or not stock.unmet)


def catalogue(rules: Pack, published: Pack, stocks: Iterable[Stock]) -> dict[str, Ingredient]:
    """The ingredients that players can name.

    They know the game's own as it was published, and any other as it stands on their shelf.
    """
    known = dict(published.ingredients)
    unlimited = rules.house_rules.unlimited_pantry
    if unlimited:
        known = {slug: entry.as_known() for slug, entry in rules.ingredients.items()}
    for stock in stocks:
        if not stock.source or (stock.unmet and not unlimited):
            continue
        if stock.secret is None:
            known[stock.source] = published.ingredients.get(stock.source, stock.ingredient)
        elif unlimited:
            known.pop(stock.source, None)
    return known


def rules_met(
    rules: P, published: P, ingredients: dict[str, Ingredient], seen: Iterable[Link]
) -> P:
    """The rules with only those of their spoilers that are published, or that a met thing names."""
    sections = rules.sections()
    known: dict[str, set[str]] = {title: set(getattr(published, title)) for title in rules.spoilers}
    public = (
        entry
        for title, section in (sections | {"ingredients": ingredients}).items()
        for slug, entry in section.items()
        if title == "ingredients"
        or (title not in rules.lists and slug in known.get(title, section))
    )
    is_all_known = all(sections[t].keys() <= known[t] for t in known.keys() - {"ingredients"})
    links = [] if is_all_known else [*seen, *chain.from_iterable(e.links() for e in public)]
    while links:
        for title, slug in rules.homes(links.pop()):
            if title in known and slug not in known[title]:
                known[title].add(slug)
                links += sections[title][slug].links()
    met: dict[str, Any] = {
        title: {slug: entry for slug, entry in sections[title].items() if slug in slugs}
        for title, slugs in known.items()
    }
    return rules.but(**met | {"ingredients": ingredients})


def lists_met(rules: P, view: Any) -> P:
    """The rules with each entry that lists others cut down to what a view holds."""
    cut = {
        title: {
            slug: known
            for slug, entry in getattr(rules, title).items()
            if (known := entry.within(view))
        }
        for title in rules.lists
    }
    return rules.but(**cut)

"""Giving a campaign a new version of its system, with nothing lost."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from stockpot.core.errors import Refusal
from stockpot.core.layers import built_in
from stockpot.core.pack import Layer, Link, links
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.progress import tracked
from stockpot.core.words import listing
from stockpot.packs.contents import differences, flat
from stockpot.packs.kept import KeptEntries
from stockpot.packs.mistakes import SHOWN
from stockpot.packs.stock import follow_catalogue

from ..rules import vocabulary
from ..rules.character import bare_sheet, meter_bounds
from ..rules.context import Context
from ..rules.dependencies import formulas_in, with_nested
from ..rules.format.attributes import Attribute
from ..rules.game import Game
from ..rules.rows import Character, Contents, Facts, Stock, System
from ..rules.views import character_view

_LABELS = {"name", "aliases", "text", "weight", "label"}


def update(game: Game, system: System) -> list[str]:
    """Store a file that is sound by itself. Says what changed in the rules, pantry and party."""
    old = game.fork()
    game.put(system)
    if game.packs or game.settings.layer:
        _refuse(f"With the campaign's packs and settings, {flaw}" for flaw in game.rules.flaws())
    notes = differences(_by_entry(old), _by_entry(game)) or ["No rule has changed."]
    notes += _overridden(old, game)
    notes += follow_catalogue(game, KeptEntries(old.rules, game.rules, {}))
    for stock in game.pantry:
        if (marked := game.rules.marked(stock.ingredient)) != stock.ingredient:
            game.put(stock.but(ingredient=marked))
    for character in game.party:
        game.put(_without_blanks(old, game, character))
    if game.camp.last_recipe not in (None, *game.rules.recipes):
        game.put(game.camp.but(last_recipe=None))
    _refuse(_losses(old, game))
    game.check_state()
    return [*notes, *(note for each in game.party for note in _changes(old, game, each.id))]


def _refuse(reasons: Iterable[str]) -> None:
    if found := list(dict.fromkeys(reasons)):
        raise Refusal("\n".join(["The update does not fit this campaign.", *found[:SHOWN]]))


def _by_entry(game: Game) -> Layer:
    """The file's rules, with each owner's attributes as a section."""
    layer = dict(built_in(game.base_pack()))
    owners = layer.pop("attributes", {})
    return layer | {f"attributes.{owner}": section for owner, section in owners.items()}


def _overridden(old: Game, new: Game) -> Iterator[str]:
    """Notes on changes that a pack or a setting hides."""
    was, now = flat(_by_entry(old)), flat(_by_entry(new))
    later = [(f"the pack {pack.name}", json.loads(pack.layer), pack.name) for pack in new.packs]
    for name, layer, pack in [*later, ("the table's own setting", new.settings.layer, "")]:
        if shared := [key for key in flat(layer) if was.get(key) != now.get(key)]:
            fix = pack and Fix("For the file to win, use ", Cmd("pack remove", pack), ".")
            yield Phrase(f"Also changed by {name}, which wins: {listing(shared)}.", fix)


def _without_blanks(old: Game, new: Game, character: Character) -> Character:
    """Without each attribute or meter that the new rules drop and that is at its default."""
    usual = bare_sheet(old, character.but(values={}, meters={})).values

    def kept(held: Mapping[str, Any], section: Mapping[str, Any]) -> dict[str, Any]:
        return {key: v for key, v in held.items() if key in section or v != usual.get(key)}

    return character.but(
        values=kept(character.values, new.rules.attributes.character),
        meters=kept(character.meters, new.rules.meters),
    )


def _losses(old: Game, new: Game) -> Iterator[str]:
    """Each reason that a character, a stock or a meal would not survive the update."""
    as_others_see_them: list[Any] = [tasting.eater for tasting in new.tastings]
    for character in (*new.party, *as_others_see_them):
        for loss in _of_character(old, new, character):
            yield f"{character.name} {loss}. Keep that as it was, or change {character.name} first."
    for stock in tracked("Checking the pantry", new.pantry, len(new.pantry)):
        for loss in _of_stock(old, new, stock):
            yield f"{stock.name} {loss}. Keep that as it was, or change the pantry first."
    for meal in new.meals:
        for loss in _of_meal(old, new, meal.contents):
            yield f"The meal {meal.name} {loss}. Keep that as it was, or discard the meal first."


def _gone(new: Game, used: Iterable[Link]) -> Iterator[str]:
    for link in used:
        if link.slug not in new.rules.among(link.among):
            yield f"uses {link.among}.{link.slug}, which is gone"


def _altered(old: Game, new: Game, title: str, keys: Iterable[str]) -> Iterator[str]:
    def rule(game: Game, key: str) -> Any:
        entry = game.rules.check_named(key) if title == "checks" else game.rules.among(title)[key]
        return entry.model_dump(exclude=_LABELS)

    for key in keys:
        is_in_both = key in old.rules.among(title) and key in new.rules.among(title)
        if is_in_both and rule(old, key) != rule(new, key):
            yield f"uses {title}.{key}, which has changed"


def _misfits(values: Mapping[str, Any], attributes: Mapping[str, Attribute]) -> Iterator[str]:
    for key, value in values.items():
        if key not in attributes:
            yield f"has a value for {key}, which is gone"
        elif attributes[key].fault(key, value):
            yield f"has {key} = {value}, which is no longer allowed"


def _unworkable(old: Game, new: Game, facts: Facts, formulas: list[str | None]) -> Iterator[str]:
    """Why cooked formulas would break: they keep their text, but not the meanings of its names."""
    read = {var.key for var in Context(old, facts).reads(formulas)}
    for word, node, spot in vocabulary.words(old.rules):
        if not spot or not any(var.key in read for var in node.reads):
            continue
        now, was = new.rules.compiler.words.get(word), node.type
        place = ".".join(map(str, spot))
        if now is None or now.reads != node.reads:
            yield f"uses {place}, which is gone"
            return
        if (now.type.kind, now.type.options[: len(was.options)]) != (was.kind, was.options):
            yield f"uses {place}, which has changed"
            return
    try:
        Context(new, facts).reads(formulas)
    except Refusal as refusal:
        yield f"would stop working. {refusal}".removesuffix(".")
    yield from _altered(old, new, "choices", sorted(read))


def _of_character(old: Game, new: Game, character: Character) -> Iterator[str]:
    effects = character.effects
    used = (link for usage in character.usages(old.rules) for link in usage.links)
    losses = [*_gone(new, used), *_misfits(character.values, new.rules.attributes.character)]
    for live in (each.live for each in effects if each.live):
        losses += _unworkable(old, new, live.facts, [live.formula])
    yield from losses
    statuses = (held.key for held in effects if held.kind == "status" and held.of_meal)
    yield from _altered(old, new, "statuses", statuses)
    if not losses:
        context = Context(new, sheet=bare_sheet(new, character))
        for key, value in character.meters.items():
            least, most = meter_bounds(context, key)
            was = meter_bounds(Context(old, sheet=bare_sheet(old, character)), key)
            if was[0] <= value <= was[1] and not least <= value <= most:
                yield f"has {key} = {value}, which is no longer allowed"


def _of_stock(old: Game, new: Game, stock: Stock) -> Iterator[str]:
    ingredient, attributes = stock.ingredient, new.rules.attributes.ingredient
    losses = [*_gone(new, ingredient.links()), *_misfits(ingredient.values, attributes)]
    yield from losses or (f"would stop working. {f.cause}" for f in new.rules.flaws_in(ingredient))
    if losses or not (life := new.fresh_minutes(ingredient)):
        return
    ages = (lot.age(new.scene.clock) for lot in stock.lots)
    is_changed = life != old.fresh_minutes(old.pantry[stock.id].ingredient)
    if is_changed and any(age is None or age >= life for age in ages):
        yield "would spoil at once"


def _of_meal(old: Game, new: Game, contents: Contents) -> Iterator[str]:
    own, terms = [each.effect for each in contents.effects], contents.terms
    effects = list(with_nested(old, own))
    used = [link for effect in effects for link in effect.own_links()]
    if any(effect.modifier and not effect.stat for effect in effects):
        used += links("", old.rules.stats, "stats")
    yield from _gone(new, [*used, *links("", [terms.starts, *terms.until], "events")])
    for title in ("checks", "rolls", "statuses"):
        yield from _altered(old, new, title, (link.slug for link in used if link.among == title))
    for effect in effects:
        for owner, keys in (("character", [effect.attribute]), ("ingredient", effect.with_)):
            gone = set(filter(None, keys)) - getattr(new.rules.attributes, owner).keys()
            yield from (f"uses attributes.{owner}.{key}, which is gone" for key in sorted(gone))
    yield from _unworkable(old, new, contents.facts, [*terms.formulas, *formulas_in(old, own)])


def _changes(old: Game, new: Game, id: int) -> Iterator[str]:
    def numbers(game: Game) -> dict[str, Any]:
        now = character_view(game, game.party[id])
        modifiers = {f"{key} modifier": now.modifiers.get(key, 0) for key in game.rules.stats}
        return now.attributes | now.meters | modifiers

    before, after = numbers(old), numbers(new)
    if moved := [f"{k} {before[k]} to {v}" for k, v in after.items() if before.get(k, v) != v]:
        yield f"{new.party[id].name}: {listing(moved)}."

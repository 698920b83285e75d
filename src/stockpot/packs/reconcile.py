"""Bringing a campaign into line with its packs, after one has come, changed or gone."""

import json
from collections.abc import Iterator

import tomli_w

from stockpot.core import layers
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.pack import Layer, Pack, Usage
from stockpot.core.phrases import Cmd, Fix, Phrase
from stockpot.core.progress import report
from stockpot.core.rows import Homebrew, Settings
from stockpot.core.words import listing, setting
from stockpot.packs import stock
from stockpot.packs.kept import KEPT, KEPT_ID, KeptEntries, Key, as_layer, dropped_from, dump_entry
from stockpot.packs.validation import built_in, entries

Pin = tuple[str, str, object]
"""A setting to hold at its old value: its section, its field and that value."""


def reconcile(game: AnyGame, before: Pack, packs: dict[str, Layer]) -> list[str]:
    """`packs` is every pack but the kept one, by name. Returns notes for the game master."""
    report("Applying the pack", 0)
    usual = built_in(game)
    dropped = dropped_from(before, layers.merge([usual, *packs.values()]))
    beneath = as_layer((key, dump_entry(entry)) for key, entry in dropped.items())
    after = game.pack_type.model_validate(layers.merge([usual, beneath, *packs.values()]))
    kept_entries = KeptEntries(before, after, dropped)

    authors = {key: name for name, layer in packs.items() for key in entries(game, layer)}

    notes = list(stock.follow_catalogue(game, kept_entries))
    game.grandfather(after, kept_entries.earlier)
    _keep_relied_on(kept_entries, authors)
    if dropped:
        others = (row for kind in game.other_rows for row in game.table(kind))
        for row in (*game.pantry, *others, *game.meals, *game.party):
            kept_entries.follow(row.usages(before))
        for key, name in authors.items():
            kept_entries.keep(key, f"the pack {name}")
            kept_entries.follow([Usage(f"the pack {name}", getattr(after, key[0])[key[1]].links())])
    report("Applying the pack", 0.5)
    notes += _store_kept(game, kept_entries)
    _check_packs(game, after, authors)
    return [*notes, *_pin_settings(game, before), *stock.reportion(game)]


def _keep_relied_on(kept_entries: KeptEntries, authors: dict[Key, str]) -> None:
    """Keep a change to one of the game's own entries, if a pack that stays relies on it."""
    for (title, slug), name in authors.items():
        entry = getattr(kept_entries.after, title)[slug]
        if any(entry.flaws(kept_entries.after)):
            for key in (key for link in entry.links() for key in kept_entries.after.homes(link)):
                if key not in authors and kept_entries.differs(*key):
                    kept_entries.dropped[key] = getattr(kept_entries.before, key[0])[key[1]]
                    kept_entries.keep(key, f"the pack {name}")


def _store_kept(game: AnyGame, kept_entries: KeptEntries) -> Iterator[str]:
    kept = dict(kept_entries.kept())
    was: set[Key] = set()
    if old := game.table(Homebrew).get(KEPT_ID):
        was.update(entries(game, json.loads(old.layer)))
        game.remove(old)
    if kept:
        about = "Entries that are still in use, though their packs no longer have them."
        layer = {layers.HEADER: {"name": KEPT, "game": game.slug, "text": about}}
        layer |= as_layer((key, dump_entry(e) | {"replace": True}) for key, e in kept.items())
        text = tomli_w.dumps(layer)
        game.put(Homebrew(id=KEPT_ID, name=KEPT, text=text, layer=json.dumps(layer)))
    users = kept_entries.users
    if new := [f"{entry.name} (for {users[key]})" for key, entry in kept.items() if key not in was]:
        yield f"Still in use, so kept in the pack {KEPT}: {listing(new)}."


def _check_packs(game: AnyGame, after: Pack, authors: dict[Key, str]) -> None:
    """Refuse packs that contradict each other, since only their author knows which is right."""
    try:
        game.rules.check_the_rest()
    except Refusal as refusal:
        flaw = next(after.flaws(), None)
        name = flaw and authors.get((str(flaw.spot[0]), str(flaw.spot[1])))
        where = f"the pack {name}" if name else "the game's own pack"
        raise Refusal(
            f"This contradicts {where}: ", refusal.message, Fix("Change that entry too.")
        ) from None


def _pin_settings(game: AnyGame, before: Pack) -> list[str]:
    """Keep each changed number that a character depends on, as the table's own setting."""
    settings = game.settings
    if not (reason := _try_settings(game, before, settings, [])):
        return []
    pins: list[Pin] = [
        (section, field, value)
        for section in ("house_rules", "numbers")
        for field, value in getattr(before, section)
        if value != getattr(getattr(game.rules, section), field)
    ]
    if _try_settings(game, before, settings, pins):
        raise Refusal(reason)
    notes: list[str] = []
    for pin in pins.copy():
        rest = [other for other in pins if other != pin]
        if reason := _try_settings(game, before, settings, rest):
            name, value = pin[1].replace("_", "-"), setting(pin[2])
            reset = Cmd("rules reset", name)
            notes.append(Phrase(f"Kept {name} at {value} until ", reset, ". Otherwise: ", reason))
        else:
            pins = rest
    _try_settings(game, before, settings, pins)
    return notes


def _try_settings(game: AnyGame, before: Pack, settings: Settings, pins: list[Pin]) -> str:
    """Apply these settings, and say why the campaign cannot stand under them, if it cannot."""
    if game.settings != settings:
        game.put(settings)
    for pin in pins:
        game.set_rule(*pin)
    try:
        game.check_state()
        game.rules.check_dead_ends(before)
    except Refusal as refusal:
        return refusal.message
    return ""

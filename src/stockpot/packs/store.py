"""Putting a pack in a campaign, writing entries into one, and taking one out."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping

import tomli_w

from stockpot.core import layers, limits
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.lookup import match
from stockpot.core.names import fold, identity, slugify
from stockpot.core.pack import Entry, Layer, Link, names_in
from stockpot.core.phrases import Cmd, Fix, Part, Phrase
from stockpot.core.rows import Homebrew
from stockpot.core.words import listing, numbered
from stockpot.packs.contents import flat
from stockpot.packs.editing import with_entries
from stockpot.packs.kept import KEPT, KEPT_ID, Key, as_layer, dropped_from, dump_entry
from stockpot.packs.reconcile import reconcile
from stockpot.packs.source import BYTES, ParsedPack, check_outline, check_size
from stockpot.packs.validation import built_in, entries, usable_sections, validate

PACKS = 100
ALL_BYTES = 2 * BYTES
"""Of a campaign's packs together, since every command reads them all."""


def find(game: AnyGame, typed: str) -> Homebrew:
    held = game.table(Homebrew)
    start = Fix("See ", Cmd("pack new"), " and ", Cmd("pack add"), ".")
    fix = "" if len(held) else Phrase("The campaign has none.", start)
    return held[match(typed, {pack.id: [pack.name] for pack in held}, "pack", fix)]


def slug_for(section: Mapping[str, Entry]) -> Callable[[str], str]:
    """For each name, the slug of the entry that has it, or else one that no entry has."""
    slugs = {identity(entry.name): slug for slug, entry in section.items()}
    taken = {fold(name) for names in names_in(section).values() for name in names}

    def slug(name: str) -> str:
        if identity(name) not in slugs:
            stem = slugify(name)[: limits.NAME - 8]
            free = next(s for s in numbered(stem, "-") if fold(s) not in taken)
            slugs[identity(name)] = free
            taken.add(fold(free))
        return slugs[identity(name)]

    return slug


def _own(game: AnyGame) -> list[Homebrew]:
    """The game master's packs, which is all but the kept one, from the lowest up."""
    return [pack for pack in game.packs if pack.id != KEPT_ID]


def holding(game: AnyGame, title: str, slug: str) -> list[Homebrew]:
    """The game master's packs that have an entry, with the one that wins first."""
    return [pack for pack in _own(game) if slug in json.loads(pack.layer).get(title, ())][::-1]


def put_entries(game: AnyGame, pack_name: str, layer: Layer) -> list[str]:
    """Write entries into a pack, making it if need be. None deletes one. Returns notes."""
    held = game.table(Homebrew).named(pack_name)
    if held:
        old = ParsedPack.of(held)
    else:
        header = {layers.HEADER: {"name": pack_name, "game": game.slug}}
        old = ParsedPack(pack_name, f"The pack {pack_name}", tomli_w.dumps(header), header)
    sections = game.rules.sections()
    changed = (
        sections[t][slug] for t, slug in entries(game, layer) if slug in old.layer.get(t, ())
    )
    parts = [link for entry in changed for link in entry.parts(game.rules)]
    new = with_entries(old, layer)
    check_size(new.label, len(new.text.encode()), 0)
    # A pack that could not be read again could not be exported and imported either.
    check_outline(new.label, new.text)
    notes = put(game, new)
    if orphans := _unlinked(game, parts, new.layer):
        notes.append(f"Deleted with it: {listing(sections[t][slug].name for t, slug in orphans)}.")
        notes += put_entries(game, pack_name, as_layer((key, None) for key in orphans))
    return notes


def _unlinked(game: AnyGame, links: list[Link], pack: Layer) -> list[Key]:
    """The entries of `pack` that these links name, and that no homebrew entry names any more."""
    if not (
        keys := [(link.among, link.slug) for link in links if link.slug in pack.get(link.among, ())]
    ):
        return []
    own = (key for layer in _layers(_own(game)).values() for key in entries(game, layer))
    linked = {(k.among, k.slug) for t, slug in own for k in getattr(game.rules, t)[slug].links()}
    return [key for key in keys if key not in linked]


def put(game: AnyGame, source: ParsedPack) -> list[str]:
    """Add a pack on top, or replace the one of its name where it lies."""
    if identity(source.name) == identity(KEPT):
        raise Refusal(f"The pack {KEPT} is Stockpot's own. Give this one another name.")
    before, held = game.rules, game.table(Homebrew).named(source.name)
    others = [pack for pack in _own(game) if pack is not held]
    if len(others) >= PACKS:
        raise Refusal(f"A campaign holds at most {PACKS} packs. Remove one, or join two.")
    texts = [source.text, *(pack.text for pack in others)]
    if sum(len(text.encode()) for text in texts) > ALL_BYTES:
        raise Refusal(
            f"A campaign's packs hold at most {ALL_BYTES // 10**6} MB together. Remove one first."
        )
    below = _layers(pack for pack in others if not held or pack.id < held.id)
    above = _layers(others[len(below) :])
    kept = _kept_beneath(game, [*below.values(), usable_sections(game, source)[0], *above.values()])
    validate(game, source, kept, [*above.values(), *below.values()])

    row = Homebrew(name=source.name, text=source.text, layer=json.dumps(source.layer))
    if held:
        game.put(row.but(id=held.id))
    else:
        game.add(row)
    notes = reconcile(game, before, below | {source.name: source.layer} | above)
    later: dict[Part, Layer] = {f"the pack {name}": layer for name, layer in above.items()}
    return [*notes, *_overridden(source.layer, later | {Cmd("rules set"): game.settings.layer})]


def remove(game: AnyGame, pack: Homebrew) -> list[str]:
    before = game.rules
    game.remove(pack)
    return reconcile(game, before, _layers(_own(game)))


def _layers(held: Iterable[Homebrew]) -> dict[str, Layer]:
    return {pack.name: json.loads(pack.layer) for pack in held}


def _kept_beneath(game: AnyGame, packs: list[Layer]) -> Layer:
    """The kept entries that none of these packs defines, which a new pack may build on."""
    if not (kept := game.table(Homebrew).get(KEPT_ID)):
        return {}
    gone = dropped_from(game.rules, layers.merge([built_in(game), *packs]))
    keys = entries(game, json.loads(kept.layer))
    return as_layer((key, dump_entry(gone[key])) for key in keys if key in gone)


def _overridden(layer: Layer, later: dict[Part, Layer]) -> Iterator[str]:
    own = flat(layer)
    for name, above in later.items():
        if shared := [key for key in flat(above) if key in own]:
            yield Phrase("Also changed by ", name, f", which wins: {listing(shared)}.")

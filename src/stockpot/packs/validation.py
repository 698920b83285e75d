"""Finding every mistake in one pack, given the packs around it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from pydantic import ValidationError

from stockpot.core import layers, limits
from stockpot.core.game import AnyGame
from stockpot.core.names import fold, identity
from stockpot.core.pack import Entry, Flaw, Layer, Pack, Spot
from stockpot.core.progress import tracked
from stockpot.packs.kept import Key
from stockpot.packs.mistakes import SHOWN, Mistakes, close_keys, hint, translate
from stockpot.packs.source import ParsedPack, check_size

_SHORT_SECTIONS = ("groups", "skills", "families", "sizes")
"""The sections that are gone through for every character."""


_Holders = dict[str, dict[Key, str | None]]
"""By folded name, the entries that go by it, each with its identity if it is the entry's name."""


def built_in(game: AnyGame) -> Layer:
    return layers.built_in(game.base_pack())


def entry_sections(game: AnyGame) -> list[str]:
    return list(game.blank().rules.sections())


def entries(game: AnyGame, layer: Layer) -> list[Key]:
    """The section and slug of each entry in a pack."""
    return [(title, slug) for title in entry_sections(game) for slug in layer.get(title, ())]


def usable_sections(game: AnyGame, source: ParsedPack) -> tuple[Layer, list[Flaw]]:
    """The sections that could be part of a pack, and what is wrong with the rest."""
    known, listed = [layers.HEADER, *game.pack_type.model_fields], entry_sections(game)
    sound: Layer = {}
    flaws: list[Flaw] = []
    for title, section in source.layer.items():
        if title not in known and len(flaws) > SHOWN:
            continue
        if title not in known:
            inside = title in ("name", "game", "text")
            fix = "Put it under [pack]." if inside else hint(title, known)
            flaws.append(Flaw((title,), f"is not a section in {game.title}. {fix}"))
        elif not isinstance(section, dict):
            form = f"[{title}.SLUG] for each entry" if title in listed else f"[{title}]"
            flaws.append(Flaw((title,), f"should be a table. Write {form}, in single brackets."))
        elif title in listed and isinstance(section.get("name"), str):
            flaws.append(Flaw((title,), f"each entry needs a slug. Write [{title}.SLUG]."))
        elif (title in _SHORT_SECTIONS or title not in listed) and len(section) > limits.LIST:
            flaws.append(Flaw((title,), f"a pack holds at most {limits.LIST} of these."))
        else:
            sound[title] = section
    check_size(source.label, 0, len(entries(game, sound)))
    return sound, flaws


def validate(game: AnyGame, source: ParsedPack, kept: Layer, others: Sequence[Layer]) -> None:
    """Refuse the pack's own mistakes. What it does to the others is not looked at here.

    It goes on top, so that no other pack hides a mistake. It may name the `kept` entries, and may
    take their names for its own.
    """
    layer, flaws = usable_sections(game, source)
    rules, broken, misshapen = _parse(game, layers.merge([built_in(game), kept, *others, layer]))
    found = chain(
        flaws,
        (_with_slug_hint(rules, layer, flaw) for flaw in misshapen if _within(layer, flaw.spot)),
        _duplicates(game, rules, layer, kept),
        _rule_flaws(game, rules, layer, broken),
    )
    if (mistakes := Mistakes(source.label, found)).found:
        raise mistakes


def _within(layer: Layer, spot: Spot) -> bool:
    return spot[1] in layer.get(str(spot[0]), ())


def _parse(game: AnyGame, merged: Layer) -> tuple[Pack, set[Spot], Iterator[Flaw]]:
    """The rules without whatever is misshapen, so that the rest can still be checked."""
    try:
        return game.pack_type.model_validate(merged), set(), iter(())
    except ValidationError as invalid:
        found = invalid.errors(include_url=False)
        broken = {error["loc"][:2] for error in found}
        usual, rest = built_in(game), {}
        for title, section in merged.items():
            sound = {key: value for key, value in section.items() if (title, key) not in broken}
            rest[title] = usual.get(title, {}) | sound
        return game.pack_type.model_validate(rest), broken, translate(found, game.pack_type)


def _with_slug_hint(rules: Pack, layer: Layer, flaw: Flaw) -> Flaw:
    """An entry with no name was most likely meant to change one that exists."""
    title, slug, *rest = flaw.spot
    section = rules.sections().get(str(title), {})
    if rest == ["name"] and "name" not in layer[str(title)][slug] and close_keys(slug, section):
        fix = hint(slug, section)
        return flaw._replace(cause=f"is required for a new entry. Or is the slug wrong? {fix}")
    return flaw


def _duplicates(game: AnyGame, rules: Pack, layer: Layer, kept: Layer) -> Iterator[Flaw]:
    """Each name, alias or slug in the pack that already means another entry."""
    sections, usual = rules.sections(), built_in(game)
    shared = rules.unions.get("goals", ())
    for titles in (shared, *((title,) for title in sections if title not in shared)):
        if not any(title in layer for title in titles):
            continue
        keys = [(title, slug) for title in titles for slug in sections[title]]
        others = [key for key in keys if not _within(layer, key) and not _within(kept, key)]
        holders: _Holders = {}
        for key in sorted(others, key=lambda key: not _within(usual, key)):
            _claim_names(holders, key, sections[key[0]][key[1]])
        own = (key for key in keys if _within(layer, key))
        for key in sorted(own, key=lambda key: not _within(usual, key)):
            yield from _claim_names(holders, key, sections[key[0]][key[1]])[:1]


def _claim_names(holders: _Holders, key: Key, entry: Entry) -> list[Flaw]:
    """Add an entry's name, aliases and slug to `holders`. Returns a flaw for each that is taken."""
    flaws = []
    names = [("name", entry.name), *(("aliases", alias) for alias in entry.aliases), ("", key[1])]
    for field, name in names:
        # Lookalikes are told apart by their own names. An alias would be lost among them.
        own = identity(entry.name) if fold(name) == fold(entry.name) else None
        rivals = holders.setdefault(fold(name), {})
        for rival, its in rivals.items():
            if rival != key and (not own or its in (own, None) or rival[1] == key[1]):
                other = ".".join(rival)
                cause = f"'{name}' already means {other}."
                fix = f"Choose another, or write [{other}] to change that one."
                flaws.append(Flaw((*key, field) if field else key, f"{cause} {fix}"))
                break
        rivals.setdefault(key, own)
    return flaws


def _rule_flaws(game: AnyGame, rules: Pack, layer: Layer, broken: set[Spot]) -> Iterator[Flaw]:
    """What the game's rules forbid. A link to a misshapen entry is not reported a second time."""
    excused = {str(slug) for _, slug in broken}
    yield from (flaw for flaw in rules.setting_flaws() if _within(layer, flaw.spot))
    yield from (flaw for flaw in rules.dead_ends() if _within(layer, flaw.spot))
    yield from _booleans_as_numbers(layer.get("numbers", {}), rules.numbers, ("numbers",))
    keys = entries(game, layer)
    for title, slug in tracked("Checking entries", keys, len(keys)):
        if (title, slug) in broken:
            continue
        if (entry := getattr(rules, title).get(slug)) is None:
            yield Flaw((title, slug), "has stray spaces in its slug. Take them out.")
            continue
        yield from _booleans_as_numbers(layer[title][slug], entry, (title, slug))
        for spot, cause in rules.flaws_in(entry, excused):
            yield Flaw((title, slug, *spot), cause)


def _booleans_as_numbers(written: Any, read: Any, spot: Spot) -> Iterator[Flaw]:
    """Each true or false that stands where a number belongs, and would pass for 1 or 0."""
    if isinstance(written, bool) and type(read) in (int, float):
        yield Flaw(spot, "should be a number.")
    elif isinstance(written, dict):
        fields = read if isinstance(read, dict) else getattr(read, "__dict__", {})
        for key, value in written.items():
            if isinstance(value, bool | dict | list):
                yield from _booleans_as_numbers(value, fields.get(key), (*spot, key))
    elif isinstance(written, list) and isinstance(read, list):
        for number, pair in enumerate(zip(written, read, strict=False)):
            yield from _booleans_as_numbers(*pair, (*spot, number))

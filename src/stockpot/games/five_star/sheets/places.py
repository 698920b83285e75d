"""Places to forage: a row a place with its finds in a list, or a row for each find."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from math import lcm
from typing import Any

from stockpot.core import limits
from stockpot.core.counts import with_count
from stockpot.core.errors import Refusal
from stockpot.core.lists import rejoined
from stockpot.core.lookup import match
from stockpot.core.names import identity
from stockpot.core.pack import names_in
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.topics import PLACE
from stockpot.core.words import listing
from stockpot.packs.store import slug_for
from stockpot.sheets.catalogue import PACK, PackName, PendingEntries
from stockpot.sheets.cells import faces, items, read_each, weight, whole
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Import
from stockpot.sheets.records import Batch, Record
from stockpot.sheets.report import RowReport, added, unchanged

from ..rules.game import Game
from ..rules.pack import Place
from .pantry import Layout

_DICE = ", ".join(f"d{sides}, 1d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100))
_COLUMNS = (
    Column("name", "Place", "Location, Area, Biome, Terrain, Region, Where, Name", spans=True),
    Column("finds", "Finds", "Find, Ingredients, Ingredient, Items, Item, Forage", items),
    Column("weight", "Weight", "Chance, Odds, Frequency, Probability, Percent, %", weight),
    Column("roll", "Roll", f"Die, Die Roll, Range, {_DICE}", faces),
    Column("total", "Threshold", "Total, DC", whole),
    Column("upgrade", "Upgrade", "Upgrade To, Upgrades"),
    Column("add", "Adds", "Add, Addition, Additions, Extra, Extras", items),
    Column("text", "Description"),
)
_SEVERAL_DICE = re.compile("[2-9][dD][0-9]")
_SUGGESTIONS = 50
"""Looking for a near miss reads the whole catalogue, so only the first few slips get one."""


class _Finder:
    """Names to catalogue slugs. What only the pantry knows joins the catalogue on the way."""

    def __init__(self, game: Game, pending: PendingEntries) -> None:
        self._game, self._pending, self._layout = game, pending, Layout(game)
        self._free_slug = slug_for(game.rules.ingredients)
        self._misses = 0
        # A long sheet names the same few things again and again.
        self._counted = cache(partial(with_count, is_name=self._knows))
        self._listed_slug = cache(self._find_listed)
        self.names = {slug: entry.name for slug, entry in game.rules.ingredients.items()}

    def _knows(self, name: str) -> bool:
        return bool(self._game.listed(name) or self._game.pantry.named(name))

    def _is_one_name(self, item: str) -> bool:
        name = self._counted(item)[0]
        return bool(self._game.slug_named(name) or self._game.pantry.named(name))

    def _find_listed(self, name: str) -> str | None:
        """The catalogue's slug for a name, or for the stock that has been given that name."""
        stock = self._game.pantry.named(name)
        slug = stock.source if stock else self._game.catalogue_slug(name)
        slug = self._game.slug_named(name) or slug
        return slug if slug in self._game.rules.ingredients else None

    def slug(self, record: Record, name: str) -> str:
        if slug := self._listed_slug(name):
            return slug
        if stock := self._game.pantry.named(name):
            self.names[slug := self._free_slug(stock.name)] = stock.name
            self._pending.add(record, self._layout.pack_entries(slug, stock.ingredient))
            return slug
        self._misses += 1
        options = names_in(self._game.rules.ingredients) if self._misses <= _SUGGESTIONS else {}
        fix = Fix("Add it first with ", Cmd("catalogue import"), ".")
        return match(name, options, "ingredient", fix)

    def listed(self, record: Record, key: str) -> list[tuple[str, int | None]]:
        """The slug of each ingredient in a cell, with its number if it has one."""

        def read(item: str) -> tuple[str, int | None]:
            name, number = self._counted(item)
            return self.slug(record, name), number

        cell = None if key in record.repeated else record.values.get(key)
        return read_each(rejoined(cell or (), self._is_one_name), read)

    def check_unique(self, slug: str, taken: Container[str]) -> None:
        if slug in taken:
            raise Refusal(f"{self.names[slug]} is listed twice for this place. Keep one.")


class ImportPlaces(Import[Game]):
    """Add places to forage from a sheet. One that already has that name is replaced."""

    path = "place import"
    title = "Import places"
    about = PLACE
    example = {"file": "places.csv", "dry_run": True}
    noun = "place"
    tabs = ("place", "forag", "location", "biome")

    pack: PackName = PACK

    def columns(self, game: Game) -> Sequence[Column]:
        return _COLUMNS

    def known_names(self, game: Game) -> Iterator[str]:
        return (place.name for place in game.rules.places.values())

    def take(self, game: Game, batch: Batch) -> Iterator[RowReport]:
        pending, known = PendingEntries(batch), game.rules.places
        finder, slug_of = _Finder(game, pending), slug_for(known)
        for first, fields in _gathered(batch, finder, self.known_names(game)):
            with batch.blame(first):
                old = known.get(slug := slug_of(first.name))
                kept = old.model_dump(include={"name", "aliases", "text"}) if old else {}
                place = Place.parse({"name": first.name} | kept | fields)
                if place == old:
                    yield unchanged(first, place.name)
                    continue
                pending.add(first, {"places": {slug: place.model_dump(exclude_defaults=True)}})
                finds = (finder.names[s] + f" x{n}" * (n > 1) for s, n in place.finds.items())
                entry = added(first, place.name, listing(finds))
                yield entry.but(change="updated") if old else entry
        pending.save(game, self.pack)


_Fields = dict[str, Any]


def _gathered(
    batch: Batch, finder: _Finder, known: Iterable[str]
) -> Iterator[tuple[Record, _Fields]]:
    """Each sound place's first row and fields. A row with no place belongs to the one above."""
    if any(c == "Roll" and _SEVERAL_DICE.search(ours) for ours, c in batch.columns.items()):
        raise Refusal("The totals of several dice are not equally likely. Give a Weight instead.")
    places: dict[str, tuple[Record, _Fields]] = {}
    unsound: set[str] = set()
    held = set(map(identity, known))
    alone = held | {identity(record.name) for record in batch.records}
    names: list[str] = []
    for record in batch.tracked():
        names = _places_in(record, held, alone) or names
        try:
            if not names:
                raise Refusal("It has no Place. Give one.")
            for name in names:
                empty: _Fields = {"finds": {}, "thresholds": []}
                _, fields = places.setdefault(identity(name), (record._replace(name=name), empty))
                _read_row(record, fields, finder)
        except Refusal as refusal:
            batch.fault(record, refusal.message)
            unsound.update(map(identity, names))
    for key, (first, fields) in places.items():
        if key not in unsound:
            with batch.blame(first):
                fields["finds"] = _whole_weights(fields["finds"])
                yield first, fields


def _places_in(record: Record, held: set[str], alone: set[str]) -> list[str]:
    """The places in a row's cell. `Marsh, Lower` is one name, unless the sheet shows otherwise."""
    parts = rejoined(items(record.name), lambda name: identity(name) in held)
    is_by_ingredient = next(iter(record.values)) == "finds"
    if is_by_ingredient or ";" in record.name or any(identity(part) in alone for part in parts):
        return parts
    return [record.name] if record.name else []


def _read_row(record: Record, fields: _Fields, finder: _Finder) -> None:
    fields |= record.given("text")
    step, rolled = record.given("total", "upgrade", "add"), record.values.get("roll") or []
    if step and "total" not in step and len(rolled) == 1:
        step["total"], rolled = rolled[0], []
    finds, usual = fields["finds"], record.given("weight").get("weight", len(rolled) or None)
    for slug, number in finder.listed(record, "finds"):
        if rolled and finds.get(slug):
            finds[slug] += usual
        else:
            finder.check_unique(slug, finds)
            finds[slug] = usual if number is None else number
    if not step:
        return
    if "total" not in step or len(step) == 1:
        raise Refusal("A threshold needs both a Threshold total and an Upgrade or Adds.")
    step["add"] = {}
    for slug, number in finder.listed(record, "add"):
        finder.check_unique(slug, step["add"])
        step["add"][slug] = 1 if number is None else number
    if "upgrade" in step:
        step["upgrade"] = finder.slug(record, step["upgrade"])
    fields["thresholds"].append(step)


def _whole_weights(finds: dict[str, Any]) -> dict[str, int]:
    """Shares become whole numbers in the same proportion, as nearly as a weight's limit allows."""
    if not finds:
        raise Refusal("It has no Finds. List at least one ingredient.")
    if not any(isinstance(share, Fraction) for share in finds.values()):
        return {slug: 1 if number is None else number for slug, number in finds.items()}
    if not all(finds.values()):
        raise Refusal("Some of its finds have a chance, and others none. Give each one.")
    scale = min(
        lcm(*(share.denominator for share in finds.values())),
        Fraction(limits.SMALL, max(finds.values())),
    )
    return {slug: max(1, round(share * scale)) for slug, share in finds.items()}

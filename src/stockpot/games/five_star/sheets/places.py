"""Places to forage: a row a place with its finds in a list, or a row for each find."""

from collections.abc import Iterator, Sequence
from typing import Any

from stockpot.core.counts import with_count
from stockpot.core.errors import Refusal
from stockpot.core.names import fold, match
from stockpot.core.pack import names_in
from stockpot.core.phrases import Cmd, Fix
from stockpot.core.topics import Topic
from stockpot.core.words import listing
from stockpot.packs.store import slug_for
from stockpot.sheets.catalogue import PACK, PackName, PendingEntries
from stockpot.sheets.cells import items, whole
from stockpot.sheets.columns import Column
from stockpot.sheets.importing import Entry, Import, added
from stockpot.sheets.records import Batch, Record

from ..rules.game import Game
from ..rules.pack import Place
from .pantry import Layout

PLACE = Topic("Places to forage", "prep")
_COLUMNS = (
    Column("name", "Place", "Location, Area, Biome, Terrain, Region, Where, Name"),
    Column("finds", "Finds", "Find, Ingredients, Ingredient, Items, Item, Forage", items),
    Column("weight", "Weight", "Chance, Odds, Frequency", whole),
    Column("total", "Threshold", "Total, DC, Roll", whole),
    Column("upgrade", "Upgrade", "Upgrade To, Upgrades"),
    Column("add", "Adds", "Add, Addition, Additions, Extra, Extras", items),
    Column("text", "Description"),
)
_SUGGESTIONS = 50
"""Looking for a near miss reads the whole catalogue, so only the first few slips get one."""


class _Finder:
    """Names to catalogue slugs. What only the pantry knows joins the catalogue on the way."""

    def __init__(self, game: Game, pending: PendingEntries) -> None:
        self._game, self._pending, self._layout = game, pending, Layout(game)
        self._free_slug = slug_for(game.rules.ingredients)
        self._misses = 0
        self.names = {slug: entry.name for slug, entry in game.rules.ingredients.items()}

    def _knows(self, name: str) -> bool:
        return bool(self._game.listed(name) or self._game.pantry.named(name))

    def slug(self, record: Record, name: str) -> str:
        if slug := self._game.catalogue_slug(name):
            return slug
        if stock := self._game.pantry.named(name):
            self.names[slug := self._free_slug(stock.name)] = stock.name
            self._pending.add(record, self._layout.pack_entries(slug, stock.ingredient))
            return slug
        self._misses += 1
        options = names_in(self._game.rules.ingredients) if self._misses <= _SUGGESTIONS else {}
        fix = Fix("Add it first with ", Cmd("catalogue import"), ".")
        return match(name, options, "ingredient", fix)

    def gather(self, record: Record, key: str, into: dict[str, int], usual: int) -> None:
        for item in record.values.get(key) or ():
            name, number = (item, None) if self._knows(item) else with_count(item)
            if (slug := self.slug(record, name)) in into:
                raise Refusal(f"{self.names[slug]} is listed twice for this place. Keep one.")
            into[slug] = usual if number is None else number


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

    def take(self, game: Game, batch: Batch) -> Iterator[Entry]:
        pending, known = PendingEntries(batch), game.rules.places
        finder, slug_of = _Finder(game, pending), slug_for(known)
        for first, fields in _gathered(batch, finder):
            with batch.blame(first):
                old = known.get(slug := slug_of(first.name))
                kept = old.model_dump(include={"name", "aliases", "text"}) if old else {}
                place = Place.parse({"name": first.name} | kept | fields)
                if place == old:
                    yield Entry(row=first.row, name=place.name, change="unchanged")
                    continue
                pending.add(first, {"places": {slug: place.model_dump(exclude_defaults=True)}})
                entry = added(first, place.name, listing(finder.names[s] for s in place.finds))
                yield entry.but(change="updated") if old else entry
        pending.save(game, self.pack)


def _gathered(batch: Batch, finder: _Finder) -> Iterator[tuple[Record, dict[str, Any]]]:
    """Each sound place's first row and fields. A row with no place belongs to the one above."""
    places: dict[str, tuple[Record, dict[str, Any]]] = {}
    unsound: set[str] = set()
    key = ""
    for record in batch.records:
        key = fold(record.name) or key
        try:
            if not key:
                raise Refusal("It has no Place. Give one.")
            _, fields = places.setdefault(key, (record, {"finds": {}, "thresholds": []}))
            _read_row(record, fields, finder)
        except Refusal as refusal:
            batch.fault(record, refusal.message)
            unsound.add(key)
    for key, (first, fields) in places.items():
        if key not in unsound and not fields["finds"]:
            batch.fault(first, "It has no Finds. List at least one ingredient.")
        elif key not in unsound:
            yield first, fields


def _read_row(record: Record, fields: dict[str, Any], finder: _Finder) -> None:
    fields |= record.given("text")
    finder.gather(record, "finds", fields["finds"], record.given("weight").get("weight", 1))
    if not (step := record.given("total", "upgrade", "add")):
        return
    if "total" not in step or len(step) == 1:
        raise Refusal("A threshold needs both a Threshold total and an Upgrade or Adds.")
    step["add"] = {}
    finder.gather(record, "add", step["add"], 1)
    if "upgrade" in step:
        step["upgrade"] = finder.slug(record, step["upgrade"])
    fields["thresholds"].append(step)

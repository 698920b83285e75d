"""From format 1 to format 2, for a campaign file and for its JSON export.

Each row is converted as a function of the format 1 state around it, at every point of history. So
wherever undo or redo returns to an earlier state, it finds the same converted rows. The walk goes
back from the present, which is the one state that both a file and an export hold whole.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain

from pydantic_core import from_json, to_json

from stockpot import games
from stockpot.campaign.changes import (
    UNPACKING_ERRORS,
    Changes,
    pack_changes,
    parse_changes,
    row_marker,
    unpack,
)
from stockpot.campaign.document import Document
from stockpot.core import layers
from stockpot.core.errors import Refusal
from stockpot.core.manifest import Manifest
from stockpot.core.past import Conversion, Json, Key, Past, parsed
from stockpot.core.progress import tracked


def _stock(past: Past, stock: Json) -> Json:
    if stock.get("id") not in past.ever_held:
        stock["unmet"] = True
    slug = past.slug(stock["ingredient"]["name"])
    return stock | {"source": slug} if slug else stock


def _scene(past: Past, scene: Json) -> Json:
    if "last_pot" in scene:
        scene["last_pot"] = list(map(past.ref, scene["last_pot"]))
    return scene


def _meal(past: Past, meal: Json) -> Json:
    served = meal["name"] == f"Meal from {meal['cook']}"
    if not served and (cook := past.id_named("party", meal["cook"])):
        meal["cook_id"] = cook
    names = dict.fromkeys(meal["contents"].get("ingredients", ()))
    return meal | {"made_of": list(map(past.ref, names))} if names else meal


def _pot(past: Past, pot: Json) -> Json:
    portions = [
        {"ref": past.ref(portion["name"]), "by": portion["by"]}
        for portion in pot.get("portions", ())
    ]
    return pot | {"portions": portions, "previous": list(map(past.ref, pot.get("previous", ())))}


_SHARED: Mapping[str, Conversion] = {"pantry": _stock, "scene": _scene, "meals": _meal}
"""By table. A game's own conversions come after these."""


class _Walk:
    """The campaign in both formats, at one point of its history."""

    def __init__(
        self, game: Manifest, rows: Mapping[Key, str], earlier: Iterable[tuple[Key, str | None]]
    ) -> None:
        """`earlier` holds at least each stock as it was before each step that changed it."""
        self.past = Past(layers.built_in(game.folder / "pack.toml"), rows)
        self.past.ever_held = {
            id
            for (table, id), text in chain(rows.items(), earlier)
            if table == "pantry" and parsed(text).get("lots")
        }
        self._conversions: dict[str, list[Conversion]] = {}
        for table, conversion in (*_SHARED.items(), *game.conversions().items()):
            self._conversions.setdefault(table, []).append(conversion)
        self._readers: defaultdict[Hashable, set[Key]] = defaultdict(set)
        self.rows: dict[Key, str | None] = {key: self._row(key) for key in rows}
        """In format 2."""

    def pot(self, text: str) -> str:
        return self._converted(text, [_pot])

    def back(self, before: Mapping[Key, str | None]) -> Changes:
        """Take back a step. Returns its changes in format 2, with the rows that depend on them."""
        readers: set[Key] = set()
        for key, text in before.items():
            for read in self.past.move(key, text):
                readers.update(self._readers.pop(read, ()))
        changes = {}
        for key in (*before, *sorted(readers.difference(before))):
            earlier, later = self._row(key), self.rows.get(key)
            if key in before or earlier != later:
                changes[key] = earlier, later
                self.rows[key] = earlier
        return changes

    def _row(self, key: Key) -> str | None:
        text = self.past.text(key)
        if text is None or key[0] not in self._conversions:
            return text
        self.past.reads.clear()
        text = self._converted(text, self._conversions[key[0]])
        for read in self.past.reads:
            self._readers[read].add(key)
        return text

    def _converted(self, text: str, conversions: list[Conversion]) -> str:
        """What is damaged stays as it is, for `check` or `import` to name."""
        try:
            row = from_json(text)
            for conversion in conversions:
                row = conversion(self.past, row)
            return to_json(row).decode()
        except (LookupError, ArithmeticError, TypeError, ValueError, AttributeError, Refusal):
            return text


def upgrade_file(db: sqlite3.Connection) -> None:
    (game,) = db.execute("SELECT game FROM campaign").fetchone()
    found = db.execute("SELECT kind, id, data FROM entities")
    rows = {(table, id): text for table, id, text in found}
    steps = db.execute("SELECT number, changes FROM steps ORDER BY number DESC").fetchall()
    walk = _Walk(games.load(game), rows, _earlier_stock(steps))
    changed = [(*key, text) for key, text in walk.rows.items() if text != rows[key]]
    db.executemany("REPLACE INTO entities VALUES (?, ?, ?)", changed)
    for (pot,) in db.execute("SELECT data FROM scratch WHERE name = 'pot'").fetchall():
        db.execute("REPLACE INTO scratch VALUES ('pot', ?)", (walk.pot(pot),))
    for number, packed in tracked("Upgrading history", steps, len(steps)):
        if repacked := _packed_step(walk, packed):
            db.execute("UPDATE steps SET changes = ? WHERE number = ?", (repacked, number))
    # Format 1 kept no list of the rows that an import brought, with no step that made them.
    if opening := [key for key, text in walk.rows.items() if text and key[0] != "settings"]:
        db.execute("REPLACE INTO scratch VALUES ('opening', ?)", (json.dumps(opening),))


def _earlier_stock(steps: list[tuple[int, bytes]]) -> Iterator[tuple[Key, str | None]]:
    for _, packed in tracked("Reading history", steps, len(steps)):
        with suppress(*UNPACKING_ERRORS):
            if row_marker("pantry") in (text := unpack(packed)):
                yield from ((key, before) for key, (before, _) in parse_changes(text).items())


def _packed_step(walk: _Walk, packed: bytes) -> bytes | None:
    """A step's changes in format 2, unless they are the same or cannot be unpacked."""
    try:
        old = parse_changes(unpack(packed))
    except UNPACKING_ERRORS:
        return None
    astray = {key: after for key, (_, after) in old.items() if after != walk.past.text(key)}
    new = walk.back({key: before for key, (before, _) in old.items()})
    # Where a row is not as its step left it, `check` must still find that.
    new |= {key: (new[key][0], after) for key, after in astray.items()}
    return None if new == old else pack_changes(new)


def upgrade_export(
    document: Document, newest_first: list[dict[Key, str | None]]
) -> tuple[Document, Iterator[dict[Key, str | None]]]:
    """It and the rows as they were before each step, in format 2.

    Whatever is repeated or misshapen is passed on, for the audit to refuse.
    """

    def key(table: str, text: str) -> Key:
        found = parsed(text).get("id", 0)
        return table, found if isinstance(found, int) else -1

    tables = document.rows.items()
    present = {key(table, text): text for table, texts in tables for text in texts}
    earlier = (row for before in newest_first for row in before.items())
    walk = _Walk(games.load(document.game), present, earlier)
    rows = {table: [walk.rows[key(table, text)] for text in texts] for table, texts in tables}
    pot = document.pot and walk.pot(document.pot)
    converted = ({k: text for k, (text, _) in walk.back(each).items()} for each in newest_first)
    return document.but(rows=rows, pot=pot), converted

"""A campaign in format 1, at one point of its history, as the conversion of one row sees it."""

import json
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from pydantic_core import from_json

from stockpot.core import layers
from stockpot.core.names import fold
from stockpot.core.pack import Layer

Json = dict[str, Any]
Key = tuple[str, int]
"""A row's table and id."""


class Past:
    """Plain JSON, without defaults. It notes each read, to tell which rows a change affects."""

    def __init__(self, built_in: Layer, rows: Mapping[Key, str]) -> None:
        self.reads: set[Hashable] = set()
        self.ever_held: set[int] = set()
        """The ids of the stock that has lots at any point of the whole history."""
        self._built_in = built_in
        self._tables: dict[str, dict[int, str]] = {}
        self._ids: dict[tuple[str, str], set[int]] = {}
        self._names: dict[Key, str] = {}
        self._rules: Layer | None = None
        self._slugs: dict[str, str] | None = None
        for key, text in rows.items():
            self.move(key, text)

    def text(self, key: Key) -> str | None:
        return self._tables.get(key[0], {}).get(key[1])

    def row(self, table: str, id: int = 0) -> Json:
        """Empty if there is none."""
        self.reads.add((table, id))
        return parsed(self.text((table, id)))

    def rows(self, table: str) -> list[Json]:
        self.reads.add(table)
        return [parsed(text) for _, text in sorted(self._tables.get(table, {}).items())]

    @property
    def rules(self) -> Layer:
        """The game's pack, the homebrew and the settings, merged."""
        self.reads.update(("packs", "settings"))
        if self._rules is None:
            self._rules = layers.merge([*self._packs(), self.row("settings").get("layer", {})])
        return self._rules

    def slug(self, name: str) -> str | None:
        """The catalogue's ingredient of this name. Format 1 told names apart by `fold`."""
        self.reads.add("packs")
        if self._slugs is None:
            listed = layers.merge(self._packs())["ingredients"]
            self._slugs = {fold(entry["name"]): slug for slug, entry in listed.items()}
        return self._slugs.get(fold(name))

    def id_named(self, table: str, name: str) -> int | None:
        """In the party or the pantry."""
        self.reads.add(named := (table, fold(name)))
        return min(self._ids.get(named, ()), default=None)

    def ref(self, name: str) -> Json:
        """A `Ref` to the ingredient of this name."""
        fields = {"name": name, "stock": self.id_named("pantry", name), "slug": self.slug(name)}
        return {key: value for key, value in fields.items() if value is not None}

    def move(self, key: Key, text: str | None) -> list[Hashable]:
        """Put a row in place, or None for no row. Returns the reads that this outdates."""
        table, id = key
        rows = self._tables.setdefault(table, {})
        if text is None:
            rows.pop(id, None)
        else:
            rows[id] = text
        if table in ("packs", "settings"):
            self._rules = None
        if table == "packs":
            self._slugs = None
        return [key, table, *(self._rename(key, text) if table in ("party", "pantry") else ())]

    def _rename(self, key: Key, text: str | None) -> list[Hashable]:
        (table, id), row = key, parsed(text)
        named = row.get("ingredient", row)
        new = fold(str(named.get("name", ""))) if isinstance(named, dict) else ""
        if new == (old := self._names.get(key, "")):
            return []
        self._names[key] = new
        self._ids.get((table, old), set()).discard(id)
        self._ids.setdefault((table, new), set()).add(id)
        return [(table, old), (table, new)]

    def _packs(self) -> list[Layer]:
        return [self._built_in, *(json.loads(pack["layer"]) for pack in self.rows("packs"))]


def parsed(text: str | None) -> Json:
    """Empty for a row that is missing or damaged."""
    try:
        row = from_json(text or "{}")
    except ValueError:
        return {}
    return row if isinstance(row, dict) else {}


Conversion = Callable[[Past, Json], Json]
"""From a row in format 1, which it may change in place, to that row in format 2."""

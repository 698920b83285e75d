"""A campaign's rows, and the rules that its packs and settings come to."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from copy import copy
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, Self

from stockpot.core import layers
from stockpot.core.actor import GM, Actor
from stockpot.core.dice import Roller
from stockpot.core.layers import P
from stockpot.core.lookup import Index, K, Options
from stockpot.core.names import identity
from stockpot.core.pack import names_in
from stockpot.core.rows import Homebrew, Row, Scene, Settings
from stockpot.core.tables import R, Rows


class GameInfo:
    """What is known of a game before its rules are loaded."""

    def __init__(self, slug: str, title: str, folder: Path) -> None:
        self.slug, self.title = slug, title
        self.folder = folder
        """Where its data files and templates are."""
        for file in (self.pack_file, self.demo_file):
            if not file.is_file():
                raise FileNotFoundError(f"{title} needs a {file.name} in {file.parent}")

    @property
    def pack_file(self) -> Path:
        return self.folder / "pack.toml"

    @property
    def demo_file(self) -> Path:
        return self.folder / "demo.toml"


@cache
def _default(kind: type[R]) -> R:
    return kind()


class State(ABC, Generic[P]):
    """Immutable rows in tables. A command changes a fork, which is kept only if it succeeds."""

    pack_type: type[P]
    rules_tables: ClassVar[tuple[str, ...]] = (Settings.table, Homebrew.table)
    """The tables that its rules are made from."""

    def __init__(self, info: GameInfo, rows: Iterable[Row] = (), next_id: int = 1) -> None:
        self.info, self.slug = info, info.slug
        by_table: dict[str, list[Row]] = {table: [] for table in self.row_types()}
        for row in rows:
            by_table[row.table].append(row)
        self.tables: dict[str, Rows[Any]] = {name: Rows(r) for name, r in by_table.items()}
        self.next_id = next_id
        self.actor = GM
        self.dice = Roller(Random(0))
        self._rules: P | None = None
        self._indexes: dict[str, dict[Hashable, Index[Any]]] = {name: {} for name in self.tables}

    @classmethod
    @abstractmethod
    def row_types(cls) -> dict[str, type[Row]]:
        """Every kind of row that the game stores, by its table."""

    @property
    def title(self) -> str:
        return self.info.title

    def base_pack(self) -> Path | str:
        """The lowest layer of its rules: a TOML file, or JSON itself."""
        return self.info.pack_file

    def blank(self) -> Self:
        """The same game with no rows, and so no homebrew."""
        return type(self)(self.info)

    def fork(self, actor: Actor | None = None) -> Self:
        twin = copy(self)
        twin.tables = {name: table.copy() for name, table in self.tables.items()}
        twin._indexes = self._indexes.copy()
        twin.actor = actor or self.actor
        return twin

    def with_only(self, kind: type[R], rows: Iterable[R]) -> Self:
        """A fork to try things on, in which one table holds nothing but these rows."""
        twin = self.fork()
        twin.tables[kind.table], twin._indexes[kind.table] = Rows(rows), {}
        return twin

    def table(self, kind: type[R]) -> Rows[R]:
        return self.tables[kind.table]

    @property
    def scene(self) -> Scene:
        return self.table(Scene).get(0) or _default(Scene)

    @property
    def settings(self) -> Settings:
        return self.table(Settings).get(0) or Settings()

    @property
    def packs(self) -> list[Homebrew]:
        """From the lowest layer up."""
        return sorted(self.table(Homebrew), key=lambda pack: pack.id)

    def add(self, row: R) -> R:
        """Store a new row under an id that has never been used, not even by an undone step."""
        self.next_id += 1
        return self.put(row.but(id=self.next_id - 1))

    def put(self, row: R) -> R:
        self.tables[row.table].put(row)
        self._changed(row)
        return row

    def keep(self, row: R) -> R:
        """Store a row, whether or not it has an id yet."""
        return self.put(row) if row.id else self.add(row)

    def remove(self, row: Row) -> None:
        self.tables[row.table].remove(row.id)
        self._changed(row)

    def _changed(self, row: Row) -> None:
        self._indexes[row.table] = {}
        if row.table in self.rules_tables:
            self._rules, self._indexes = None, {name: {} for name in self.tables}

    def index(self, table: str, variant: Hashable, build: Callable[[], Options[K]]) -> Index[K]:
        """Names from a table and the rules. Forks share them until one of the two changes."""
        kept = self._indexes[table]
        if variant not in kept:
            kept[variant] = Index(build())
        return kept[variant]

    @property
    def rules(self) -> P:
        if self._rules is None:
            homebrew = tuple(pack.layer for pack in self.packs)
            settings = json.dumps(self.settings.layer, sort_keys=True)
            self._rules = layers.load(self.pack_type, self.base_pack(), homebrew, settings)
        return self._rules

    def catalogue_slug(self, name: str) -> str | None:
        """The slug of the one ingredient in the catalogue that a whole name or alias means."""
        names = self.index(Homebrew.table, "catalogue", lambda: names_in(self.rules.ingredients))
        return names.exact(name)

    def slug_named(self, name: str) -> str | None:
        """The slug of the catalogue's ingredient with this very name: no alias or lookalike."""
        entry = self.rules.ingredients.get(slug := self.catalogue_slug(name) or "")
        return slug if entry and identity(entry.name) == identity(name) else None

    def set_rule(self, section: str, key: str, value: object) -> None:
        if not self.actor.is_gm:
            # A player only supposes a rule, in a view that holds no packs to layer again.
            supposed = getattr(self.rules, section).but(**{key: value})
            self._rules = self.rules.but(**{section: supposed})
            return
        layer = self.settings.layer
        self.put(Settings(layer=layer | {section: layer.get(section, {}) | {key: value}}))

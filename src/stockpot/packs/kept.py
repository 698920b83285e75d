"""Entries that outlive their pack, because the campaign or another pack still uses them."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from stockpot.core import limits
from stockpot.core.names import identity, slugify
from stockpot.core.pack import Entry, Layer, Pack, Usage

KEPT = "Kept"
"""The pack that holds those entries. It lies beneath the others, and is rebuilt at each change."""
KEPT_ID = 0
Key = tuple[str, str]
"""An entry's section and slug."""


def dump_entry(entry: Entry) -> dict[str, Any]:
    return entry.model_dump(exclude_defaults=True)


def as_layer(entries: Iterable[tuple[Key, dict[str, Any] | None]]) -> Layer:
    layer: Layer = {}
    for (title, slug), fields in entries:
        layer.setdefault(title, {})[slug] = fields
    return layer


def dropped_from(before: Pack, merged: Layer) -> dict[Key, Entry]:
    """The entries that have gone, or of which only another pack's changes are left."""
    gone, merged = {}, before.filled_in(merged)
    for title, section in before.sections().items():
        kind = type(next(iter(section.values()), Entry(name="any")))
        required = {name for name, field in kind.model_fields.items() if field.is_required()}
        left = merged.get(title, {})
        for slug, entry in section.items():
            if not isinstance(left.get(slug), dict) or not required <= left[slug].keys():
                gone[title, slug] = entry
    return gone


class KeptEntries:
    """Collects the dropped entries that are still in use, and all that those link to."""

    def __init__(self, before: Pack, after: Pack, dropped: dict[Key, Entry]) -> None:
        self.before, self.after = before, after
        """`after` still holds every dropped entry."""
        self.dropped = dropped
        self.users: dict[Key, str] = {}
        """Each entry to keep, and the first thing found to use it."""
        self._copies: dict[Key, str] = {}

    def keep(self, key: Key, user: str) -> None:
        if key in self.dropped and key not in self.users:
            self.users[key] = user
            self.follow([Usage(self.dropped[key].name, self.dropped[key].links())])

    def follow(self, uses: Iterable[Usage]) -> None:
        for user, links in uses:
            for link in links:
                for key in self.before.homes(link):
                    self.keep(key, user)

    def differs(self, title: str, slug: str) -> bool:
        return getattr(self.before, title).get(slug) not in (None, getattr(self.after, title)[slug])

    def earlier(self, title: str, slug: str, user: str) -> str:
        """Keep a copy of an entry as it was, for a user that the new one breaks. Gives its slug."""
        if not self.differs(title, slug):
            return slug
        if (title, slug) not in self._copies:
            taken = {*getattr(self.after, title), *self._copies.values()}
            copy = next(s for s in map(slugify, _names(slug)) if s not in taken)
            self._copies[title, slug] = copy
            self.dropped[title, copy] = getattr(self.before, title)[slug]
            self.keep((title, copy), user)
        return self._copies[title, slug]

    def kept(self) -> Iterator[tuple[Key, Entry]]:
        """Each entry to keep, renamed if a current entry has taken its name."""
        taken: dict[str, set[str]] = {}
        for key in self.users:
            title, entry = key[0], self.dropped[key]
            if title not in taken:
                living = (
                    e
                    for s, e in getattr(self.after, title).items()
                    if (title, s) not in self.dropped
                )
                taken[title] = {identity(name) for e in living for name in (e.name, *e.aliases)}
            name = next(name for name in _names(entry.name) if identity(name) not in taken[title])
            aliases = [alias for alias in entry.aliases if identity(alias) not in taken[title]]
            taken[title].update(map(identity, (name, *aliases)))
            yield key, entry.but(name=name, aliases=aliases)


def _names(name: str) -> Iterator[str]:
    stem = name[: limits.NAME - 20]
    yield from (name, f"{stem} (earlier)")
    yield from (f"{stem} (earlier {number})" for number in count(2))

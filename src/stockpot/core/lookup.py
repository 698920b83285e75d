"""Finding what a person means by a name."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeVar

from stockpot.core import limits
from stockpot.core.errors import Refusal
from stockpot.core.names import fold, identity
from stockpot.core.phrases import Fix
from stockpot.core.words import grouped, listing

K = TypeVar("K")
Options = Mapping[K, Sequence[str]]
"""Each thing's names: the one shown to people first, then its aliases."""
_LAST = chr(0x10FFFF)


def _key(name: str) -> str:
    """Equal for two names that are one, or that fold alike: two apostrophes outlast `fold`."""
    return fold(name).replace("`", "").replace("\u02bc", "")


class Index(dict[K, Sequence[str]]):
    """Options that arrange themselves at the first look-up, so that no later one reads them all."""

    @cached_property
    def _by_key(self) -> dict[str, list[K]]:
        return grouped((_key(name), key) for key, names in self.items() for name in names)

    @cached_property
    def _alphabetical(self) -> list[tuple[str, int, K]]:
        return sorted((fold(names[0]), n, key) for n, (key, names) in enumerate(self.items()))

    @cached_property
    def _shown(self) -> dict[str, str]:
        return {fold(name): names[0] for names in self.values() for name in names}

    def similar(self, typed: str) -> list[K]:
        """The options that have this name or alias, but for accents and punctuation."""
        return list(dict.fromkeys(self._by_key.get(_key(typed), ())))

    def whole(self, typed: str) -> list[K]:
        """The options with this very name; else with it loosely; else with it as an alias."""
        similar = self.similar(typed)
        for part, key_of in product((slice(1), slice(1, None)), (identity, fold)):
            if found := [key for key in similar if key_of(typed) in map(key_of, self[key][part])]:
                # A name that several things bear, as meals may, means the first.
                return found[:1] if (part, key_of) == (slice(1), identity) else found
        return []

    def exact(self, typed: str) -> K | None:
        """The one option that `typed` names in full."""
        found = self.whole(typed)
        return found[0] if len(found) == 1 else None

    def starting(self, typed: str) -> list[K]:
        """The options whose name begins so, in their own order."""
        if not (start := fold(typed)):
            return []
        first, last = (bisect_left(self._alphabetical, (end,)) for end in (start, start + _LAST))
        return [key for _, _, key in sorted(self._alphabetical[first:last], key=lambda e: e[1])]

    def holding(self, typed: str) -> list[str]:
        """The names that have this somewhere in them."""
        part = fold(typed)
        found = ((n, key) for name, n, key in self._alphabetical if part in name)
        return [self[key][0] for _, key in sorted(found)]

    def close(self, typed: str, cutoff: float = 0.6) -> list[str]:
        """The names that `typed` may be a slip for, best first."""
        from rapidfuzz import fuzz, process

        found = process.extract(
            fold(typed), self._shown.keys(), scorer=fuzz.ratio, limit=3, score_cutoff=100 * cutoff
        )
        return list(dict.fromkeys(self._shown[name] for name, _, _ in found))


def indexed(options: Options[K]) -> Index[K]:
    return options if isinstance(options, Index) else Index(options)


def exact(typed: str, options: Options[K]) -> K | None:
    return indexed(options).exact(typed)


def close(typed: str, options: Options[K]) -> list[str]:
    return indexed(options).close(typed)


def alike(name: str, options: Options[K]) -> list[str]:
    """The other names that a new one could be taken for: loosely, by alias, or as its start."""
    new = fold(name)
    return [
        names[0]
        for names in options.values()
        if (
            new in map(fold, names) or fold(names[0]).startswith(new) or new == f"{fold(names[0])}s"
        )
        and identity(names[0]) != identity(name)
    ]


class Resolved(NamedTuple):
    """What the names in a player's command meant in their view.

    The true state holds more names, which could make theirs ambiguous or mean something else.
    """

    names: dict[tuple[str, str], set[str]]
    """By what was looked for and what was typed."""
    is_replay: bool


_resolved: ContextVar[Resolved | None] = ContextVar("resolved", default=None)


@contextmanager
def _resolving(resolved: Resolved) -> Iterator[Resolved]:
    token = _resolved.set(resolved)
    try:
        yield resolved
    finally:
        _resolved.reset(token)


def recording_matches() -> AbstractContextManager[Resolved]:
    """Inside, `match` notes what it finds."""
    return _resolving(Resolved({}, is_replay=False))


def replaying_matches(recorded: Resolved) -> AbstractContextManager[Resolved]:
    """Inside, `match` finds only what it found before, or a whole name."""
    return _resolving(recorded._replace(is_replay=True))


def was_matched(typed: str, what: str) -> bool:
    """Whether it is being replayed, so that only `match` may look it up."""
    resolved = _resolved.get()
    return bool(resolved and resolved.is_replay and (what, typed) in resolved.names)


def match(typed: str, options: Options[K], what: str, fix: str = "") -> K:
    """The one option that `typed` names. A near miss is a suggestion, never a guess."""
    resolved, index = _resolved.get(), indexed(options)
    if resolved is None or not resolved.is_replay:
        key = _match(typed, index, what, fix)
        if resolved:
            resolved.names.setdefault((what, typed), set()).add(index[key][0])
        return key
    if meant := resolved.names.get((what, typed)):
        found = [k for name in sorted(meant) for k in index.similar(name) if index[k][0] == name]
    else:
        found = index.whole(typed)
    if not found:
        raise Refusal(f"There is no {what} called '{typed}'.")
    return found[0]


def _match(typed: str, options: Index[K], what: str, fix: str) -> K:
    whole = options.whole(typed)
    begun = whole or options.starting(typed)
    if len(begun) == 1:
        return begun[0]
    if begun:
        choices = listing((options[key][0] for key in begun), "or")
        fix = "Type its name exactly." if whole else "Type more of the name."
        raise Refusal(f"'{typed}' could be {choices}. {fix}")
    hint = ""
    if suggestions := (fold(typed)[2:] and options.holding(typed)) or options.close(typed):
        hint = f"Did you mean {listing(suggestions, 'or')}?"
    elif options and not fix:
        hint = f"Choose {listing((names[0] for names in options.values()), 'or')}."
    raise Refusal(f"There is no {what} called '{typed}'.", Fix(hint), Fix(fix))


def known_or_new(typed: str, options: Options[K], what: str) -> K | None:
    """For lists that a table may extend: a whole name, None for a new one, but never a slip."""
    options = indexed(options)
    if (found := options.exact(typed)) is not None:
        return found
    wanted = fold(typed)
    if not wanted or len(typed) > limits.NAME:
        raise Refusal(
            f"'{typed}' cannot name a {what}. Use up to {limits.NAME} characters, "
            "with at least one letter or digit."
        )
    cut_short = [options[key][0] for key in options.starting(typed) if len(wanted) > 2]
    if suggestions := cut_short or options.close(typed, cutoff=0.8):
        raise Refusal(
            f"There is no {what} called '{typed}'. Did you mean {listing(suggestions, 'or')}? "
            f"A {what} of your own needs a name less like it, or a homebrew pack."
        )
    return None

"""Every pot that a system can tell from the others or, past a limit, some and their neighbours."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np

from stockpot.core import progress
from stockpot.core.planning import Budget

from ..rules import recipes
from .arrays import Digest, Ints, salts
from .pantry import Pantry
from .pots import Pots

_WORK, _BYTES = 40, 70
"""For each pot that may be held: the rows to make on the way, and the memory to hold them in."""
_CALL = 500
"""What turning to another pile counts as, in rows."""
_BLOCK = 50_000
"""Rows to grow at a time."""
_SWAPS = 5_000
"""Past this many, neighbours only add or take away."""
Rows = list[Ints]
"""For some pots, a column for each digest; and last their piles, with any 0s first."""
Counts = Counter[int]
"""A pot, as portions of each of the pantry's ingredients."""
_SIZE, _KINDS, _LED, _HASH, _SLOTS, _RULED_OUT = range(6)


class Enumeration:
    """Ingredient by ingredient, each pot so far is tried with each pile.

    Of the pots that agree in every digest, the smallest is kept.
    """

    def __init__(self, pantry: Pantry, limit: int) -> None:
        self._pantry, self._room, self._budget = pantry, limit, Budget(_WORK * limit)
        self._bytes = _BYTES * limit
        self._sample = min(limit // 10, 5 * limit // len(pantry.piles)) + 1
        """Pots to keep once there are too many: few enough to try them with every pile."""
        rooms = np.array([recipes.room(recipe) for recipe in pantry.closed])
        misfits = np.ones((len(pantry.samples) + 1, len(rooms)), dtype=bool)
        for n, recipe in enumerate(pantry.closed):
            for slot in recipe.needs:
                misfits[:, n] &= pantry.fits(slot).marks == 0
        misfits[0] = False
        self._open = np.packbits(np.arange(pantry.most + 1)[:, None] <= rooms, axis=1)
        """By size, a bit for each closed recipe that has room for so many."""
        caps = [(pantry.total(node), most) for node, most in pantry.problem.caps()]
        caps = [(Digest(t.marks.astype(np.int16)), n) for t, n in caps if t.marks.max() <= 1]
        rest = [
            *pantry.hashes,
            Digest(np.packbits(misfits, axis=1), np.bitwise_or),
            *pantry.extremes,
        ]
        self._digests = [pantry.size, pantry.kinds, pantry.kinds]
        self._digests += map(pantry.piled, [*rest, *(digest for digest, _ in caps)])
        self._salts = np.array(salts(len(self._digests) + 100))
        self._caps = {_SIZE: pantry.most, _KINDS: pantry.most_kinds}
        self._caps |= {3 + len(rest) + n: most for n, (_, most) in enumerate(caps)}

    @property
    def exact(self) -> bool:
        return self._budget.exact

    def _grown(self, rows: Rows, pile: int) -> Rows:
        """Those of these pots that have room for a pile, with it added."""
        fits = rows[_LED] != self._pantry.piles[pile].leads
        for n, most in self._caps.items():
            if mark := self._digests[n].marks[pile]:
                fits &= rows[n] <= most - mark
        *digested, piles = _taken(rows, np.flatnonzero(fits))
        self._budget.spend(_CALL + len(piles) + len(fits) // 20)
        added = np.full((len(piles), 1), pile, dtype=piles.dtype)
        piles = np.hstack([piles if piles[:, 0].any() else piles[:, 1:], added])
        digests = zip(self._digests, digested, strict=True)
        return [*(digest.fold(held, digest.marks[pile]) for digest, held in digests), piles]

    def _hash(self, rows: Rows) -> Ints:
        size, key = rows[_SIZE], rows[_HASH].copy()
        others = [np.minimum(size, self._pantry.enough), rows[_KINDS], rows[_LED]]
        others += rows[_RULED_OUT + 1 : -1]
        if self._pantry.closed:
            is_open: Any = (self._open[size] & ~rows[_RULED_OUT]).any(axis=1)
            others += [is_open, rows[_SLOTS] * is_open]
        for column, salt in zip(others, self._salts, strict=False):
            key += column * salt
        return key

    def _sift(self, *groups: list[Rows]) -> int:
        """Drops the repeats from these blocks, and says how many rows are left.

        Past the limit it keeps as many of each size, by their fingerprints and so at random.
        """
        blocks = [rows for group in groups for rows in group]
        size = np.concatenate([rows[_SIZE] for rows in blocks])
        order = _smallest(np.concatenate([*map(self._hash, blocks)]), size)
        widest = max(sum(column[:1].nbytes for column in rows) for rows in blocks)
        self._room = min(self._room, self._bytes // max(widest, 1))
        if len(order) > self._room:
            self._budget.exact, self._room = False, self._sample
            order = order[np.argsort(size[order], kind="stable")]
            rank = np.arange(len(order)) - np.searchsorted(size[order], size[order])
            order = order[rank <= self._room // np.count_nonzero(np.bincount(size))]
        kept = np.zeros(len(size), dtype=bool)
        kept[order] = True
        for rows in blocks:
            own, kept = kept[: len(rows[0])], kept[len(rows[0]) :]
            rows[:] = rows if own.all() else _taken(rows, np.flatnonzero(own))
        return len(order)

    def _sorted_out(self, rows: Rows, portions: int, kinds: int) -> tuple[Rows, Rows]:
        """Those with room, and those without. None that so many more could not make enough."""
        pantry = self._pantry
        has_room = (rows[_SIZE] < pantry.most) & (rows[_KINDS] - rows[_LED] < pantry.most_kinds)
        will_do = rows[_SIZE] + portions * has_room >= pantry.least
        will_do &= rows[_KINDS] + kinds * has_room >= pantry.least_kinds
        open_, full = np.flatnonzero(will_do & has_room), np.flatnonzero(will_do & ~has_room)
        return _taken(rows, open_), _taken(rows, full)

    def pots(self) -> Pots:
        pantry, piles = self._pantry, defaultdict[int, list[int]](list)
        for number, pile in enumerate(pantry.piles):
            piles[pile.ingredient].append(number)
        nothing = np.zeros((1, 1), dtype=np.min_scalar_type(len(pantry.piles)))
        kinds = [*(each.kind for each in pantry.ingredients), None]
        spare = sum(counts := [len(e.portions) for e in pantry.ingredients]) - np.cumsum(counts)
        spare_kinds = len({*kinds}) - 1 - np.cumsum([a != b for a, b in pairwise(kinds)])
        # Only pots with room are looked at again, and repeats go whenever the rows have trebled.
        open_, full, most = [[*(t.marks[:1] for t in self._digests), nothing]], list[Rows](), 1_000
        for number, ingredient in enumerate(pantry.ingredients):
            progress.report("Listing the pots", number / len(pantry.ingredients))
            made = [] if ingredient.least else [list(rows) for rows in open_]
            full = [] if ingredient.least else full
            held = sum(len(rows[0]) for rows in full + made)
            for added, rows in product(piles[number], open_):
                if self._budget.spend(0):
                    made.append(self._grown(rows, added))
                    if (held := held + len(made[-1][0])) > most:
                        most = min(
                            1_000 + 3 * (held := self._sift(full, made)), self._room * 7 // 6
                        )
                        most, full = max(most, held + _CALL), list(_in_blocks(full))
            open_.clear()
            for rows in _in_blocks(made):
                if kinds[number + 1] != ingredient.kind:
                    rows[_LED] = np.zeros_like(rows[_LED])
                more, done = self._sorted_out(rows, spare[number], spare_kinds[number])
                open_.append(more)
                full += [done] if len(done[0]) else []
        if not (blocks := full + open_):
            return _table(pantry, nothing[:0])
        self._sift(blocks)
        return _table(pantry, _stacked([_let_go(rows) for rows in blocks]))


def _smallest(hashes: Ints, size: Ints) -> Ints:
    """For each fingerprint in order, the first of the smallest rows that have it."""
    order = np.argsort(hashes)
    hashes.sort()
    is_new = np.append(True, hashes[1:] != hashes[:-1])[: len(size)]
    order += np.multiply(size[order], len(size), out=hashes, dtype=np.int64)
    del hashes
    least: Ints = np.minimum.reduceat(order, np.flatnonzero(is_new))
    least %= max(len(size), 1)
    return least


def _taken(rows: Rows, places: Ints) -> Rows:
    return [column.take(places, axis=0) for column in rows]


def _let_go(rows: Rows) -> Ints:
    """Only their piles are kept."""
    del rows[:-1]
    return rows.pop()


def _stacked(piles: Sequence[Ints]) -> Ints:
    width = max(some.shape[1] for some in piles)
    whole, start = np.zeros((sum(map(len, piles)), width), dtype=piles[0].dtype), 0
    for some in piles:
        whole[start : (start := start + len(some)), -some.shape[1] :] = some
    return whole


def _in_blocks(made: list[Rows]) -> Iterator[Rows]:
    """The same rows in fewer blocks. It empties the list, so that their memory is let go."""
    while made:
        some = [made.pop(0)]
        while made and len(made[0][0]) + sum(len(rows[0]) for rows in some) <= _BLOCK:
            some.append(made.pop(0))
        *digested, piles = zip(*some, strict=True)
        yield [*map(np.concatenate, digested), _stacked(piles)]


def _table(pantry: Pantry, piles: Ints) -> Pots:
    piles.sort(axis=1)
    order = np.argsort(pantry.size.over(piles.T), kind="stable")
    return Pots(pantry, np.array([line.take(order) for line in piles.T]))


def table(pantry: Pantry, pots: Iterable[Counts]) -> Pots:
    """Those of these pots that the pantry can make."""
    known = {(p.ingredient, p.leads, len(p.portions)): n for n, p in enumerate(pantry.piles)}
    must = Counter({n: each.least for n, each in enumerate(pantry.ingredients) if each.least})
    found: dict[tuple[int, ...], None] = {}
    for counts in pots:
        kinds, piles = set[str](), list[int]()
        for number, count in sorted((counts | must).items()):
            kind = pantry.ingredients[number].kind
            piles.append(known.get((number, kind not in kinds, count), 0))
            kinds.add(kind)
        found[tuple(piles) if all(piles) else ()] = None
    rows = [piles for piles in found if piles]
    width = max(map(len, rows), default=1)
    padded = [piles + (0,) * (width - len(piles)) for piles in rows]
    return _table(pantry, np.array(padded, dtype=np.int32).reshape(-1, width))


def neighbours(pantry: Pantry, piles: Sequence[int]) -> Iterator[Counts]:
    """A pot with one portion or all of an ingredient taken out, or put in, or both."""
    held = (pantry.piles[n] for n in piles if n)
    counts = Counter({pile.ingredient: len(pile.portions) for pile in held})
    less = [counts - Counter({n: out}) for n, count in counts.items() for out in {1, count}]
    most = {pile.ingredient: len(pile.portions) for pile in pantry.piles[1:]}
    yield from less
    swapped = less if len(less) * len(most) <= _SWAPS else []
    for rest, number in product([counts, *swapped], most):
        room = min(pantry.most - rest.total(), most[number] - rest[number])
        for count in {1, room} if room > 0 else ():
            yield Counter({**rest, number: rest[number] + count})


def recipe_pots(pantry: Pantry) -> Iterator[Counts]:
    """For each recipe with slots, a pot that may well fill them: the narrowest choose first."""
    firsts = {p.ingredient: p.samples[0] for p in pantry.piles if p.leads}
    for recipe in pantry.problem.game.rules.recipes.values():
        counts = Counts()
        for slot in sorted(recipe.needs, key=lambda slot: pantry.fits(slot).marks.sum()):
            fitting = [n for n, sample in firsts.items() if pantry.fits(slot).marks[sample]]
            for _ in range(slot.count):
                free = [n for n in fitting if not (slot.different and counts[n])]
                left = {n: len(pantry.ingredients[n].portions) - counts[n] for n in free}
                counts.update([max(left, key=left.__getitem__)] if left else [])
        yield counts
        for number in firsts if 0 < counts.total() < pantry.least else ():
            yield counts + Counter({number: pantry.least - counts.total()})

"""Every pot that a system can tell from the others, as arrays.

A pot is known by its tallies, which are all that formulas and recipes see of it, and its parts,
which are the kinds in it that carry effects. Of pots that agree in both, the smallest is kept.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from stockpot.core import limits, pot
from stockpot.core.breakdown import net
from stockpot.core.errors import Refusal
from stockpot.core.planning import Budget, supply

from ..rules import meal
from ..rules.context import Context
from ..rules.effects import stock_of
from ..rules.formulas.functions import same
from ..rules.formulas.tree import Node
from ..rules.recipes import KIND
from ..rules.sections import Recipe
from . import columns
from .columns import FAILED, FIXED, Codes, Column, Columns, Ints, attempt, classes
from .reading import Reading, step

POTS = 600_000
"""Different pots to hold."""
CELLS = 40_000_000
"""Pots times what is known of each."""
WORK = 400_000_000
"""Cells to fill in listing them."""
_STEP = 500
"""What one step of Python counts as, in cells."""
_SIZE, _KINDS, _TRAIL, _TALLIES = range(4)


class Tally(NamedTuple):
    entry: Callable[[Context], Any]
    """What the portion at hand adds."""
    shorten: Callable[[tuple[Any, ...]], Any] = lambda entries: tuple(sorted(entries, key=repr))

    def join(self, one: Any, other: Any) -> Any:
        if one is FAILED or other is FAILED:
            return FAILED
        return attempt(self.shorten, one + other) if other else one


class Handful(NamedTuple):
    """Portions of one kind."""

    names: tuple[str, ...]
    tallies: tuple[Any, ...]
    """The last is its part."""


def _values(member: Context) -> dict[str, Any]:
    return member.facts.pot[member.portion or 0]


def _seen(keys: Sequence[str], member: Context) -> tuple[str]:
    """A portion's kind stands for its `copies`, which are not known until the pot is full."""
    return (repr([_values(member).get(KIND if key == "copies" else key) for key in keys]),)


def _aggregate(node: Node) -> Tally:
    if columns.is_itemised(node):
        return Tally(partial(columns.entry, node), partial(columns.shortened, node))
    return Tally(partial(_seen, sorted(node.keys("pot"))))


def _slots(reading: Reading, recipe: Recipe) -> Tally:
    """Which slots each portion fits. It fails once the pot can never make the recipe."""
    slots, trees = recipe.needs, reading.trees(slot.where for slot in recipe.needs)
    keys = reading.keys((slot.where for slot in slots), "ingredient")
    if "copies" in keys or any(tree.scopes - FIXED - {"ingredient"} for tree in trees):
        return Tally(partial(_seen, ["name", KIND, *sorted(keys)]))
    room = sum(slot.count if slot.most is None else slot.most for slot in slots)

    def entry(member: Context) -> Any:
        values = _values(member)
        named = [not s.ingredient or same(s.ingredient, values["name"]) for s in slots]
        fits = [n and attempt(member.holds, s.where) for n, s in zip(named, slots, strict=True)]
        if not any(fits):
            return () if recipe.extras else FAILED
        return (repr((fits, any(slot.different for slot in slots) and values[KIND])),)

    return Tally(entry, lambda e: tuple(sorted(e)) if recipe.extras or len(e) <= room else FAILED)


def _steps(reading: Reading) -> Tally:
    """How far the portions move each summed meter: by shared effect, or by meter and outcome."""
    shared = [
        (str(n), e) for n, e in enumerate(reading.shared) if e.each and e.meter in reading.summed
    ]
    own = {
        stock.name: [
            (repr((e.meter, e.on)), e)
            for e in reading.effects_of(stock.ingredient)
            if e.meter in reading.summed
        ]
        for stock in reading.request.stocks
    }
    is_by_portion = reading.game.rules.cooking.own_effects == "each portion"

    def entry(member: Context) -> Any:
        values = _values(member)
        effects = shared * values["once"] + own[values["stock#"]] * (
            values["once"] or is_by_portion
        )
        return tuple((label, step(member, effect)) for label, effect in effects)

    return Tally(entry, lambda steps: tuple(sorted(net(steps).items())))


def _part(reading: Reading) -> Tally:
    """Where parts do not add up their order may matter, so each is known by its name."""
    rules, summed = reading.game.rules, reading.summed
    effects = (e for e in reading.shared + reading.own if e.meter not in summed)
    keys = reading.keys(reading.formulas(effects), "ingredient")
    own = {
        stock.name: repr([e.model_dump(exclude_defaults=True) for e in kept])
        for stock in reading.request.stocks
        if (kept := [e for e in reading.effects_of(stock.ingredient) if e.meter not in summed])
    }
    each = any(e.meter not in summed for e in reading.each)
    seen = sorted(keys if reading.adds_up else {*keys, "stock#"})

    def entry(member: Context) -> Any:
        values = _values(member)
        effects = own.get(values["stock#"])
        if values["once"] or (effects and rules.cooking.own_effects == "each portion"):
            return ((effects, values["once"], _seen(seen, member)),) if effects or each else ()
        return ("copy",) if "copies" in keys and (own or each) else ()

    return Tally(entry)


class Pots:
    def __init__(self, reading: Reading, *, by_cost: bool) -> None:
        self._reading, game = reading, reading.game
        cooking, self._budget = game.rules.cooking, Budget(WORK)
        self._least, self._enough = reading.span(cooking.least_portions)
        self._most = min(reading.span(cooking.most_portions)[1], limits.PORTIONS)
        self._most_kinds = reading.span(cooking.most_kinds)[1]
        costs = {name for p in reading.payers for name in (*p.cost, *p.serving_cost)}
        paid = {stock.name for name in costs if (stock := stock_of(game, name))}
        paid = set() if game.unlimited or not self._most else paid
        formulas = [*reading.making, *reading.whens, *reading.eating]
        formulas += [rule.that for rule in cooking.requires]
        costly = [
            text for text in (*reading.allowing, *reading.serving_costs) if text not in formulas
        ]
        self.by_cost = by_cost or not (
            paid or any("pot" in t.scopes for t in reading.trees(costly))
        )
        """Whether pots that differ only in what they cost, or in their limits, are kept apart."""
        self._paid = paid if self.by_cost else set()
        formulas += costly if self.by_cost else []
        self._ages = "minutes_old" in reading.keys(formulas, "pot", "ingredient")
        totals = {
            columns.form(node): _aggregate(node)
            for node in columns.aggregates(reading.trees(formulas), "pot")
        }
        slots = [
            _slots(reading, r) for r in game.rules.recipes.values() if r.needs or r.extras is False
        ]
        spent = Tally(lambda m: tuple({_values(m)["stock#"]} & self._paid))
        self._tallies = [*totals.values(), *slots, _steps(reading), spent, _part(reading)]
        self._caps = {list(totals).index(columns.form(n)): most for n, most in reading.caps()}
        self._codes = [Codes({(): 0}) for _ in self._tallies]
        self._starts, self._trail = [1], list[tuple[Ints, Handful]]()

        table = self._list()
        table = table[table[:, _SIZE] >= self._least]
        self.size, self.kinds, self._ends, *rest = np.ascontiguousarray(table.T)
        tallies = [Column(c, list(k)) for c, k in zip(rest, self._codes[:-1], strict=False)]
        self.columns = Columns(reading.context, dict(zip(totals, tallies, strict=False)), len(self))
        self.slots = [column.codes for column in tallies[len(totals) : -2]]
        self.steps = tallies[-2].codes
        """How far it moves the summed meters."""
        self.spent = tallies[-1].codes
        """Its portions that could also have paid a cost."""
        self.parts = table[:, _TALLIES + len(tallies) :]
        """A row for each pot, in which 0 is no part."""
        self.exact = self._budget.exact

    def __len__(self) -> int:
        return len(self.size)

    def handfuls(self, row: int) -> Iterator[tuple[int, tuple[str, ...]]]:
        """Each kind in a pot: its part, and its portions."""
        link = int(self._ends[row])
        while link:
            place = bisect_right(self._starts, link) - 1
            parents, handful = self._trail[place]
            yield self._codes[-1][handful.tallies[-1]], handful.names
            link = int(parents[link - self._starts[place]])

    def _kinds(self) -> list[list[Any]]:
        """The stocks of each kind, weakest first. Those that must go in lead."""
        reading, kinds = self._reading, defaultdict[str, list[Any]](list)
        game, must = reading.game, reading.request.must
        for stock in reading.request.stocks:
            with suppress(Refusal):
                first = (
                    pot.fill(game, [stock.name]) if self._ages else [pot.Portion(stock.ingredient)]
                )
                [values] = meal.pot_values(game, first)
                strength = reading.context.but(pot=[values]).at(0)(game.rules.cooking.strongest)
                kinds[values[KIND]].append((-strength, values["name"], stock, values))
        ranked = [
            [e[2:] for e in sorted(each, key=lambda e: e[:2])[::-1]] for each in kinds.values()
        ]
        return sorted(
            ranked,
            key=lambda kind: (
                not any(must[stock.name] for stock, _ in kind),
                any(stock.name in self._paid for stock, _ in kind),
            ),
        )

    def _entries(self, values: dict[str, Any]) -> tuple[Any, ...]:
        member = self._reading.context.but(pot=[values]).at(0)
        return tuple(tally.join((), tally.entry(member)) for tally in self._tallies)

    def _joined(self, one: Handful, other: Handful) -> Handful:
        self._budget.spend(_STEP * len(self._tallies))
        tallies = map(Tally.join, self._tallies, one.tallies, other.tallies)
        return Handful(one.names + other.names, tuple(tallies))

    def _piles(self, stock: Any, values: dict[str, Any], leads: bool) -> Iterator[Handful]:
        """One portion of a stock, then two, for as long as one more makes a difference."""
        game, must = self._reading.game, self._reading.request.must[stock.name]
        most, values = min(supply(game, stock), self._most), values | {"stock#": stock.name}
        aged = pot.fill(game, [stock.name] * most) if self._ages and most else []
        pile, more = Handful((), ((),) * len(self._tallies)), None
        for n in range(most):
            if aged:
                values |= {"minutes_old": meal.pot_values(game, [aged[n]])[0]["minutes_old"]}
            if more is None or n == 1 or aged:
                more = Handful((stock.name,), self._entries(values | {"once": leads and not n}))
            before, pile = pile, self._joined(pile, more)
            if n >= max(1, must, self._enough) and pile.tallies == before.tallies and not aged:
                return
            if n + 1 >= must:
                yield pile

    def _handfuls(self, kind: Sequence[Any]) -> list[Handful]:
        """The strongest stock in a handful leads it, and any weaker ones follow."""

        def different(handfuls: list[Handful]) -> list[Handful]:
            kept: dict[Hashable, Handful] = {}
            for each in sorted(handfuls, key=lambda each: len(each.names)):
                if len(each.names) <= self._most:
                    kept.setdefault((each.tallies, min(len(each.names), self._enough)), each)
            return list(kept.values())

        def added(piles: Iterator[Handful]) -> list[Handful]:
            return [self._joined(p, f) for p in piles for f in followers if self._budget.spend()]

        found, followers = list[Handful](), [Handful((), ((),) * len(self._tallies))]
        for place, (stock, values) in enumerate(kind, 1):
            is_optional = not self._reading.request.must[stock.name]
            found = different(found * is_optional + added(self._piles(stock, values, True)))
            if place < len(kind):
                more = added(self._piles(stock, values, False))
                followers = different(followers * is_optional + more)
        return found

    def _grown(self, table: Ints, handful: Handful) -> Ints:
        """Those of these pots that have room for it, with it added."""
        fits = table[:, _SIZE] + len(handful.names) <= self._most
        for n, most in self._caps.items():
            counts = (self._tallies[n].join(each, handful.tallies[n]) for each in self._codes[n])
            within = [each is not FAILED and (not each or each[0][0] <= most) for each in counts]
            fits &= np.array(within)[table[:, _TALLIES + n]]
        rows: Ints = table[fits]
        self._budget.spend(rows.size + _STEP * len(self._tallies))
        self._trail.append((rows[:, _TRAIL].copy(), handful))
        rows[:, _TRAIL] = self._starts[-1] + np.arange(len(rows))
        self._starts.append(self._starts[-1] + len(rows))
        rows[:, _SIZE] += len(handful.names)
        rows[:, _KINDS] += 1
        for n, added in enumerate(handful.tallies[:-1]):
            if added:
                known, codes = self._codes[n], rows[:, _TALLIES + n]
                values, met = list(known), np.flatnonzero(np.bincount(codes)).tolist()
                after = np.zeros(len(values), dtype=np.int32)
                after[met] = [known[self._tallies[n].join(values[code], added)] for code in met]
                codes[:] = after[codes]
                self._budget.spend(_STEP * len(met) + len(values))
        if handful.tallies[-1]:
            parts = rows[:, _TALLIES + len(self._tallies) - 1 :]
            parts[:, 0] = self._codes[-1][handful.tallies[-1]]
            parts.sort(axis=1)
        return rows

    def _different(self, tables: Sequence[Ints]) -> Ints:
        """Smallest first. Past the limit, the largest pots are given up."""
        table: Ints = np.concatenate(tables)
        table = table[np.argsort(table[:, _SIZE].astype(np.int16), kind="stable")]
        size = np.minimum(table[:, _SIZE], self._enough)
        first, _ = classes([size, table[:, _KINDS], *table[:, _TALLIES:].T], len(table))
        table, room = table[np.sort(first)], min(POTS, CELLS // table.shape[1])
        if len(table) > room:
            self._budget.exact = False
            self._most = max(int(table[room, _SIZE]) - 1, self._enough, 1)
        kept: Ints = table[:room]
        return kept

    def _list(self) -> Ints:
        must, kinds = self._reading.request.must, self._kinds()
        handfuls = [self._handfuls(kind) for kind in kinds]
        carrying = sum(any(each.tallies[-1] for each in kind) for kind in handfuls)
        width = (
            _TALLIES + len(self._tallies) - 1 + max(0, min(carrying, self._most, self._most_kinds))
        )
        is_possible = must.keys() <= {stock.name for kind in kinds for stock, _ in kind}
        # Only pots with room are looked at again, and repeats go whenever the rows have doubled.
        open_, full = np.zeros((int(is_possible), width), dtype=np.int32), list[Ints]()
        held = 1_000
        for kind, each in zip(kinds, handfuls, strict=True):
            if any(must[stock.name] for stock, _ in kind):
                tables, full = [open_[:0]], []
            else:
                tables = [open_]
            for handful in each:
                if self._budget.spend():
                    tables.append(self._grown(open_, handful))
                if sum(map(len, tables + full)) > 2 * held:
                    tables, full = [self._different(tables + full)], []
                    held = max(held, len(tables[0]))
            table = np.concatenate(tables)
            has_room = (table[:, _SIZE] < self._most) & (table[:, _KINDS] < self._most_kinds)
            open_, full = table[has_room], [*full, table[~has_room]]
        return self._different([open_, *full])

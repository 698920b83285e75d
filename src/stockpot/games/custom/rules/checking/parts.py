"""Mistakes in what many entries hold: formulas, effects, and the checks and rolls that they use.

Scopes or outcomes of None are not known yet, since they depend on who sets the effects off.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import Any

from stockpot.core.lookup import Index
from stockpot.core.names import identity
from stockpot.core.pack import Flaw, Link, Spot, links, names_in, suggest, undefined
from stockpot.core.values import Value
from stockpot.core.words import listing

from .. import limits
from ..format.effects import Effect
from ..format.entries import Check, RolledTable
from ..format.fields import BRACES, Gives, formulas_on, links_in
from ..format.system import Sections
from ..formulas import dice
from ..formulas.compiler import BorrowedError, Compiler, expect
from ..formulas.functions import same, shown
from ..formulas.tables import is_dice, span, value_of
from ..formulas.tree import DICE, FormulaError, Kind, Node, opened
from ..vocabulary import SUBJECTS
from .names import Flaws, unknown

Scopes = frozenset[str]
"""What a formula may read, by where it stands."""
ALWAYS = frozenset({"formula", "table", "world", "pantry"})
SHEET = ALWAYS | {"character"}
ACTIVITY = SHEET | {"modifier", "input", "counter", *SUBJECTS}
POT = ACTIVITY | {"pot", "cook", "eaters", "choice"}
MEAL = POT | {"roll", "eater"}
PORTION = ALWAYS | {"ingredient"}
_UNKNOWN_HERE = {
    "ingredient": "belongs to one ingredient. Write sum({0}), or give the effect an `each`",
    "roll": "is not known until the check is rolled",
    "eater": "is not known here, where nobody is eating",
    "modifier": "cannot be used here, where modifiers are being worked out",
    "character": "belongs to a character, and none is at hand here",
}


def check_scopes(node: Node, scopes: Scopes) -> None:
    for scope, key in sorted(node.reads, key=lambda var: (not var.key, var)):
        if scope not in scopes:
            why = _UNKNOWN_HERE.get(scope, "is not known here").format(key)
            what = f"'{key}'" if key and scope not in ("pot", "cook", "eaters") else f"The {scope}"
            raise FormulaError(f"{what} {why}.")


Outcomes = Sequence[str] | None


def at(spot: Spot, flaws: Iterable[Flaw]) -> Flaws:
    return (Flaw((*spot, *flaw.spot), flaw.cause) for flaw in flaws)


def _range(spot: Spot, cell: Any) -> Flaws:
    if span(cell) is None:
        yield Flaw(spot, 'should be a number, or a range in quotes such as "1-3" or "19+".')


class PartChecker:
    """Finds those mistakes. With `borrowed`, a named formula's is told wherever it is used, too."""

    def __init__(self, rules: Sections, compiler: Compiler, *, borrowed: bool = True) -> None:
        self.rules, self.compiler, self.borrowed = rules, compiler, borrowed
        self._followed: set[tuple[str, str, Scopes]] = set()
        self._rolling = 0

    def formula(
        self, spot: Spot, text: str | None, kind: Kind | None, scopes: Scopes | None
    ) -> Flaws:
        if text is None:
            return
        try:
            node = self.compiler.compile(text)
            if kind:
                expect(node, kind)
            if scopes is not None:
                check_scopes(node, scopes)
        except FormulaError as error:
            if self.borrowed or not isinstance(error, BorrowedError):
                yield Flaw(spot, str(error))

    def fields(self, part: Value, scopes: Scopes | None, **own: Scopes) -> Flaws:
        """Its marked fields. Any in `own` have their own scopes.

        The caller checks a plain `Formula`, since its kind depends on where it stands.
        """
        yield from self.links(links_in(part))
        for spot, text, mark in formulas_on(part):
            known = own.get(str(spot[0]), scopes)
            if not isinstance(mark, Gives):
                yield from self.formula(spot, text, None, known)
            elif mark.kind:
                yield from self.formula(spot, text, mark.kind, known)

    def each(self, field: str, parts: Iterable[Value], scopes: Scopes | None) -> Flaws:
        for number, part in enumerate(parts):
            yield from at((field, number), self.fields(part, scopes))

    def links(self, found: Iterable[Link]) -> Flaws:
        for link in found:
            if link.slug not in (section := self.rules.among(link.among)):
                fix = undefined(link.slug, section) if section else f"'{link.slug}' is not defined."
                yield Flaw(link.field, f"{fix} A new one goes under [{link.among}].")

    @cached_property
    def _catalogue(self) -> dict[str, str]:
        return {identity(each.name): each.name for each in self.rules.ingredients.values()}

    def stocked(self, spot: Spot, name: str | None, *, or_own: bool = False) -> Flaws:
        """A name that must be the catalogue's or, with `or_own`, the key of an item or a meter."""
        own = (*self.rules.items, *self.rules.meters) if or_own else ()
        if name and identity(name) not in self._catalogue and name not in own:
            known = {each: [each] for each in (*self._catalogue.values(), *own)}
            fix = suggest(name, known) if known else ""
            yield Flaw(spot, f"'{name}' is not under [ingredients]. {fix}")

    def effects(
        self, part: Any, scopes: Scopes | None, outcomes: Outcomes, field: str = "effects"
    ) -> Flaws:
        for number, effect in enumerate(getattr(part, field)):
            yield from at((field, number), self._effect(effect, scopes, outcomes))

    def _effect(self, effect: Effect, scopes: Scopes | None, outcomes: Outcomes) -> Flaws:
        if effect.each and scopes is not None:
            scopes |= {"ingredient"}
        yield from self.fields(effect, scopes)
        yield from self.links(links("modifier", self._unknown_stat(effect), "stats"))
        yield from self._attributes(effect, scopes)
        known = {name: [name] for name in (*(outcomes or ()), "any")}
        for name in effect.on:
            if outcomes is not None and not any(same(name, each) for each in known):
                yield Flaw(("on",), f"'{name}' is not an outcome here. {suggest(name, known)}")
        if not (BRACES.search(effect.pantry or "") or effect.with_):
            yield from self.stocked(("pantry",), effect.pantry)
        yield from self.stocked(("spend",), effect.spend, or_own=True)
        yield from self.use("roll", "rolls", effect.roll, scopes)
        yield from self.use("save", "checks", effect.save, scopes)
        if effect.save in self.rules.checks:
            outcomes, scopes = self.outcomes(effect.save), scopes and scopes | {"roll"}
        yield from self.effects(effect, scopes, outcomes, "passed")
        yield from self.effects(effect, scopes, outcomes, "failed")

    def _unknown_stat(self, effect: Effect) -> list[str | None]:
        """Its stat or, where a sentence gives that, the first few answers that are no stat."""
        if effect.modifier is None or effect.stat is not None:
            return [effect.stat]
        with suppress(FormulaError):
            whole = BRACES.fullmatch(effect.modifier)
            if whole and (node := opened(self.compiler.compile(whole[1]))).op == "table":
                grid, column = node.data
                grid.possible[column] = names_in(self.rules.stats)
            pieces = [
                self.compiler.compile(piece).type.options if n % 2 else [piece]
                for n, piece in enumerate(BRACES.split(effect.modifier))
            ]
            stat_named = Index(names_in(self.rules.stats)).exact
            names = map("".join, islice(product(*pieces), limits.TABLE_ROWS))
            return [*islice((name for name in names if name.strip() and not stat_named(name)), 10)]
        return []

    def _attributes(self, effect: Effect, scopes: Scopes | None) -> Flaws:
        sheet, ingredient = self.rules.attributes.character, self.rules.attributes.ingredient
        kind: Kind = "dice"
        if (key := effect.attribute) and key not in sheet:
            yield unknown(("attribute",), key, sheet, "character")
        elif key and sheet[key].type.kind not in ("number", "dice"):
            kind = sheet[key].type.kind
            if effect.to is None:
                yield Flaw(("to",), f"is required, since {key} is not a number.")
        yield from self.formula(("to",), effect.to, kind, scopes)
        for key, text in effect.with_.items():
            if key in ingredient:
                yield from self.formula(("with", key), text, ingredient[key].type.kind, scopes)
            else:
                yield unknown(("with", key), key, ingredient, "ingredient")

    def outcomes(self, *checks: str | None) -> list[str]:
        known = (self.rules.check_named(key) for key in checks if key and key in self.rules.checks)
        return [outcome.name for check in known for outcome in check.outcomes]

    def use(self, field: str, title: str, key: str | None, scopes: Scopes | None) -> list[Flaw]:
        """What is wrong with using a check or a rolled table here, though it is sound in itself."""
        section = getattr(self.rules, title)
        if not (key and key in section and scopes) or (title, key, scopes) in self._followed:
            return []
        self._followed.add((title, key, scopes))
        if title == "checks":
            is_sound = not any(self.check(section[key], None))
            flaws = list(self.check(self.rules.check_named(key), scopes)) if is_sound else []
        elif any(self.rolled(section[key], None)):
            flaws = []
        elif self._rolling >= limits.EFFECT_DEPTH:
            return [Flaw((field,), f"is over {limits.EFFECT_DEPTH} tables deep. Join some.")]
        else:
            self._rolling += 1
            flaws = list(islice(self.rolled(section[key], scopes), 1))
            self._rolling -= 1
        return [Flaw((field,), f"In {flaw}") for flaw in at((title, key), flaws)]

    def rolled(self, table: RolledTable, scopes: Scopes | None) -> Flaws:
        yield from self.fields(table, scopes)
        for n, row in enumerate(table.results):
            yield from _range(("results", n, "on"), row.on)
            yield from at(("results", n), self.effects(row, scopes, None))
        if scopes is None and (gaps := self._gaps(table)):
            totals = listing(map(shown, gaps), "or")
            yield Flaw(("results",), f"has no result for {totals}, which {table.dice} can give.")

    def _gaps(self, table: RolledTable) -> list[Any]:
        """Only plain dice are known before play."""
        spans = [span(row.on) for row in table.results]
        with suppress(FormulaError):
            if None not in spans and is_dice(table.dice):
                totals = dice.ways(value_of(table.dice, DICE))
                return [n for n in sorted(totals) if not any(s and s.holds(n) for s in spans)]
        return []

    def check(self, check: Check, scopes: Scopes | None) -> Flaws:
        yield from self.fields(check, scopes)
        yield from self.each("outcomes", check.outcomes, scopes)
        yield from self.each("naturals", check.naturals, scopes)
        like = self.rules.checks.get(check.like or "")
        if like and like.like:
            yield Flaw(("like",), f"is itself like {like.like}. Name that one instead.")
        outcomes = (like if like and "outcomes" not in check.model_fields_set else check).outcomes
        names = {outcome.name: [outcome.name] for outcome in outcomes}
        if len(names) < len(outcomes):
            yield Flaw(("outcomes",), "has two of the same name. Rename one.")
        margins = [found.least for o in check.outcomes if (found := span(o.margin))]
        if margins != sorted(margins, reverse=True):
            yield Flaw(("outcomes",), "should be listed best first, from the highest margin down.")
        if check.outcomes[-1].margin is not None:
            cause = "should end with one that has no margin, for all lower totals."
            yield Flaw(("outcomes",), cause)
        for n, natural in enumerate(check.naturals):
            yield from _range(("naturals", n, "face"), natural.face)
            if natural.outcome and natural.outcome not in names:
                fix = suggest(natural.outcome, names)
                yield Flaw(("naturals", n, "outcome"), f"is not one of its outcomes. {fix}")

"""Mistakes in each kind of entry, and in the sections that are settings."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from stockpot.core.pack import Entry, Flaw, links
from stockpot.core.progress import tracked

from ..format.effects import LASTING
from ..format.entries import (
    Activity,
    Check,
    Choice,
    Cooking,
    EntryWithEffects,
    Ingredient,
    Meter,
    Procedure,
    Recipe,
    RolledTable,
    Source,
    Stage,
    Status,
    Table,
)
from ..format.fields import BRACES
from ..formulas.compiler import BorrowedError
from ..formulas.tree import FormulaError
from ..vocabulary import choice_type, word_for
from . import names
from .names import Flaws
from .parts import ACTIVITY, ALWAYS, MEAL, PORTION, POT, SHEET, PartChecker, Scopes, at


class Checker(PartChecker):
    def everything(self) -> Flaws:
        if oversized := list(names.oversized(self.rules)):
            yield from oversized
            return
        yield from self.settings()
        sections = self.rules.sections().items()
        entries = [((title, key), e) for title, section in sections for key, e in section.items()]
        for spot, entry in tracked("Checking the rules", entries, len(entries)):
            yield from at(spot, self.entry(entry))

    def settings(self) -> Flaws:
        yield from names.misnamed(self.rules)
        yield from names.unfit_defaults(self.rules)
        yield from self._formulas()
        yield from at(("cooking",), self._cooking(self.rules.cooking))
        yield from at(("pantry",), self.fields(self.rules.pantry, PORTION - {"world", "pantry"}))

    def entry(self, entry: Entry) -> Flaws:
        by_type: dict[type, Callable[[Any], Flaws]] = {
            Ingredient: self._ingredient, Recipe: self._recipe, Source: self._source,
            Activity: self._activity, Meter: self._meter, Status: self._status_or_stage,
            Choice: self._choice, Table: self._table,
            RolledTable: partial(self.rolled, scopes=None), Check: partial(self.check, scopes=None),
        }  # fmt: skip
        return by_type.get(type(entry), self._other)(entry)

    def _other(self, entry: Entry) -> Flaws:
        yield from self.fields(entry, ALWAYS)
        if id(entry) in self._keys["groups"]:
            yield from self.effects(entry, MEAL | PORTION, self._cooking_outcomes)
        elif isinstance(entry, EntryWithEffects):
            yield from self.effects(entry, ACTIVITY, ())
        else:
            yield from self.links(entry.links())

    def _ingredient(self, ingredient: Ingredient) -> Flaws:
        yield from self.links(links("group", [ingredient.group], "groups"))
        yield from names.unfit_values(self.rules, ingredient, "ingredient")
        if ingredient.effects:
            yield from self.effects(ingredient, MEAL | PORTION, self._cooking_outcomes)

    def _source(self, source: Source) -> Flaws:
        owner = "place" if id(source) in self._keys["places"] else "creature"
        yield from names.unfit_values(self.rules, source, owner)
        yield from self.effects(source, ACTIVITY | {"roll"}, None)

    def _activity(self, activity: Activity) -> Flaws:
        yield from self._procedure(activity, ACTIVITY)
        yield from self.effects(activity, ACTIVITY | {"roll"}, self.outcomes(activity.check))

    @cached_property
    def _keys(self) -> dict[str, dict[int, str]]:
        """By section and then by its very object, the key of an entry whose type does not tell."""
        return {
            title: {id(entry): key for key, entry in self.rules.among(title).items()}
            for title in ("places", "tables", "groups")
        }

    @cached_property
    def _cooking_outcomes(self) -> list[str]:
        checks = [self.rules.cooking.check, *(each.check for each in self.rules.recipes.values())]
        return self.outcomes(*dict.fromkeys(checks))

    def _formulas(self) -> Flaws:
        """A circle, or too long a chain, is no one formula's fault, and is told once."""
        is_told = False
        for key, text in self.rules.formulas.items():
            try:
                self.compiler.compile(text, (word_for(key),))
            except FormulaError as error:
                if not (is_told and isinstance(error, BorrowedError)):
                    yield Flaw(("formulas", key), str(error))
                is_told |= isinstance(error, BorrowedError)

    def _paid_and_rolled(self, part: Procedure | Recipe, scopes: Scopes, **own: Scopes) -> Flaws:
        after = dict.fromkeys(("lasts", "times", "uses", "keeps"), scopes | {"roll"})
        yield from self.fields(part, scopes, serving_cost=scopes | {"eater"}, **after, **own)
        yield from self.use("check", "checks", part.check, scopes)
        for field in ("cost", "serving_cost"):
            for name in getattr(part, field, ()):
                yield from self.stocked((field, name), name, or_own=True)

    def _procedure(self, procedure: Procedure, scopes: Scopes, **own: Scopes) -> Flaws:
        yield from self._paid_and_rolled(procedure, scopes, **own)
        yield from self.each("requires", procedure.requires, scopes)

    def _cooking(self, cooking: Cooking) -> Flaws:
        yield from self._procedure(
            cooking, POT, accepts=PORTION, strongest=PORTION, counts_when=MEAL, ask_when=MEAL
        )
        yield from self.formula(("kind",), cooking.kind, None, PORTION)
        yield from self.effects(cooking, MEAL, self._cooking_outcomes)

    def _recipe(self, recipe: Recipe) -> Flaws:
        yield from names.unfit_values(self.rules, recipe, "recipe")
        yield from self._paid_and_rolled(recipe, POT)
        if BRACES.search(recipe.name):
            yield Flaw(("name",), "is plain text. Put a sentence with formulas under `dish`.")
        yield from self.each("needs", recipe.needs, POT | PORTION)
        for n, slot in enumerate(recipe.needs):
            yield from self.stocked(("needs", n), slot.ingredient)
            if slot.most is not None and slot.most < slot.count:
                yield Flaw(("needs", n, "most"), f"should be at least its count, {slot.count}.")
        outcomes = self.outcomes(recipe.check or self.rules.cooking.check)
        yield from self.effects(recipe, MEAL, outcomes)

    def _status_or_stage(self, part: Status | Stage) -> Flaws:
        """Their effects hold for as long as they do."""
        for n, e in enumerate(part.effects):
            if e.kind not in LASTING or e.status or e.each or e.ends_itself:
                cause = "can only be a modifier or a reminder, with no end of its own."
                yield Flaw(("effects", n), cause)
        yield from self.effects(part, SHEET, ())

    def _meter(self, meter: Meter) -> Flaws:
        yield from self.fields(meter, SHEET)
        if [s.from_ for s in meter.stages] != sorted({s.from_ for s in meter.stages}):
            yield Flaw(("stages",), "should be listed from the lowest `from` up, with none twice.")
        for n, stage in enumerate(meter.stages):
            yield from at(("stages", n), self._status_or_stage(stage))

    def _choice(self, choice: Choice) -> Flaws:
        scopes = MEAL if choice.at == "eating" else POT | {choice.by}
        yield from self.fields(choice, scopes)
        yield from self.formula(("default",), choice.default, choice_type(choice).kind, scopes)
        if choice.at == "eating" and choice.by == "cook":
            yield Flaw(("at",), 'is for an eater\'s choice. Add by = "eater".')
        if any(isinstance(option, list) for option in choice.options):
            yield Flaw(("options",), "should be numbers or text, not lists.")

    def _table(self, table: Table) -> Flaws:
        try:
            self.compiler.tables[word_for(self._keys["tables"][id(table)])]()
        except FormulaError as error:
            yield Flaw(("rows",), str(error))

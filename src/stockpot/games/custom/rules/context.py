"""Where a formula's values come from in play."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Self

from stockpot.core import words
from stockpot.core.errors import Refusal
from stockpot.core.names import identity
from stockpot.core.phrases import Fix, Opt

from . import step_limit, vocabulary
from .format.entries import Ingredient
from .formulas.dice import Number
from .formulas.evaluator import Evaluator, Memo
from .formulas.functions import shown
from .formulas.tables import value_of
from .formulas.tree import PERSONAL, FormulaError, Node, Var, opened
from .rows import Facts, Sheet
from .state import State
from .vocabulary import BRACES, SUBJECTS, word_for

NOBODY, NOTHING = Sheet.model_construct(), Facts.model_construct()
KIND = "kind#"
"""Where a portion's values hold its kind."""
_WORKINGS = 5_000
"""How many a system remembers."""


class blaming(AbstractContextManager[None]):
    """Turns what goes wrong in a formula into a refusal that names it."""

    def __init__(self, formula: str) -> None:
        self._formula = formula

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if isinstance(error, FormulaError):
            raise Refusal(f"The formula '{self._formula}' cannot be worked out. {error}") from None


def turn(portion: Mapping[str, Any]) -> tuple[str, bool, str]:
    """Portions give their effects by kind and name, so the order of typing a pot never matters."""
    return portion.get(KIND, ""), not portion.get("once"), portion["name"] * (KIND in portion)


def in_turn(pot: Sequence[Mapping[str, Any]]) -> list[int]:
    return sorted(range(len(pot)), key=lambda n: turn(pot[n]))


def portion_values(game: State, ingredient: Ingredient) -> dict[str, Any]:
    """To formulas, a renamed ingredient keeps the name that the catalogue gives it."""
    held, rules = game.pantry.named(ingredient.name), game.rules
    listed = rules.ingredients.get(held.source or "") if held else None
    usual = {key: attribute.usual for key, attribute in rules.attributes.ingredient.items()}
    step_limit.spend(10 + len(usual))
    return (
        usual | ingredient.values | {"name": (listed or ingredient).name, "group": ingredient.group}
    )


def subject_values(game: State, word: str, key: str) -> dict[str, Any]:
    """Those of a recipe, a creature or a place."""
    entry = getattr(game.rules, SUBJECTS[word])[key]
    values = {k: a.usual for k, a in getattr(game.rules.attributes, word).items()} | entry.values
    return {word: entry.name, f"{word}.#": key} | {f"{word}.{k}": v for k, v in values.items()}


class Context(Evaluator):
    """Some facts, with a character and perhaps one portion at hand."""

    def __init__(self, game: State, facts: Facts = NOTHING, sheet: Sheet = NOBODY) -> None:
        self.game, self.facts, self.sheet = game, facts, sheet
        self.portion: int | None = None
        self.memo, self.compiler = Memo(), game.rules.compiler
        if facts.formulas or facts.tables:
            now, tables = self.compiler, game.rules.tables
            held = {word_for(key): table for key, table in tables.items()} if facts.tables else {}
            if not (
                facts.formulas.items() <= now.formulas.items()
                and facts.tables.items() <= held.items()
            ):
                formulas = {**now.formulas, **facts.formulas}
                self.compiler = vocabulary.compiler(now.words, formulas, {**tables, **facts.tables})

    def _with(self, **changes: Any) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | changes
        return twin

    def at(self, portion: int | None) -> Self:
        return self if portion == self.portion else self._with(portion=portion)

    def of(self, sheet: Sheet) -> Self:
        return self._with(sheet=sheet)

    def during(self, game: State) -> Self:
        return self._with(game=game)

    def but(self, **changes: Any) -> Self:
        """With other facts."""
        return self._with(facts=self.facts.but(**changes), memo=Memo())

    def given(self, values: Mapping[str, Any]) -> Self:
        return self.but(values={**self.facts.values, **values}) if values else self

    # What an evaluator answers

    def members(self, over: str) -> Sequence[Self]:
        if over == "pot":
            return [self.at(n) for n in range(len(self.facts.pot))]
        return list(
            map(self.of, self.facts.eaters if over == "eaters" else [self.facts.cook or self.sheet])
        )

    def standpoint(self, node: Node) -> Hashable:
        sheet = _Same(self.sheet) if node.scopes & PERSONAL else None
        return sheet, self.portion if "ingredient" in node.scopes else None

    def read(self, node: Node) -> Any:
        (scope, key), default = node.data
        found = self._stored(scope, key, default)
        if scope in ("creature", "place") and scope not in self.facts.values:
            raise Refusal(
                f"This needs a {scope}.", Fix("Give it with ", Opt("set"), f" {scope}=...")
            )
        if found is None:
            about = self.game.rules.inputs[key].text
            raise Refusal(
                f"This needs {key}. {about}".strip(),
                Fix("Give it with ", Opt("set"), f" {key}=..."),
            )
        return value_of(found, node.type)

    def _stored(self, scope: str, key: str, default: Any = None) -> Any:
        if scope in PERSONAL and key in self.sheet.values:
            return self.sheet.values[key]
        if scope == "ingredient" and self.portion is not None:
            return self.facts.pot[self.portion].get(key, default)
        if scope in ("world", "pantry"):
            return self._world(scope, key)
        if scope in ("cook", "eaters"):
            return [each._stored("character", key) for each in self.members(scope)]
        return self.facts.values.get(key, default)

    def signature(self, reads: Iterable[Var]) -> str:
        """Equal for two contexts that agree on these, none of which is of the whole pot."""
        return repr([self._stored(scope, key) for scope, key in reads])

    def _world(self, scope: str, key: str) -> Any:
        if scope == "pantry":
            return sum(
                s.uses
                for s in self.game.pantry
                if identity(portion_values(self.game, s.ingredient)["name"]) == identity(key)
            )
        scene = self.game.scene
        return bool(scene.round) if key == "in_encounter" else words.day(scene.clock)

    # Formulas by their text

    def tree(self, formula: str) -> Node:
        step_limit.spend(2)
        if known := self.compiler.trees.get(formula):
            return known
        with blaming(formula):
            return self.compiler.compile(formula)

    def __call__(self, formula: str) -> Any:
        before = self.memo.steps
        with blaming(formula):
            value = self.value(self.compiler.compile(formula))
        step_limit.spend(5 + self.memo.steps - before)
        return value

    def holds(self, condition: str | None) -> bool:
        return condition is None or bool(self(condition))

    def whole(self, formula: str) -> int:
        """Whatever is counted in whole numbers rounds down."""
        number: Number = self(formula)
        return math.floor(number)

    def explain(self, formula: str) -> str:
        """Its working, or nothing if it only gives a value. A named formula is opened up."""
        return self.worked(formula)[1]

    def worked(self, formula: str) -> tuple[Any, str]:
        """Its value and its working. A sheet asks for the same few again and again."""
        node = opened(self.tree(formula))
        if node.op in ("read", "value"):
            return self(formula), ""
        step_limit.spend(node.size * node.depth)
        known = {} if node.scopes & {"pot", "creature", "place"} else self.compiler.workings
        if (found := known.get(key := (node, self.signature(node.reads)))) is None:
            with blaming(formula):
                value, working = self(formula), self.working(node)
            if len(known) > _WORKINGS:
                known.clear()
            found = known[key] = value, "" if working == shown(value) else working
        return found

    def sentence(self, template: str, settle: Callable[[Any], Any] = lambda value: value) -> str:
        def filled(formula: str) -> str:
            with blaming(formula):
                return shown(settle(self(formula)))

        return BRACES.sub(lambda found: filled(found[1]), template)

    def reads(self, formulas: Iterable[str | None]) -> set[Var]:
        return {var for text in set(formulas) if text is not None for var in self.tree(text).reads}

    def pins(self, formulas: Iterable[str | None]) -> dict[str, Any]:
        """The named formulas and the tables that these rest on, as `Facts` holds them."""
        reads = sorted(var for var in self.reads(formulas) if var.scope in ("formula", "table"))
        named = {key: self.compiler.formulas[key] for scope, key in reads if scope == "formula"}
        used = [key for scope, key in reads if scope == "table"]
        tables = {word_for(k): t for k, t in self.game.rules.tables.items()} if used else {}
        tables |= self.facts.tables
        return {"formulas": named, "tables": {key: tables[key] for key in used}}


class _Same:
    """A key for one very object, which it keeps alive."""

    def __init__(self, held: object) -> None:
        self.held = held

    def __hash__(self) -> int:
        return id(self.held)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.held is other.held

"""Working formulas out in play."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Self

from stockpot.core import words
from stockpot.core.errors import Refusal
from stockpot.core.phrases import Fix, Opt

from . import limits, step_limit, vocabulary
from .format.attributes import filled
from .format.entries import Ingredient, Requirement
from .format.fields import BRACES
from .formulas.compiler import Compiler
from .formulas.dice import Number
from .formulas.functions import AGGREGATES, call, same, shown
from .formulas.tables import value_of
from .formulas.tree import PERSONAL, FormulaError, Node, Var
from .rows import Facts, Sheet
from .state import State
from .vocabulary import SUBJECTS, word_for

NOBODY, NOTHING = Sheet.model_construct(), Facts.model_construct()
KIND = "kind#"
"""The key of a portion's kind, among its values. No attribute can have it."""
_BLANK = {"text": "", "tags": frozenset[str](), "yes/no": False}
"""What an aggregate over nothing gives, if not 0."""
_CHANGING = frozenset({"pantry", "world"})
"""The scopes that are read from the game itself, which effects change as they run."""


class blaming(AbstractContextManager[None]):
    """Turns what goes wrong in a formula into a refusal that names it."""

    def __init__(self, formula: str) -> None:
        self._formula = formula

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if isinstance(error, FormulaError):
            raise Refusal(f"The formula '{self._formula}' cannot be worked out. {error}") from None


def turn(portion: Mapping[str, Any]) -> tuple[str, bool, str]:
    """The sort key in which portions give their effects, whatever order the pot was typed in."""
    return portion.get(KIND, ""), not portion.get("once"), portion["name"] * (KIND in portion)


def in_turn(pot: Sequence[Mapping[str, Any]]) -> list[int]:
    return sorted(range(len(pot)), key=lambda n: turn(pot[n]))


def _listed_name(game: State, name: str) -> str:
    """To formulas, a renamed stock keeps the name that the catalogue gives it."""
    held = game.pantry.named(name)
    listed = game.rules.ingredients.get(held.source or "") if held else None
    return listed.name if listed else name


def portion_values(game: State, ingredient: Ingredient) -> dict[str, Any]:
    """What formulas read of an ingredient."""
    values = filled(game.rules.attributes.ingredient, ingredient.values)
    step_limit.spend(10 + len(values))
    return values | {"name": _listed_name(game, ingredient.name), "group": ingredient.group}


def subject_values(game: State, word: str, key: str) -> dict[str, Any]:
    """What formulas read of a recipe, a creature or a place. `recipe.#` holds its key."""
    entry = getattr(game.rules, SUBJECTS[word])[key]
    values = filled(getattr(game.rules.attributes, word), entry.values)
    return {word: entry.name, f"{word}.#": key} | {f"{word}.{k}": v for k, v in values.items()}


def missing_input(game: State, key: str) -> Refusal:
    if key in SUBJECTS:
        names = words.listing(game.choices(SUBJECTS[key]), "or")
        about = names and f"Choose {names}."
    else:
        about = game.rules.inputs[key].text
    fix = Fix("Give it with ", Opt("set"), f" {key}=...")
    return Refusal(f"This needs a {key}. {about}".strip(), fix)


def _compiler_for(game: State, facts: Facts) -> Compiler:
    """The rules' own, unless the facts keep formulas or tables that have since changed."""
    present = game.rules.compiler
    if not (facts.formulas or facts.tables):
        return present
    tables = {word_for(key): table for key, table in game.rules.tables.items()}
    if (
        facts.formulas.items() <= present.formulas.items()
        and facts.tables.items() <= tables.items()
    ):
        return present
    formulas = {**present.formulas, **facts.formulas}
    return vocabulary.compiler(present.words, formulas, tables | facts.tables)


class _Memo(dict[Hashable, tuple[Any, Sheet]]):
    """The aggregates and named formulas worked out from one set of facts, and the steps taken.

    A key holds a sheet's `id`, so each value is kept with its sheet, which keeps that `id` taken.
    """

    steps = 0


class Context:
    """All that a formula can read: some facts, with a character and perhaps a portion at hand.

    Calling it with a formula gives the exact value.
    """

    def __init__(self, game: State, facts: Facts = NOTHING, sheet: Sheet = NOBODY) -> None:
        self.game, self.facts, self.sheet = game, facts, sheet
        self.portion: int | None = None
        self.compiler, self._memo = _compiler_for(game, facts), _Memo()

    # Copies that differ in one way

    def _with(self, **changes: Any) -> Self:
        """`copy.copy` takes five times as long, and a meal makes hundreds."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | changes
        return twin

    def at(self, portion: int | None) -> Self:
        return self if portion == self.portion else self._with(portion=portion)

    def of(self, sheet: Sheet) -> Self:
        return self._with(sheet=sheet)

    def during(self, game: State) -> Self:
        return self._with(game=game)

    def but(self, **facts: Any) -> Self:
        return self._with(facts=self.facts.but(**facts), _memo=_Memo())

    def given(self, values: Mapping[str, Any]) -> Self:
        return self.but(values={**self.facts.values, **values}) if values else self

    def members(self, over: str) -> Sequence[Self]:
        """A copy with each portion of the `pot`, each of the `eaters`, or the `cook` at hand."""
        if over == "pot":
            return [self.at(n) for n in range(len(self.facts.pot))]
        sheets = self.facts.eaters if over == "eaters" else [self.facts.cook or self.sheet]
        return list(map(self.of, sheets))

    # Trees

    def value(self, node: Node) -> Any:
        memo = self._memo
        memo.steps += 1
        if memo.steps > limits.STEPS:
            raise FormulaError(f"It takes over {limits.STEPS:,} steps. Use a smaller pot.")
        match node.op:
            case "value":
                return node.data
            case "read":
                return self._read(node)
            case "call":
                return call(node.data, [self.value(arg) for arg in node.args])
            case "if":
                return self.value(node.args[1 if self.value(node.args[0]) else 2])
            case "cook":
                return self.members("cook")[0].value(node.args[0])
            case "table":
                grid, column = node.data
                memo.steps += len(grid.wide) // 10
                return grid.row([self.value(arg) for arg in node.args])[column]
        sheet = id(self.sheet) if node.scopes & PERSONAL else None
        key = node, sheet, self.portion if "ingredient" in node.scopes else None
        if key not in memo or node.scopes & _CHANGING:
            found = self.value(node.args[0]) if node.op == "named" else self._aggregate(node)
            memo[key] = found, self.sheet
        return memo[key][0]

    def _aggregate(self, node: Node) -> Any:
        where, *values = node.args
        counted = [member for member in self.members(node.op) if member.value(where)]
        found = AGGREGATES[node.data](*([each.value(v) for each in counted] for v in values))
        return _BLANK.get(node.type.kind, 0) if found is None else found

    def _read(self, node: Node) -> Any:
        (scope, key), default = node.data
        if scope in ("creature", "place") and scope not in self.facts.values:
            raise missing_input(self.game, scope)
        if (found := self._stored(scope, key, default)) is None:
            raise missing_input(self.game, key)
        return value_of(found, node.type)

    def _stored(self, scope: str, key: str, default: Any = None) -> Any:
        if scope in PERSONAL and key in self.sheet.values:
            return self.sheet.values[key]
        if scope == "ingredient" and self.portion is not None:
            return self.facts.pot[self.portion].get(key, default)
        if scope == "world":
            scene = self.game.scene
            return bool(scene.round) if key == "in_encounter" else words.day(scene.clock)
        if scope == "pantry":
            step_limit.spend(len(pantry := self.game.pantry))
            return sum(s.uses for s in pantry if same(key, _listed_name(self.game, s.name)))
        if scope in ("cook", "eaters"):
            return [each._stored("character", key) for each in self.members(scope)]
        return self.facts.values.get(key, default)

    def signature(self, reads: Iterable[Var]) -> str:
        """Equal for two contexts that agree on these variables. It ignores any of the whole pot."""
        return repr([self._stored(scope, key) for scope, key in reads])

    # Formulas by their text

    def tree(self, formula: str) -> Node:
        step_limit.spend(2)
        if known := self.compiler.trees.get(formula):
            return known
        with blaming(formula):
            return self.compiler.compile(formula)

    def __call__(self, formula: str) -> Any:
        before = self._memo.steps
        with blaming(formula):
            value = self.value(self.compiler.compile(formula))
        step_limit.spend(5 + self._memo.steps - before)
        return value

    def holds(self, condition: str | None) -> bool:
        return condition is None or bool(self(condition))

    def whole(self, formula: str) -> int:
        """Its value, rounded down."""
        number: Number = self(formula)
        return math.floor(number)

    def sentence(self, template: str, settle: Callable[[Any], Any] = lambda value: value) -> str:
        """With each formula in braces replaced by its value. `settle` may roll any dice in one."""

        def filled_in(formula: str) -> str:
            with blaming(formula):
                return shown(settle(self(formula)))

        return BRACES.sub(lambda found: filled_in(found[1]), template)

    def unmet(self, requires: Iterable[Requirement]) -> str | None:
        """What to say of the first requirement that does not hold."""
        return next((self.sentence(r.otherwise) for r in requires if not self.holds(r.that)), None)

    def reads(self, formulas: Iterable[str | None]) -> set[Var]:
        return {var for text in set(formulas) if text is not None for var in self.tree(text).reads}

    def definitions(self, formulas: Iterable[str | None]) -> dict[str, Any]:
        """The named formulas and the tables that these use, as fields for `Facts` to keep."""
        reads = sorted(var for var in self.reads(formulas) if var.scope in ("formula", "table"))
        named = {key: self.compiler.formulas[key] for scope, key in reads if scope == "formula"}
        tables = {word_for(k): t for k, t in self.game.rules.tables.items()} | self.facts.tables
        return {"formulas": named, "tables": {k: tables[k] for s, k in reads if s == "table"}}

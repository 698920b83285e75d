"""A meal's effects as steps, each with all that it can see."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from ..rules import meal
from ..rules.context import KIND
from ..rules.dependencies import own_formulas, with_nested
from ..rules.format.effects import LASTING, Effect
from ..rules.formulas.compiler import ONE
from ..rules.formulas.tree import NUMBER, YES_NO, Node, Var
from ..rules.rows import SourcedEffect
from ..rules.runner import comes_on
from .arrays import Codes, Digest, Ints, attempt, multiset
from .pantry import Pantry, Sample
from .portion_effects import acting, content
from .sheet_fields import Access, SheetField, SheetFields
from .trees import is_of_the_portion, keys, pot_inputs, variables


@dataclass(frozen=True, eq=False)
class Step:
    """One effect of a whole pot, or what one pile gives. A `portion` counts within the pile."""

    effects: Sequence[SourcedEffect]
    access: Access
    pot_inputs: Sequence[Node]
    digests: Sequence[Digest]
    """With `pot_inputs`, all that it sees of the pot."""
    reads: Sequence[Var]
    """All that it sees besides, but for fields."""


@dataclass(frozen=True, eq=False)
class Turn:
    """One step for the whole pot, or a step for each of its piles in order."""

    steps: Sequence[Step]
    of_pile: Ints | None = None
    """Each pile's step, counted from 1."""


class Script(NamedTuple):
    """All that one outcome of a dish does to an eater, or to its cook."""

    turns: Sequence[Turn]
    later: Sequence[set[SheetField]]
    """From each turn on, and then from the end, the fields that are needed."""
    reads: Sequence[Var]


class Scripts:
    def __init__(self, pantry: Pantry, fields: SheetFields) -> None:
        self._pantry, self._problem, self._fields = pantry, pantry.problem, fields
        self._shared_effects = cache(partial(meal.shared_effects, pantry.problem.game))
        self._scripts: dict[Hashable, Script] = {}
        self._turns: dict[Hashable, Turn] = {}

    def of(self, recipes: Sequence[str], roll: Mapping[str, Any], *, cooks: bool) -> Script:
        """What befalls the cook if `cooks`, and otherwise an eater."""
        if (
            key := (*recipes, roll.get("outcome"), roll.get("success"), cooks)
        ) not in self._scripts:

            def comes(effect: Effect) -> bool:
                return (effect.who == "cook") == cooks and comes_on(effect, roll)

            shared = self._shared_effects(tuple(recipes), "It")
            turns = [self._shared(each) for each in shared if comes(each.effect)]
            if (outcome := key[len(recipes) :]) not in self._turns:
                own = (effect for effects in self._problem.own.values() for effect in effects)
                self._turns[outcome] = self._own(frozenset(map(id, filter(comes, own))))
            turns.append(self._turns[outcome])
            turns = [turn for turn in turns if turn.steps]
            later, reads = [set[SheetField]()], set(variables(self._problem.terms))
            for turn in reversed(turns):
                later.insert(0, later[0].union(*(step.access.needs for step in turn.steps)))
                reads.update(*(step.reads for step in turn.steps))
            self._scripts[key] = Script(turns, later, sorted(reads))
        return self._scripts[key]

    def _shared(self, sourced: SourcedEffect) -> Turn:
        if (key := (id(effect := sourced.effect), sourced.recipe.get("recipe.#"))) in self._turns:
            return self._turns[key]
        self._turns[key] = turn = Turn([step := self._step([sourced])])
        tests = self._problem.trees([effect.each])
        # Every kind is tested before any has its turn, which shows only if its turn bears on that.
        if tests and not self._fields.access([], tests).reads & step.access.writes:
            when = (
                effect.when
                if is_of_the_portion(tests[0])
                else f"({effect.each}) and ({effect.when or 1})"
            )
            single = sourced.but(effect=effect.but(each=None, when=when))

            def given(sample: Sample) -> list[SourcedEffect]:
                is_out = (
                    is_of_the_portion(tests[0])
                    and attempt(sample.member.holds, effect.each) is False
                )
                return [single] if sample.values["once"] and not is_out else []

            self._turns[key] = turn = self._by_pile(map(given, self._pantry.samples))
        return turn

    def _own(self, coming: frozenset[int]) -> Turn:
        if coming not in self._turns:
            self._turns[coming] = self._by_pile(
                [SourcedEffect(effect=e) for e in acting(self._problem, sample) if id(e) in coming]
                for sample in self._pantry.samples
            )
        return self._turns[coming]

    def _by_pile(self, by_sample: Iterable[Sequence[SourcedEffect]]) -> Turn:
        """From the effects of each sample."""
        samples, given, contents = self._pantry.samples, list(by_sample), Codes({None: 0})
        codes = [
            contents[content(self._problem, [s.effect for s in some], sample) if some else None]
            for some, sample in zip(given, samples, strict=True)
        ]
        steps, numbers, of_pile = list[Step](), Codes({(): 0}), [0]
        for pile in self._pantry.piles[1:]:
            held = [(place, n - 1) for place, n in enumerate(pile.samples) if codes[n - 1]]
            of_pile.append(numbers[tuple((place, codes[n]) for place, n in held)])
            if of_pile[-1] > len(steps):
                effects = [each.but(portion=place) for place, n in held for each in given[n]]
                steps.append(self._step(effects, [samples[n] for _, n in held]))
        return Turn(steps, np.array(of_pile, dtype=np.int32))

    def _step(self, sourced: Sequence[SourcedEffect], samples: Sequence[Sample] = ()) -> Step:
        problem, cooking = self._problem, self._problem.game.rules.cooking
        effects = [each.effect for each in sourced]
        inner = list(with_nested(problem.game, effects))
        trees = problem.trees(text for e in inner for text in own_formulas(problem.game, e))
        timings = [*inner, cooking] if any(effect.kind in LASTING for effect in inner) else []
        # Of how long something lasts, all that counts is that it lasts at all.
        for tree in problem.trees(text for each in timings for text in each.lengths):
            trees.append(Node("call", YES_NO, ">=", tree, ONE) if tree.type == NUMBER else tree)
        access = self._fields.access(
            effects, trees, samples[0].member if len(samples) == 1 else None
        )
        reads = variables([*trees, *access.trees])
        if any(effect.on for effect in inner[1:]):
            reads.append(Var("roll", "outcome"))
        if {("counters", ""), ("recipes", "")} & (access.needs | access.writes):
            reads.append(Var("recipe", "recipe.#"))
        digests = [self._pantry.effects] if any(effect.each for effect in inner) else []
        if "copies" in keys(trees, "ingredient"):
            kind = samples[0].values[KIND] if samples else None
            kinds = [sample.values[KIND] for sample in self._pantry.samples]
            digests.append(
                Digest.of(k == kind for k in kinds) if samples and not digests else multiset(kinds)
            )
        return Step(sourced, access, pot_inputs(trees), digests, reads)

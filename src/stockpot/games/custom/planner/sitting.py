"""What eating is worth, for many pots at once: the resolver is asked an effect at a time.

A step's answer is kept under all that the step can see. Each pot carries the cells that a later
step will need, and branches where chance leaves those in more than one state.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from stockpot.core.errors import Refusal
from stockpot.core.planning import Budget

from ..rules.character import bare_sheet, in_force, with_all_started
from ..rules.choices import Chosen
from ..rules.context import Context
from ..rules.dice_policy import LIKELIEST, DicePolicy, every_way
from ..rules.format.entries import WORDS
from ..rules.formulas.tree import Node
from ..rules.rows import Character, SourcedEffect
from ..rules.runner import EffectRunner
from ..rules.state import State
from .arrays import Codes, Floats, Ints, classes, split
from .cells import PANTRY, Cell, Cells
from .pots import Pots
from .steps import Script, Step, Turn

ROWS = 30_000
"""Pots, or branches of them, to work on at a time."""
_ROWS_A_STEP = 1_000
"""Branches to work on that count as asking the resolver once."""
_REMEMBERED = 50_000
Gains = dict[str, float]
"""By the key of a goal."""


class SpentError(Exception):
    """The search has done all the work that it may."""


def spend(budget: Budget, steps: int = 1) -> None:
    if not budget.spend(steps):
        raise SpentError


def amounts(game: State, character: Character) -> Gains:
    """With all that waits begun, and dice at their mean."""
    rules, character = game.rules, with_all_started(character)
    bare = bare_sheet(game, character)
    found = {key: bare.values[key] for key in rules.meters}
    for held in in_force(game, character, bare):
        stat = rules.stats.get(held.key) if held.kind == "modifier" else None
        own = WORDS if held.kind == "reminder" else held.key
        for key in (own, *(stat.counts_toward if stat else ())):
            found[key] = found.get(key, 0) + held.amount + held.worth
    return found


def _add(gains: Gains, more: Mapping[str, float], times: float) -> None:
    for key, amount in more.items():
        gains[key] = gains.get(key, 0) + times * amount


class _Question(NamedTuple):
    """A step, with one of the pots that look the same to it."""

    step: Step
    seen: Hashable
    row: int
    line: int
    """Which of the pot's piles it belongs to."""


class _Answer(NamedTuple):
    worth: float
    gains: Gains
    endings: dict[tuple[int, ...], float]
    """The chance of each state of the cells that are carried on."""


_NONE = _Answer(0.0, {}, {(): 1.0})


class _Branches(NamedTuple):
    """Each is a pot's place in its course, with one way that chance has gone for it."""

    places: Ints
    chances: Floats
    cells: dict[Cell, Ints]

    def taken(self, which: Ints | slice) -> "_Branches":
        cells = {cell: codes[which] for cell, codes in self.cells.items()}
        return _Branches(self.places[which], self.chances[which], cells)

    def merged(self) -> "_Branches":
        first, codes = classes([self.places, *self.cells.values()], len(self.places))
        return self.taken(first)._replace(chances=np.bincount(codes, self.chances).astype(float))


class Course:
    """Some pots that make the same dish, and are eaten on the same terms."""

    def __init__(self, pots: Pots, rows: Ints, terms: Sequence[Node]) -> None:
        self.pots, self.rows = pots, rows
        self.terms = tuple(pots.column(node, rows[:1]).at(rows[:1] * 0)[0] for node in terms)
        """What the terms of eating see of each of them."""
        self._asked: dict[Turn, tuple[Ints, list[_Question]]] = {}

    def asked(self, turn: Turn) -> tuple[Ints, list[_Question]]:
        """The question for each pile of each pot, counted from 1; and the questions."""
        if turn not in self._asked:
            self._asked[turn] = self._sorted(turn)
        return self._asked[turn]

    def _sorted(self, turn: Turn) -> tuple[Ints, list[_Question]]:
        pots, count, questions = self.pots, len(self.rows), list[_Question]()
        steps = np.ones(count, dtype=np.intp)
        if turn.of_pile is not None:
            steps = turn.of_pile.take(pots.piles[:, self.rows]).ravel()
        elif not ((step := turn.steps[0]).sights or step.tallies):
            return steps[None], [_Question(step, (), self.rows[0], 0)]
        asked = np.zeros(len(steps), dtype=np.intp)
        for places in split(acting := np.flatnonzero(steps), [steps[acting]]):
            step, rows = turn.steps[steps[places[0]] - 1], self.rows[places % count]
            seen = [pots.column(node, rows) for node in step.sights]
            marks = [pots.tallied(tally, rows) for tally in step.tallies]
            first, codes = classes([*(each.codes for each in seen), *marks], len(rows))
            asked[places] = codes + len(questions) + 1
            looks = [*(each.at(first) for each in seen), *(m[first].tolist() for m in marks)]
            for place, row, *look in zip(places[first], rows[first], *looks, strict=True):
                questions.append(_Question(step, tuple(look), row, place // count))
        return asked.reshape(-1, count), questions


class Memory:
    """The resolver's answers in one search, and what a goal makes of them."""

    def __init__(self, cells: Cells, weights: Mapping[str, Any], budget: Budget) -> None:
        self.cells, self.budget, self.looks = cells, budget, Codes()
        self.answers: dict[Hashable, _Answer] = {}
        self.weights = {key: float(weight) for key, weight in weights.items()}

    def worth(self, gains: Gains) -> float:
        return sum(self.weights.get(key, 0) * gain for key, gain in gains.items())


class Opening:
    """A character who is ready for effects, in one of the ways that they can take a meal."""

    def __init__(
        self, cells: Cells, happening: EffectRunner, before: Gains, chosen: Chosen
    ) -> None:
        self.happening, self.chosen = happening, chosen
        self.first = cache(partial(cells.code, game=happening.game, character=happening.character))
        """The state that a cell starts in."""
        self.amounts = amounts(happening.game, happening.ending())
        self.gains = {**self.amounts}
        """Against not eating, from what becomes of the last meal."""
        _add(self.gains, before, -1)


class Sitting:
    """One character taking a script's effects. A pot that is refused is worth NaN."""

    def __init__(self, memory: Memory, opening: Opening, context: Context, script: Script) -> None:
        self._memory, self._context, self._script = memory, context, script
        self._opening, self._first = opening.happening, opening.first
        self._looks: dict[Step, int] = {}
        self._amounts: dict[tuple[int, ...], Gains] = {(): opening.amounts}
        self.gains = {**opening.gains}
        """Where the course is one pot, `worths` adds all that it gives."""

    def worths(self, course: Course) -> Floats:
        count, script, stages, carried = len(course.rows), self._script, list[Any](), set[Cell]()
        worths, common = np.zeros(count), self._memory.worth(self.gains)
        for n, turn in enumerate(script.turns if self._opening.counts else ()):
            asked, questions = course.asked(turn)
            needed = script.later[n + (len(asked) == 1)]
            if needed:
                carried = carried.union(*(step.touch.writes & needed for step in turn.steps))
            if carried and any(
                carried & (step.touch.needs | step.touch.writes) for step in turn.steps
            ):
                laters = [needed] * (len(asked) - 1) + [script.later[n + 1]]
                stages += [(a, questions, b) for a, b in zip(asked, laters, strict=True) if a.any()]
            elif count == 1:
                for number in filter(None, asked.ravel().tolist()):
                    common += (answer := self._answer(course, questions[number - 1])).worth
                    _add(self.gains, answer.gains, 1)
            else:
                each = [0.0, *(self._answer(course, question).worth for question in questions)]
                worths += sum(map(np.array(each).take, asked))
        if stages:
            cells = {cell: np.full(count, self._first(cell), dtype=np.int32) for cell in carried}
            self._play(course, stages, _Branches(np.arange(count), np.ones(count), cells), worths)
        return worths + common

    def _play(self, course: Course, stages: Sequence[Any], at: _Branches, worths: Floats) -> None:
        for n, stage in enumerate(stages):
            if len(at.places) > 2 * ROWS:
                for start in range(0, len(at.places), ROWS):
                    self._play(course, stages[n:], at.taken(slice(start, start + ROWS)), worths)
                return
            at = self._stage(course, at, worths, *stage)

    def _stage(
        self,
        course: Course,
        at: _Branches,
        worths: Floats,
        asked: Ints,
        questions: Sequence[_Question],
        later: set[Cell],
    ) -> _Branches:
        """Adds the worth of one step of each pot, and gives the branches after it."""
        spend(self._memory.budget, len(at.places) // _ROWS_A_STEP)
        uses: dict[Step, tuple[list[Cell], tuple[Cell, ...]]] = {}
        for step in {question.step for question in questions}:
            outs = tuple(sorted(step.touch.writes & later))
            uses[step] = sorted(at.cells.keys() & {*step.touch.needs, *outs}), outs
        asked = asked[at.places]
        read = [
            codes * np.take([0, *(cell in uses[q.step][0] for q in questions)], asked)
            for cell, codes in at.cells.items()
        ]
        first, codes = classes([asked, *read], len(asked))
        states = {cell: held[first].tolist() for cell, held in at.cells.items()}
        answers, endings = [], list[tuple[float, dict[Cell, int]]]()
        for n, number in enumerate(asked[first].tolist()):
            ins, outs = uses[questions[number - 1].step] if number else ((), ())
            state = {cell: states[cell][n] for cell in ins}
            answer = self._answer(course, questions[number - 1], state, outs) if number else _NONE
            answers.append(answer)
            endings += ((p, dict(zip(outs, e, strict=False))) for e, p in answer.endings.items())
        gained = np.take([answer.worth for answer in answers], codes) * at.chances
        worths += np.bincount(at.places, gained, len(worths))
        for code, chance in zip(codes, at.chances, strict=True) if len(worths) == 1 else ():
            _add(self.gains, answers[code].gains, chance)

        ways = np.array([len(answer.endings) for answer in answers])
        ending = (np.cumsum(ways) - ways)[codes]
        if len(endings) > len(answers):
            which = np.repeat(np.arange(len(codes)), ways[codes])
            ending = ending[which] + np.arange(len(which)) - np.searchsorted(which, which)
            at = at.taken(which)
        cells = {}
        for cell in later & at.cells.keys():
            after = np.array([each.get(cell, -1) for _, each in endings], dtype=np.int32)[ending]
            cells[cell] = np.where(after < 0, at.cells[cell], after)
        at = _Branches(at.places, at.chances * np.take([p for p, _ in endings], ending), cells)
        return at.merged() if len(endings) > len(answers) else at

    def _answer(
        self,
        course: Course,
        question: _Question,
        state: Mapping[Cell, int] = {},
        outs: tuple[Cell, ...] = (),
    ) -> _Answer:
        """With some cells in this `state`, and the states that it leaves the `outs` in."""
        memory, opening, step = self._memory, self._opening, question.step
        if step not in self._looks:
            self._looks[step] = memory.looks[
                step,
                self._context.signature(step.reads),
                frozenset(map(self._first, step.touch.needs)),
                opening.keep,
                opening.rule == "keep" and opening.character.id,
            ]
        key = self._looks[step], question.seen, outs, *state.values()
        if key not in memory.answers:
            try:
                answer = self._resolved(course.pots, question, state, outs)
            except Refusal:
                answer = _NONE._replace(worth=np.nan)
            if len(memory.answers) > _REMEMBERED:
                memory.answers.clear()
            memory.answers[key] = answer
        return memory.answers[key]

    def _resolved(
        self, pots: Pots, question: _Question, state: Mapping[Cell, int], outs: tuple[Cell, ...]
    ) -> _Answer:
        memory, opening, (step, _, row, line) = self._memory, self._opening, question
        game, character = opening.game, opening.character
        changed = {cell: code for cell, code in state.items() if code != self._first(cell)}
        for cell, code in changed.items():
            game, character = memory.cells.put(cell, code, game, character)
        context = self._context.but(pot=pots.values(row))
        start = sum(len(pots.shelf.piles[n].portions) for n in pots.piles[:line, row].tolist())
        effects = [e.but(portion=start + (e.portion or 0)) if start else e for e in step.effects]

        def play(luck: DicePolicy, effects: Sequence[SourcedEffect] = effects) -> EffectRunner:
            here = game.fork() if PANTRY in step.touch.writes else game
            happening = opening.again(context.during(here), character, luck)
            happening.run(effects)
            return happening

        if (key := tuple(changed.values())) not in self._amounts:
            self._amounts[key] = amounts(game, play(LIKELIEST, ()).ending())
        gains, endings = dict[str, float](), defaultdict[tuple[int, ...], float](float)
        for chance, after in every_way(play):
            spend(memory.budget, pots.effort(row))
            _add(gains, amounts(after.game, after.ending()), float(chance))
            _add(gains, self._amounts[key], -float(chance))
            _add(gains, {WORDS: after.words}, float(chance))
            endings[tuple(memory.cells.code(c, after.game, after.character) for c in outs)] += (
                chance
            )
        gains = {key: gain for key, gain in gains.items() if abs(gain) > 1e-12}
        return _Answer(memory.worth(gains), gains, endings)

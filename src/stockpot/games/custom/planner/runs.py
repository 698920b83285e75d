"""What eating is worth, for many pots at once: the resolver is asked an effect at a time.

A step's answer is kept under all that the step can see. Each pot carries the fields that a later
step will need, and branches where chance leaves those in more than one state.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from stockpot.core.errors import Refusal

from ..rules import step_limit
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
from .pots import Pots
from .sheet_fields import PANTRY, SheetField, SheetFields
from .steps import Script, Step, Turn

ROWS = 30_000
"""Pots, or branches of them, to work on at a time."""
_STEPS_A_QUESTION = 200
_ROWS_A_STEP = 5
_REMEMBERED = 50_000
Gains = dict[str, float]
"""By the key of a goal."""


def spend(questions: int = 1) -> None:
    """Counts what asking the resolver costs, besides its formulas, against the search's limit."""
    step_limit.spend(_STEPS_A_QUESTION * questions)


def amounts(game: State, character: Character) -> Gains:
    """A character's meters, modifiers and statuses, with all that waits begun and dice at mean."""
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
    """The chance of each state of the fields that are carried on."""


_NONE = _Answer(0.0, {}, {(): 1.0})


class _Stage(NamedTuple):
    """One step of each pot."""

    asked: Ints
    """Each pot's question, counted from 1."""
    questions: Sequence[_Question]
    later: set[SheetField]
    """The fields that are still needed afterwards."""


class _Branches(NamedTuple):
    """Each is a pot's place in its group, with one way that chance has gone for it."""

    places: Ints
    chances: Floats
    fields: dict[SheetField, Ints]

    def taken(self, which: Ints | slice) -> "_Branches":
        fields = {field: codes[which] for field, codes in self.fields.items()}
        return _Branches(self.places[which], self.chances[which], fields)

    def merged(self) -> "_Branches":
        first, codes = classes([self.places, *self.fields.values()], len(self.places))
        return self.taken(first)._replace(chances=np.bincount(codes, self.chances).astype(float))


class PotGroup:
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
        elif not ((step := turn.steps[0]).pot_inputs or step.digests):
            return steps[None], [_Question(step, (), self.rows[0], 0)]
        asked = np.zeros(len(steps), dtype=np.intp)
        for places in split(acting := np.flatnonzero(steps), [steps[acting]]):
            step, rows = turn.steps[steps[places[0]] - 1], self.rows[places % count]
            seen = [pots.column(node, rows) for node in step.pot_inputs]
            marks = [pots.digested(digest, rows) for digest in step.digests]
            first, codes = classes([*(each.codes for each in seen), *marks], len(rows))
            asked[places] = codes + len(questions) + 1
            inputs = [*(each.at(first) for each in seen), *(m[first].tolist() for m in marks)]
            for place, row, *given in zip(places[first], rows[first], *inputs, strict=True):
                questions.append(_Question(step, tuple(given), row, place // count))
        return asked.reshape(-1, count), questions


class AnswerCache:
    """The resolver's answers in one search, and what a goal makes of them."""

    def __init__(self, fields: SheetFields, weights: Mapping[str, Any]) -> None:
        self.fields, self.keys = fields, Codes()
        self.answers: dict[Hashable, _Answer] = {}
        self.weights = {key: float(weight) for key, weight in weights.items()}

    def worth(self, gains: Gains) -> float:
        return sum(self.weights.get(key, 0) * gain for key, gain in gains.items())


class Start:
    """A character who is ready for effects, in one of the ways that they can take a meal."""

    def __init__(
        self, fields: SheetFields, runner: EffectRunner, before: Gains, chosen: Chosen
    ) -> None:
        self.runner, self.chosen = runner, chosen
        self.first = cache(partial(fields.code, game=runner.game, character=runner.character))
        """The state that a field starts in."""
        self.amounts = amounts(runner.game, runner.ending())
        self.gains = {**self.amounts}
        """Against not eating, from what becomes of the last meal."""
        _add(self.gains, before, -1)


class Run:
    """One character taking a script's effects. A pot that is refused is worth NaN."""

    def __init__(self, known: AnswerCache, start: Start, context: Context, script: Script) -> None:
        self._known, self._context, self._script = known, context, script
        self._runner, self._first = start.runner, start.first
        self._keys: dict[Step, int] = {}
        """For each step, a number for all that it sees of this run."""
        self._amounts: dict[tuple[int, ...], Gains] = {(): start.amounts}
        self.gains = {**start.gains}
        """Where the group is one pot, `worths` adds all that it gives."""

    def worths(self, group: PotGroup) -> Floats:
        """What it adds to the goal, for each pot.

        Steps that share no field are simply summed. The others are *stages*, played in order.
        """
        count, script = len(group.rows), self._script
        stages, carried = list[_Stage](), set[SheetField]()
        worths, common = np.zeros(count), self._known.worth(self.gains)
        for n, turn in enumerate(script.turns if self._runner.counts else ()):
            asked, questions = group.asked(turn)
            needed = script.later[n + (len(asked) == 1)]
            if needed:
                carried = carried.union(*(step.access.writes & needed for step in turn.steps))
            if carried and any(
                carried & (step.access.needs | step.access.writes) for step in turn.steps
            ):
                laters = [needed] * (len(asked) - 1) + [script.later[n + 1]]
                lines = zip(asked, laters, strict=True)
                stages += [_Stage(line, questions, later) for line, later in lines if line.any()]
            elif count == 1:
                for number in filter(None, asked.ravel().tolist()):
                    common += (answer := self._answer(group, questions[number - 1])).worth
                    _add(self.gains, answer.gains, 1)
            else:
                each = [0.0, *(self._answer(group, question).worth for question in questions)]
                worths += sum(map(np.array(each).take, asked))
        if stages:
            fields = {
                field: np.full(count, self._first(field), dtype=np.int32) for field in carried
            }
            self._play(group, stages, _Branches(np.arange(count), np.ones(count), fields), worths)
        return worths + common

    def _play(
        self, group: PotGroup, stages: Sequence[_Stage], at: _Branches, worths: Floats
    ) -> None:
        for n, stage in enumerate(stages):
            if len(at.places) > 2 * ROWS:
                for first in range(0, len(at.places), ROWS):
                    self._play(group, stages[n:], at.taken(slice(first, first + ROWS)), worths)
                return
            at = self._stage(group, at, worths, stage)

    def _stage(self, group: PotGroup, at: _Branches, worths: Floats, stage: _Stage) -> _Branches:
        """Adds the worth of one step of each pot, and gives the branches after it."""
        asked, questions, later = stage
        step_limit.spend(len(at.places) // _ROWS_A_STEP)
        uses: dict[Step, tuple[list[SheetField], tuple[SheetField, ...]]] = {}
        for step in {question.step for question in questions}:
            outs = tuple(sorted(step.access.writes & later))
            uses[step] = sorted(at.fields.keys() & {*step.access.needs, *outs}), outs
        asked = asked[at.places]
        read = [
            codes * np.take([0, *(field in uses[q.step][0] for q in questions)], asked)
            for field, codes in at.fields.items()
        ]
        first, codes = classes([asked, *read], len(asked))
        states = {field: held[first].tolist() for field, held in at.fields.items()}
        answers, endings = [], list[tuple[float, dict[SheetField, int]]]()
        for n, number in enumerate(asked[first].tolist()):
            ins, outs = uses[questions[number - 1].step] if number else ((), ())
            state = {field: states[field][n] for field in ins}
            answer = self._answer(group, questions[number - 1], state, outs) if number else _NONE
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
        fields = {}
        for field in later & at.fields.keys():
            after = np.array([each.get(field, -1) for _, each in endings], dtype=np.int32)[ending]
            fields[field] = np.where(after < 0, at.fields[field], after)
        at = _Branches(at.places, at.chances * np.take([p for p, _ in endings], ending), fields)
        return at.merged() if len(endings) > len(answers) else at

    def _answer(
        self,
        group: PotGroup,
        question: _Question,
        state: Mapping[SheetField, int] = {},
        outs: tuple[SheetField, ...] = (),
    ) -> _Answer:
        """With some fields in this `state`, and the states that it leaves the `outs` in."""
        known, runner, step = self._known, self._runner, question.step
        if step not in self._keys:
            self._keys[step] = known.keys[
                step,
                self._context.signature(step.reads),
                frozenset(map(self._first, step.access.needs)),
                runner.keep,
                runner.rule == "keep" and runner.character.id,
            ]
        key = self._keys[step], question.seen, outs, *state.values()
        if key not in known.answers:
            try:
                answer = self._resolved(group.pots, question, state, outs)
            except Refusal:
                answer = _NONE._replace(worth=np.nan)
            if len(known.answers) > _REMEMBERED:
                known.answers.clear()
            known.answers[key] = answer
        return known.answers[key]

    def _resolved(
        self,
        pots: Pots,
        question: _Question,
        state: Mapping[SheetField, int],
        outs: tuple[SheetField, ...],
    ) -> _Answer:
        known, (step, _, row, line) = self._known, question
        game, character = self._runner.game, self._runner.character
        changed = {field: code for field, code in state.items() if code != self._first(field)}
        for field, code in changed.items():
            game, character = known.fields.put(field, code, game, character)
        context = self._context.but(pot=pots.values(row))
        before = sum(len(pots.pantry.piles[n].portions) for n in pots.piles[:line, row].tolist())
        effects = [e.but(portion=before + (e.portion or 0)) if before else e for e in step.effects]

        def play(dice: DicePolicy, effects: Sequence[SourcedEffect] = effects) -> EffectRunner:
            here = game.fork() if PANTRY in step.access.writes else game
            runner = self._runner.again(context.during(here), character, dice)
            runner.run(effects)
            return runner

        if (key := tuple(changed.values())) not in self._amounts:
            self._amounts[key] = amounts(game, play(LIKELIEST, ()).ending())
        gains, endings = dict[str, float](), defaultdict[tuple[int, ...], float](float)
        for chance, after in every_way(play):
            spend(pots.work(row))
            _add(gains, amounts(after.game, after.ending()), float(chance))
            _add(gains, self._amounts[key], -float(chance))
            _add(gains, {WORDS: after.words}, float(chance))
            endings[tuple(known.fields.code(c, after.game, after.character) for c in outs)] += (
                chance
            )
        gains = {key: gain for key, gain in gains.items() if abs(gain) > 1e-12}
        return _Answer(known.worth(gains), gains, endings)

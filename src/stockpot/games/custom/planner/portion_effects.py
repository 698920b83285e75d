"""What the effects of a pot's portions make it differ by."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from ..rules.character import meter_bounds
from ..rules.context import Context, turn
from ..rules.dependencies import formulas_in, own_formulas, with_nested
from ..rules.format.effects import Effect
from ..rules.formulas import dice
from .arrays import FAILED, Digest, attempt, multiset
from .problem import Problem
from .sheet_fields import SheetField, SheetFields
from .trees import is_of_the_portion, keys

Sample = tuple[str, dict[str, Any], Context]
"""A portion: its stock, its values, and a context that has it at hand."""


def acting(problem: Problem, sample: Sample) -> list[Effect]:
    """Its own effects, if they count."""
    stock, values, _ = sample
    counts = values["once"] or problem.game.rules.cooking.own_effects == "each portion"
    return problem.own[stock] if counts else []


def _text(effect: Effect) -> str:
    return effect.model_dump_json(exclude_defaults=True)


def content(problem: Problem, effects: Sequence[Effect], sample: Sample) -> Hashable:
    """Equal for two portions' effects that do the same in any pot."""
    read = keys(problem.trees(formulas_in(problem.game, effects)), "ingredient")
    seen = [sample[1].get(key) for key in sorted(read)]
    return tuple(map(_text, effects)), repr(seen), "copies" in read and turn(sample[1])


def _move(problem: Problem, effect: Effect, member: Context) -> Any:
    """How far it moves a meter, where the portion alone says."""
    trees = problem.trees(own_formulas(problem.game, effect))
    if not effect.meter or effect.to or not all(map(is_of_the_portion, trees)):
        return FAILED
    applies = attempt(lambda: member.holds(effect.each) and member.holds(effect.when))
    return attempt(member, effect.amount) if applies is True else applies


def _go_one_way(problem: Problem, key: str, moves: Sequence[Any]) -> bool:
    """Steps that all go one way, from within its bounds, leave a meter the same in any order."""
    for eater in problem.context.members("eaters"):
        bounds = attempt(meter_bounds, eater, key)
        if bounds is FAILED or not bounds[0] <= eater.sheet.values[key] <= bounds[1]:
            return False
    rolls = [attempt(dice.ways, move) for move in moves]
    return FAILED not in rolls and (min(map(min, rolls)) >= 0 or max(map(max, rolls)) <= 0)


def _agree(problem: Problem, effects: Sequence[Effect]) -> bool:
    """Whether effects on one field leave it the same in any order."""
    if all(e.kind in ("modifier", "status", "reminder") for e in effects):
        rules = {(e.stacking, e.stacking != "add" and (e.starts, e.stays, e.read)) for e in effects}
        if len(rules) == 1 and effects[0].stacking in ("add", "highest"):
            return True
    trees = problem.trees(formulas_in(problem.game, effects))
    return len(set(map(_text, effects))) == 1 and not keys(trees, "ingredient")


def effect_digests(
    problem: Problem, fields: SheetFields, samples: Sequence[Sample]
) -> Iterator[Digest]:
    """Portions with like effects are alike, unless the order of effects could matter."""
    game = problem.game
    each = [effect for effect in with_nested(game, problem.effects) if effect.each]
    given = [[*acting(problem, sample), *each * sample[1]["once"]] for sample in samples]
    effects = list({id(effect): effect for some in given for effect in some}.values())
    whole = fields.access(effects, problem.trees(formulas_in(game, effects)))
    writers = defaultdict[SheetField, list[Effect]](list)
    for effect in with_nested(game, effects):
        for field in fields.written(effect):
            writers[field].append(effect)
    shared = {id(effect) for effect in problem.shared}
    is_free, summed = not whole.reads & whole.writes, set[str]()
    for (kind, key), rivals in writers.items() if is_free else ():
        moves = [
            _move(problem, effect, member)
            for some, (_, _, member) in zip(given, samples, strict=True)
            for effect in some
            if kind == "meters" and effect.meter == key
        ]
        is_outer = {*map(id, rivals)} <= {id(e) for e in effects if id(e) in shared or not e.each}
        if moves and is_outer and _go_one_way(problem, key, moves):
            summed |= set() if any(isinstance(move, dice.Dice) for move in moves) else {key}
        else:
            is_free &= _agree(problem, rivals)
    summed = summed if is_free else set()

    totals = defaultdict[Hashable, list[int]](lambda: [0] * len(samples))
    entries: list[Hashable] = []
    for n, (some, sample) in enumerate(zip(given, samples, strict=True)):
        for e in (effect for effect in some if effect.meter in summed):
            label = e.meter, e.who, tuple(e.on), e.each and id(e)
            totals[label][n] += math.floor(_move(problem, e, sample[2]))
        rest = [effect for effect in some if effect.meter not in summed]
        place = is_free or turn(sample[1])
        entries.append((content(problem, rest, sample), place) if rest else None)
    yield multiset(entries)
    yield from map(Digest.of, totals.values())

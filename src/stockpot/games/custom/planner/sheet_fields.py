"""The parts of a sheet through which one effect can bear on another, and which each one uses."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from ..rules.character import lasting_effect
from ..rules.context import Context
from ..rules.dependencies import formulas_in, own_formulas, with_nested
from ..rules.format.effects import LASTING, Effect
from ..rules.formulas.tree import Node, Var
from ..rules.lasting import height
from ..rules.rows import Character
from ..rules.state import State
from .arrays import FAILED, attempt
from .problem import Problem
from .trees import is_of_the_portion

SheetField = tuple[str, str]
"""A kind of lasting effect, a character's field or the pantry; and a key in it, or all of it."""
PANTRY = ("pantry", "")
_WHOLE = {"item": "items", "counter": "counters", "learn": "recipes", "pantry": "pantry"}


class Access(NamedTuple):
    """What some effects read and change."""

    reads: set[SheetField]
    """All that what they do depends on."""
    writes: set[SheetField]
    needs: set[SheetField]
    """All that their worth depends on."""
    trees: list[Node]
    """The formulas of the statuses, stages and the like that they bear on."""


class _Link(NamedTuple):
    """A status, a meter or an amount read at use: fields that give others only together."""

    fields: set[SheetField]
    gives: set[SheetField]
    trees: list[Node]


class SheetFields:
    """Numbers each state that a field comes to be in, and keeps an example of it."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._rules = problem, problem.game.rules
        effects = list(with_nested(problem.game, problem.effects))
        self._peaks = any(effect.stacking == "highest" for effect in effects)
        self._codes: dict[Hashable, int] = {}
        self._examples: list[Any] = []
        self._links = [
            self._link(("status", key), status.effects)
            for key, status in self._rules.statuses.items()
            if status.effects
        ]
        for key, m in self._rules.meters.items():
            given = [effect for stage in m.stages for effect in stage.effects]
            link = self._link(("meters", key), given, m.least, m.most, m.start, m.stage)
            self._links.append(link._replace(gives=link.gives | {("meters", key)}))
        is_live = any(each.read == "use" for each in (self._rules.cooking, *effects))
        live = [(self.written(e), e.amount) for e in effects if e.modifier and is_live]
        for held in (held for eater in problem.request.eaters for held in eater.effects):
            live += [({("modifier", held.key)}, held.live.formula)] if held.live else []
        changing = {field for effect in effects for field in self.written(effect)}
        for stats, formula in live:
            read = self._read(trees := problem.trees([formula]), "character") & changing
            self._links.append(_Link(read and read | stats, stats, trees))

    def _link(self, field: SheetField, effects: Sequence[Effect], *formulas: str | None) -> _Link:
        trees = self._problem.trees([*formulas, *formulas_in(self._problem.game, effects)])
        gives = {each for effect in effects if effect.modifier for each in self.written(effect)}
        return _Link({field} | self._read(trees), gives, trees)

    def _holding(self, key: str, otherwise: SheetField) -> SheetField:
        if key in self._rules.meters or key in self._rules.statuses:
            return ("meters" if key in self._rules.meters else "status"), key
        return ("items", "") if key in self._rules.items else otherwise

    def _read(self, trees: Iterable[Node], only: str = "") -> set[SheetField]:
        def field(var: Var) -> SheetField | None:
            return {
                "character": self._holding(var.key, ("values", var.key)),
                "modifier": ("modifier", var.key.removeprefix("modifiers.")),
                "counter": ("recipes" if var.key == "knows_recipe" else "counters", ""),
                "pantry": PANTRY,
            }.get(var.scope)

        read = {var for tree in trees for var in tree.reads if only in ("", var.scope)}
        return set(filter(None, map(field, read)))

    def written(self, effect: Effect, member: Context | None = None) -> set[SheetField]:
        kind, key = effect.kind, effect.key
        if effect.modifier and not effect.stat:
            is_known = member and all(
                map(
                    is_of_the_portion, self._problem.trees(own_formulas(self._problem.game, effect))
                )
            )
            held = attempt(lasting_effect, member, effect, "") if is_known else FAILED
            return {(kind, stat) for stat in (self._rules.stats if held is FAILED else [held.key])}
        field = {
            "modifier": (kind, key),
            "status": (kind, key),
            "ends": ("status", key),
            "reminder": (kind, ""),
            "meter": ("meters", key),
            "attribute": ("values", key),
            "spend": self._holding(key, PANTRY),
        }.get(kind, (_WHOLE.get(kind, ""), ""))
        return {field} if field[0] else set()

    def access(
        self, effects: Iterable[Effect], trees: Iterable[Node], member: Context | None = None
    ) -> Access:
        """`trees` are their formulas, and `member` has at hand the portion that they belong to."""
        reads, writes, rivals = self._read(trees), set[SheetField](), set[SheetField]()
        effects = list(with_nested(self._problem.game, effects))
        member = None if any(effect.each for effect in effects) else member
        for effect in effects:
            writes |= (written := self.written(effect, member))
            if effect.stacking != "add" or effect.kind in ("meter", "ends", "spend"):
                rivals |= written
            if meter := self._rules.meters.get(effect.meter or effect.spend or ""):
                reads |= self._read(self._problem.trees([meter.least, meter.most, meter.start]))
        reads = reads.union(*(link.fields for link in self._links if link.gives & reads))
        needs = reads | rivals
        links = [link for link in self._links if link.fields & writes or link.gives & needs]
        needs = needs.union(*(link.fields for link in links))
        return Access(reads, writes, needs, [tree for link in links for tree in link.trees])

    def code(self, field: SheetField, game: State, character: Character) -> int:
        kind, key = field
        if kind in LASTING:
            held: Any = [e for e in character.effects if e.kind == kind and key in ("", e.key)]
            state: Hashable = self._summary(held)
        elif field == PANTRY:
            held, state = game, tuple((stock.name, stock.uses) for stock in game.pantry)
        else:
            held = getattr(character, kind).get(key) if key else getattr(character, kind)
            state = repr(held)
        if (code := self._codes.setdefault((field, state), len(self._codes))) == len(
            self._examples
        ):
            self._examples.append(held)
        return code

    def _summary(self, effects: Sequence[Any]) -> Hashable:
        """As little of some lasting effects as any rule can see."""
        alike = defaultdict[Hashable, list[Any]](list)
        for each in effects:
            alike[each.key, each.starts, each.of_meal, each.live and repr(each.live)].append(each)
        return frozenset(
            (
                key,
                sum(each.amount for each in held),
                sum(each.worth for each in held),
                self._peaks and max(map(height, held)),
            )
            for key, held in alike.items()
        )

    def put(
        self, field: SheetField, code: int, game: State, character: Character
    ) -> tuple[State, Character]:
        """These, with one field in another state."""
        (kind, key), held = field, self._examples[code]
        if field == PANTRY:
            return held, character
        if kind in LASTING:
            others = (e for e in character.effects if e.kind != kind or key not in ("", e.key))
            return game, character.but(effects=[*others, *held])
        whole = getattr(character, kind) | {key: held} if key else held
        return game, character.but(**{kind: whole})

"""The parts of a sheet through which one effect can bear on another, and which each one touches."""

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
from .reading import Reading, is_plain

Cell = tuple[str, str]
"""A kind of lasting effect, a character's field or the pantry; and a key in it, or all of it."""
PANTRY = ("pantry", "")
_WHOLE = {"item": "items", "counter": "counters", "learn": "recipes", "pantry": "pantry"}


class Touch(NamedTuple):
    """What some effects read and change."""

    reads: set[Cell]
    """All that what they do depends on."""
    writes: set[Cell]
    needs: set[Cell]
    """All that their worth depends on."""
    trees: list[Node]
    """The formulas of the statuses, stages and the like that they bear on."""


class _Tie(NamedTuple):
    """A status, a meter or an amount read at use: cells that give others only together."""

    cells: set[Cell]
    gives: set[Cell]
    trees: list[Node]


class Cells:
    """Numbers each state that a cell comes to be in, and keeps an example of it."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._rules = reading, reading.game.rules
        effects = list(with_nested(reading.game, reading.effects))
        self._peaks = any(effect.stacking == "highest" for effect in effects)
        self._codes: dict[Hashable, int] = {}
        self._examples: list[Any] = []
        self._ties = [
            self._tie(("status", key), status.effects)
            for key, status in self._rules.statuses.items()
            if status.effects
        ]
        for key, m in self._rules.meters.items():
            given = [effect for stage in m.stages for effect in stage.effects]
            tie = self._tie(("meters", key), given, m.least, m.most, m.start, m.stage)
            self._ties.append(tie._replace(gives=tie.gives | {("meters", key)}))
        is_live = any(each.read == "use" for each in (self._rules.cooking, *effects))
        live = [(self.written(e), e.amount) for e in effects if e.modifier and is_live]
        for held in (held for eater in reading.request.eaters for held in eater.effects):
            live += [({("modifier", held.key)}, held.live.formula)] if held.live else []
        changing = {cell for effect in effects for cell in self.written(effect)}
        for stats, formula in live:
            read = self._read(trees := reading.trees([formula]), "character") & changing
            self._ties.append(_Tie(read and read | stats, stats, trees))

    def _tie(self, cell: Cell, effects: Sequence[Effect], *formulas: str | None) -> _Tie:
        trees = self._reading.trees([*formulas, *formulas_in(self._reading.game, effects)])
        gives = {each for effect in effects if effect.modifier for each in self.written(effect)}
        return _Tie({cell} | self._read(trees), gives, trees)

    def _holding(self, key: str, otherwise: Cell) -> Cell:
        if key in self._rules.meters or key in self._rules.statuses:
            return ("meters" if key in self._rules.meters else "status"), key
        return ("items", "") if key in self._rules.items else otherwise

    def _read(self, trees: Iterable[Node], only: str = "") -> set[Cell]:
        def cell(var: Var) -> Cell | None:
            return {
                "character": self._holding(var.key, ("values", var.key)),
                "modifier": ("modifier", var.key.removeprefix("modifiers.")),
                "counter": ("recipes" if var.key == "knows_recipe" else "counters", ""),
                "pantry": PANTRY,
            }.get(var.scope)

        read = {var for tree in trees for var in tree.reads if only in ("", var.scope)}
        return set(filter(None, map(cell, read)))

    def written(self, effect: Effect, member: Context | None = None) -> set[Cell]:
        kind, key = effect.kind, effect.key
        if effect.modifier and not effect.stat:
            is_known = member and all(
                map(is_plain, self._reading.trees(own_formulas(self._reading.game, effect)))
            )
            held = attempt(lasting_effect, member, effect, "") if is_known else FAILED
            return {(kind, stat) for stat in (self._rules.stats if held is FAILED else [held.key])}
        cell = {
            "modifier": (kind, key),
            "status": (kind, key),
            "ends": ("status", key),
            "reminder": (kind, ""),
            "meter": ("meters", key),
            "attribute": ("values", key),
            "spend": self._holding(key, PANTRY),
        }.get(kind, (_WHOLE.get(kind, ""), ""))
        return {cell} if cell[0] else set()

    def touch(
        self, effects: Iterable[Effect], trees: Iterable[Node], member: Context | None = None
    ) -> Touch:
        """`trees` are their formulas, and `member` has at hand the portion that they belong to."""
        reads, writes, rivals = self._read(trees), set[Cell](), set[Cell]()
        effects = list(with_nested(self._reading.game, effects))
        member = None if any(effect.each for effect in effects) else member
        for effect in effects:
            writes |= (written := self.written(effect, member))
            if effect.stacking != "add" or effect.kind in ("meter", "ends", "spend"):
                rivals |= written
            if meter := self._rules.meters.get(effect.meter or effect.spend or ""):
                reads |= self._read(self._reading.trees([meter.least, meter.most, meter.start]))
        reads = reads.union(*(tie.cells for tie in self._ties if tie.gives & reads))
        needs = reads | rivals
        ties = [tie for tie in self._ties if tie.cells & writes or tie.gives & needs]
        needs = needs.union(*(tie.cells for tie in ties))
        return Touch(reads, writes, needs, [tree for tie in ties for tree in tie.trees])

    def code(self, cell: Cell, game: State, character: Character) -> int:
        field, key = cell
        if field in LASTING:
            held: Any = [e for e in character.effects if e.kind == field and key in ("", e.key)]
            state: Hashable = self._summary(held)
        elif cell == PANTRY:
            held, state = game, tuple((stock.name, stock.uses) for stock in game.pantry)
        else:
            held = getattr(character, field).get(key) if key else getattr(character, field)
            state = repr(held)
        if (code := self._codes.setdefault((cell, state), len(self._codes))) == len(self._examples):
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
        self, cell: Cell, code: int, game: State, character: Character
    ) -> tuple[State, Character]:
        """These, with one cell in another state."""
        (field, key), held = cell, self._examples[code]
        if cell == PANTRY:
            return held, character
        if field in LASTING:
            others = (e for e in character.effects if e.kind != field or key not in ("", e.key))
            return game, character.but(effects=[*others, *held])
        whole = getattr(character, field) | {key: held} if key else held
        return game, character.but(**{field: whole})

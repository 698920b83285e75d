"""Applying a step's change to a row that differs from the one that the step found.

Throughout, `held` is the row at hand, and `before` and `after` are the step's own.
"""

from typing import Any

from stockpot.campaign.history import UNDO
from stockpot.core import limits
from stockpot.core.command import Command
from stockpot.core.commands.cooking import Cook
from stockpot.core.commands.eating import Eat
from stockpot.core.commands.table import Discard
from stockpot.core.errors import Refusal
from stockpot.core.pantry import Stock
from stockpot.core.rows import Meal, Row, Scene, Settings, Slips


class Conflict(Refusal):
    """Two steps changed the same thing."""


def merged(
    held: Any, before: Any, after: Any, command: type[Command] | None, characters: list[int]
) -> Row | None:
    """Any of the rows may be None. `characters` are the ids of those whom the step changed."""
    kind, path = type(after or before), command.path if command else ""
    if issubclass(kind, Meal) and not (held and after):
        return _missing_meal(held, before, after, path, characters)
    if kind is Slips:
        none = Slips(id=(after or before).id)
        return after and _by_field(held or none, before or none, after, adds=True)
    if kind in (Scene, Settings):
        held, before, after = (row or kind() for row in (held, before, after))
    if kind is Scene:
        held, before, after = _with_last_cook(held, before, after, path)
    if issubclass(kind, Stock) and before and after:
        held = held or before.but(lots=[], unseen=0)
        if not after.unmet:
            held, before = held.but(unmet=False), before.but(unmet=False)
    if not (held and before and after):
        raise Conflict
    is_correction = bool(command and command.correction and path != UNDO)
    return _by_field(held, before, after, adds=not is_correction, undoes=path == UNDO)


def _with_last_cook(held: Scene, before: Scene, after: Scene, command: str) -> tuple[Scene, ...]:
    """The three scenes, agreed on what is remembered of the last cook: the later step decides."""
    latest: dict[str, Any] = {}
    if command == Cook.path:
        latest = {"last_pot": after.last_pot, "last_cook": after.last_cook}
    if (after.clock, began := after.cooking_began) != (before.clock, before.cooking_began):
        latest["cooking_began"] = None if began is None else began + held.clock - before.clock
    return tuple(scene.but(**latest) for scene in (held, before, after))


def _missing_meal(
    held: Meal | None, before: Meal, after: Meal | None, command: str, eaters: list[int]
) -> Meal | None:
    """What becomes of a meal that is gone, either at hand or after the step."""
    if held is None:
        only_aged = not after or after.but(minutes_left=before.minutes_left) == before
        if command in (Eat.path, Discard.path) or not only_aged:
            raise Conflict
    elif command == Eat.path and not {*before.eaten_by} <= {*held.eaten_by}:
        return held.but(eaten_by=list(dict.fromkeys([*held.eaten_by, *eaters])))
    return None


def _by_field(held: Row, before: Row, after: Row, *, adds: bool, undoes: bool = False) -> Row:
    """A step that `adds` moves a tally, where a correction would set it.

    One that `undoes` another was already found to commute, so it may raise a gauge too.
    """
    fields = {}
    for name, new in after:
        mine, old = getattr(held, name), getattr(before, name)
        if old == new:
            continue
        if any(getattr(held, on) != getattr(before, on) for on in held.rests_on.get(name, ())):
            raise Conflict
        slides = name in held.gauges and (undoes or 0 < (new or 0) < (old or 0))
        if adds and mine != old and (slides or name in held.tallies):
            fields[name] = _tallied(held, name, old, new)
        elif adds and mine != old and (ticked := _ticked(held, before, after, name)):
            fields[name] = getattr(ticked, name)
        else:
            fields[name] = _replaced(mine, old, new)
    return held.but(**fields)


def _ticked(held: Row, before: Row, after: Row, name: str) -> Row | None:
    """`held` with its timers run down, if that is all that the step did to this field.

    Where the step ended every timer, the rows do not say by how much, so that must not matter.
    """
    amounts = {old - new for old in before.timers() for new in (0, *after.timers())}
    results = [
        held.ticked(amount)
        for amount in (*amounts, limits.TALLY)
        if getattr(before.ticked(amount), name) == getattr(after, name)
    ]
    agree = all(getattr(each, name) == getattr(results[0], name) for each in results)
    return results[0] if results and agree else None


def _tallied(held: Any, name: str, old: Any, new: Any) -> Any:
    mine = getattr(held, name)
    if name == "lots":
        if stock := held.relotted(old, new):
            return stock.lots
        raise Refusal(f"There would be too little {held.name}.")
    if isinstance(mine, list):
        return [x for x in mine if x in new or x not in old] + [
            x for x in new if x not in old and x not in mine
        ]
    if None in (mine, old, new) or mine + new - old < 0:
        raise Conflict
    return mine + new - old


def _replaced(mine: Any, old: Any, new: Any) -> Any:
    """A mapping, such as the house rules, changes key by key."""
    if old == new:
        return mine
    if mine == old:
        return new
    if not all(isinstance(each, dict | None) for each in (mine, old, new)):
        raise Conflict
    mine, old, new = mine or {}, old or {}, new or {}
    values = {k: _replaced(mine.get(k), old.get(k), new.get(k)) for k in mine | old | new}
    return {key: value for key, value in values.items() if value is not None}

"""Taking one old step out of history, and keeping the rest.

The later steps are laid again on the state before it, as the changes that they stored, so no die
is rolled again. One depends on the old step if both changed the same thing, other than by adding
to a tally, or if the rules would have refused it.
"""

import json
from collections.abc import Iterable
from typing import Any

from stockpot import games
from stockpot.campaign.audit import check_shared
from stockpot.campaign.diffs import characters_in
from stockpot.campaign.history import REDO, UNDO, Changes, History, PackedStep
from stockpot.campaign.kinds import Commands
from stockpot.campaign.store import Header, Key
from stockpot.core.command import Change
from stockpot.core.commands.cooking import Cook, Eat
from stockpot.core.commands.table import Discard
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Fix, Opt, Phrase, advising, see
from stockpot.core.rows import Character, Homebrew, Meal, Row, Scene, Settings, Slips

_RULES = (Settings.table, Homebrew.table)


class _Clash(Refusal):
    """Two steps changed the same thing."""


class _Line:
    """One course that history could have taken."""

    def __init__(self, header: Header, commands: Commands, rows: dict[Key, str | None]) -> None:
        self.rows, self._manifest, self._commands = dict(rows), games.load(header.game), commands
        self._game: AnyGame = self._manifest.new(next_id=header.next_id)
        self._kinds, self._unread = self._game.row_types(), set(rows)

    def row(self, table: str, text: str) -> Row:
        return self._kinds[table].model_validate_json(text)

    def put(self, key: Key, text: str | None) -> None:
        self.rows[key] = text
        self._unread.add(key)

    @property
    def game(self) -> AnyGame:
        """Brought up to date only when it is asked for."""
        unread, self._unread = sorted(self._unread), set()
        for table, id in unread:
            old, text = self._game.tables[table].get(id), self.rows[table, id]
            if old and (text is None or old.key != self.row(table, text).key):
                self._game.remove(old)
        for table, id in unread:
            if text := self.rows[table, id]:
                row = self.row(table, text)
                twin = row.key is not None and self._game.tables[table].keyed(row.key)
                if twin and twin.id != id:
                    raise Refusal(f"Two would be called {twin.name}.")
                self._game.put(row)
        return self._game

    def lay(self, step: PackedStep, changes: Changes) -> None:
        for key, (before, after) in changes.items():
            if (held := self.rows.get(key)) != before:
                rows = (self.row(key[0], text) if text else None for text in (held, before, after))
                row = self._merged(step, changes, *rows)
                self.put(key, row.stored() if row else None)
            else:
                self.put(key, after)

    def _merged(self, step: PackedStep, changes: Changes, *rows: Any) -> Row | None:
        """The row that this line holds, changed as the step changed the row that it found."""
        held, before, after = rows
        kind = type(after or before)
        if issubclass(kind, Meal) and not (held and after):
            eaters = [id for table, id in changes if table == Character.table]
            return _cleared(held, before, after, step.command, eaters)
        if kind is Slips:
            none = Slips(id=(after or before).id)
            return after and _by_field(held or none, before or none, after, adds=True)
        if kind in (Scene, Settings):
            held, before, after = (row or kind() for row in rows)
        if kind is Scene:
            held, before, after = _overtaken(held, before, after, step.command)
        if issubclass(kind, Stock) and before and after:
            held = held or before.but(lots=[], unseen=0)
            if not after.unmet:
                held, before = held.but(unmet=False), before.but(unmet=False)
        if not (held and before and after):
            raise _Clash
        command = self._commands.get(step.command)
        is_correction = bool(command and command.correction and step.command != UNDO)
        return _by_field(held, before, after, adds=not is_correction, undoes=step.command == UNDO)

    def objection(self, step: PackedStep) -> str | None:
        """Why the rules would refuse this step. One with a file or a plan is not asked again."""
        kind = self._commands.get(step.command)
        if not kind or not issubclass(kind, Change) or kind.takes_files():
            return None
        try:
            if not (command := kind.parse(json.loads(step.arguments))).is_slow:
                command.check(self.game.fork())
        except Refusal as refusal:
            return refusal.message
        return None

    def check(self, keys: Iterable[Key], *, whole: bool) -> None:
        game = self.game
        if whole:
            game.check_state()
        for table, id in keys:
            if row := game.tables[table].get(id):
                check_shared(game, row)
                self._manifest.check_row(game, row)
        if not game.scene.round and any(character.fighting for character in game.party):
            raise Refusal("Someone would be in an encounter that is not running.")


def _overtaken(held: Scene, before: Scene, after: Scene, command: str) -> tuple[Scene, ...]:
    """The three scenes, agreed on what is remembered of the last cook: the later step decides."""
    latest: dict[str, Any] = {}
    if command == Cook.path:
        latest = {"last_pot": after.last_pot, "last_cook": after.last_cook}
    if (after.clock, began := after.cooking_began) != (before.clock, before.cooking_began):
        latest["cooking_began"] = None if began is None else began + held.clock - before.clock
    return tuple(scene.but(**latest) for scene in (held, before, after))


def _cleared(
    held: Meal | None, before: Meal, after: Meal | None, command: str, eaters: list[int]
) -> Meal | None:
    """What becomes of a meal that only one of the two lines still has."""
    if held is None:
        only_aged = not after or after.but(minutes_left=before.minutes_left) == before
        if command in (Eat.path, Discard.path) or not only_aged:
            raise _Clash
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
            raise _Clash
        slides = name in held.gauges and (undoes or 0 < (new or 0) < (old or 0))
        if adds and mine != old and (slides or name in held.tallies):
            fields[name] = _tallied(held, name, old, new)
        else:
            fields[name] = _replaced(mine, old, new)
    return held.but(**fields)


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
        raise _Clash
    return mine + new - old


def _replaced(mine: Any, old: Any, new: Any) -> Any:
    """A mapping, such as the house rules, changes key by key."""
    if old == new:
        return mine
    if mine == old:
        return new
    if not all(isinstance(each, dict | None) for each in (mine, old, new)):
        raise _Clash
    mine, old, new = mine or {}, old or {}, new or {}
    values = {k: _replaced(mine.get(k), old.get(k), new.get(k)) for k in mine | old | new}
    return {key: value for key, value in values.items() if value is not None}


def _check_standing(history: History, number: int, standing: dict[int, int | None]) -> None:
    step = history.step(number)
    if step.command in (UNDO, REDO) and not step.takes_back:
        raise Refusal(
            f"Step {number} only moved through history. Name the step itself.", see("log")
        )
    if number not in standing:
        raise Refusal(f"Step {number} is already undone.")
    if step.takes_back and (first := history.step(step.takes_back).takes_back):
        raise Refusal(f"Step {number} brought back step {first}. Name that one.")


def _only_counts(line: _Line, changes: Changes) -> bool:
    """Whether these change nothing but tallies, so that the rules need not be asked again."""
    for (table, _), (before, after) in changes.items():
        if not (before and after):
            if table not in (Stock.table, Scene.table) or not after:
                return False
            new = line.row(table, after)
            old = Scene() if table == Scene.table else new
        else:
            old, new = line.row(table, before), line.row(table, after)
        if any(value != getattr(old, name) for name, value in new if name not in new.tallies):
            return False
    return True


def _redate(without: _Line, was: int, became: int) -> None:
    """Time that never passed must not leave what was obtained after it in the future."""
    for stock in without.game.pantry:
        lots = [
            lot.but(obtained=lot.obtained + was - became) if (lot.obtained or 0) >= became else lot
            for lot in stock.lots
        ]
        if lots != stock.lots:
            without.put((Stock.table, stock.id), stock.but(lots=[]).relotted([], lots).stored())


def unpick(history: History, commands: Commands, number: int) -> Changes:
    """The changes that take back this step alone. Refuses, naming any step that depends on it."""
    standing, revision = history.in_force(number), history.revision()
    _check_standing(history, number, standing)
    header, present = history.store.header(), history.store.keyed_rows()
    earlier = {key: row for key, (_, row) in history.reversal(number, revision).items()}
    kept, without = (_Line(header, commands, present | earlier) for _ in range(2))
    old, *later = (
        step.in_full()
        for step in history.scan(number, revision)
        if step.number in standing and (standing[step.number] or 0) < number
    )
    undone, was = old.changes, without.game.scene.clock
    kept.lay(old, undone)
    became, simple = kept.game.scene.clock, _only_counts(kept, undone)
    made = {id for (table, id), (row, _) in undone.items() if table == Character.table and not row}
    new_rules = any(table in _RULES for table, _ in undone)
    for step in later:
        changes = step.changes
        try:
            if made and made & characters_in(kept.game, step.command, changes):
                raise _Clash
            if not simple and (reason := without.objection(step)) and not kept.objection(step):
                raise Refusal(reason)
            kept.lay(step, changes)
            without.lay(step, changes)
            if not simple:
                without.check(changes, whole=new_rules)
        except (Refusal, LookupError) as error:
            raise _depends(step, number, error) from None
    if became > was:
        _redate(without, was, became)
    differing = sorted(
        key for key in kept.rows | without.rows if kept.rows.get(key) != without.rows.get(key)
    )
    try:
        without.check(differing, whole=True)
    except (Refusal, LookupError):
        raise Refusal(
            f"The campaign as it stands would break the rules without step {number}."
        ) from None
    pairs = {key: (present.get(key), without.rows.get(key)) for key in differing}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _depends(step: PackedStep, number: int, error: Exception) -> Refusal:
    reason = ""
    if isinstance(error, Refusal) and not isinstance(error, _Clash):
        reason = Phrase(" Without it: ", advising(error.message, lambda _: False))
    return Refusal(
        f"Step {step.number} depends on step {number}: {step.summary}",
        reason,
        Fix("Take that one back first, or go back before both with ", Opt("to"), "."),
    )

"""Taking one old step out of history, and keeping the rest.

The later steps are applied again to the state before it, as the changes that they stored, so no die
is rolled again. One depends on the old step if both changed the same thing, other than by adding
to a tally or running down a timer, or if the rules would have refused it.
"""

import json
from collections.abc import Iterable

from stockpot import games
from stockpot.campaign.audit import check_row
from stockpot.campaign.changes import Changes, Key
from stockpot.campaign.diffs import characters_in, parse_row
from stockpot.campaign.history import REDO, UNDO, History, Step
from stockpot.campaign.kinds import Commands
from stockpot.campaign.merge import Conflict, merged
from stockpot.campaign.store import Header
from stockpot.core.command import Change
from stockpot.core.errors import Refusal
from stockpot.core.game import AnyGame
from stockpot.core.pantry import Stock
from stockpot.core.phrases import Fix, Opt, Phrase, advising, see
from stockpot.core.progress import tracked
from stockpot.core.rows import Character, Row, Scene


class _Branch:
    """The rows as they would be after some choice of steps."""

    def __init__(self, header: Header, commands: Commands, rows: dict[Key, str | None]) -> None:
        self.rows, self._manifest, self._commands = dict(rows), games.load(header.game), commands
        self._game: AnyGame = self._manifest.new(next_id=header.next_id)
        self._kinds, self._stale = self._game.row_types(), set(rows)

    def row(self, table: str, text: str) -> Row:
        return parse_row(self._kinds[table], text)

    def put(self, key: Key, text: str | None) -> None:
        self.rows[key] = text
        self._stale.add(key)

    @property
    def game(self) -> AnyGame:
        """Brought up to date only when it is asked for."""
        stale, self._stale = sorted(self._stale), set()
        for table, id in stale:
            old, text = self._game.tables[table].get(id), self.rows[table, id]
            if old and (text is None or old.key != self.row(table, text).key):
                self._game.remove(old)
        for table, id in stale:
            if text := self.rows[table, id]:
                row = self.row(table, text)
                twin = row.key is not None and self._game.tables[table].keyed(row.key)
                if twin and twin.id != id:
                    raise Refusal(f"Two would be called {twin.name}.")
                self._game.put(row)
        return self._game

    def apply(self, step: Step, changes: Changes) -> None:
        for key, (before, after) in changes.items():
            if (held := self.rows.get(key)) != before:
                mine, old, new = (text and self.row(key[0], text) for text in (held, before, after))
                characters = [id for table, id in changes if table == Character.table]
                row = merged(mine, old, new, self._commands.get(step.command), characters)
                self.put(key, row.stored() if row else None)
            else:
                self.put(key, after)

    def objection(self, step: Step) -> str | None:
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
                check_row(self._manifest, game, row)
        if not game.scene.round and any(character.fighting for character in game.party):
            raise Refusal("Someone would be in an encounter that is not running.")


def _check_in_force(history: History, number: int, in_force: dict[int, int | None]) -> None:
    step = history.step(number)
    if step.command in (UNDO, REDO) and not step.takes_back:
        raise Refusal(
            f"Step {number} only moved through history. Name the step itself.", see("log")
        )
    if number not in in_force:
        raise Refusal(f"Step {number} is already undone.")
    if step.takes_back and (first := history.step(step.takes_back).takes_back):
        raise Refusal(f"Step {number} brought back step {first}. Name that one.")


def _only_tallies(branch: _Branch, changes: Changes) -> bool:
    """Whether these change nothing but tallies, so that the rules need not be asked again."""
    for (table, _), (before, after) in changes.items():
        if not (before and after):
            if table not in (Stock.table, Scene.table) or not after:
                return False
            new = branch.row(table, after)
            old = Scene() if table == Scene.table else new
        else:
            old, new = branch.row(table, before), branch.row(table, after)
        if any(value != getattr(old, name) for name, value in new if name not in new.tallies):
            return False
    return True


def _redate(without: _Branch, was: int, became: int) -> None:
    """Move back the stock that was obtained after a wait which is undone, so it keeps its age."""
    for stock in without.game.pantry:
        lots = [
            lot.but(obtained=lot.obtained + was - became) if (lot.obtained or 0) >= became else lot
            for lot in stock.lots
        ]
        if lots != stock.lots:
            without.put((Stock.table, stock.id), stock.but(lots=[]).relotted([], lots).stored())


def undo_one(history: History, commands: Commands, number: int) -> Changes:
    """The changes that take back this step alone. Refuses, naming any step that depends on it."""
    in_force, revision = history.in_force(number), history.revision()
    _check_in_force(history, number, in_force)
    header, present = history.store.header(), history.store.keyed_rows()
    earlier = {key: row for key, (_, row) in history.reversal(number, revision).items()}
    actual, without = (_Branch(header, commands, present | earlier) for _ in range(2))
    old, *later = (
        step.in_full()
        for step in history.scan(number, revision)
        if step.number in in_force and (in_force[step.number] or 0) < number
    )
    undone, was = old.changes, without.game.scene.clock
    actual.apply(old, undone)
    became, simple = actual.game.scene.clock, _only_tallies(actual, undone)
    made = {id for (table, id), (row, _) in undone.items() if table == Character.table and not row}
    new_rules = any(table in actual.game.rules_tables for table, _ in undone)
    for step in tracked("Replaying later steps", later, len(later)):
        changes = step.changes
        try:
            if made and made & characters_in(actual.game, step.command, changes):
                raise Conflict
            if not simple and (reason := without.objection(step)) and not actual.objection(step):
                raise Refusal(reason)
            actual.apply(step, changes)
            without.apply(step, changes)
            if not simple:
                without.check(changes, whole=new_rules)
        except (Refusal, LookupError) as error:
            raise _depends(step, number, error) from None
    if became > was:
        _redate(without, was, became)
    differing = sorted(
        key for key in actual.rows | without.rows if actual.rows.get(key) != without.rows.get(key)
    )
    try:
        without.check(differing, whole=True)
    except (Refusal, LookupError):
        raise Refusal(
            f"The campaign as it stands would break the rules without step {number}."
        ) from None
    pairs = {key: (present.get(key), without.rows.get(key)) for key in differing}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _depends(step: Step, number: int, error: Exception) -> Refusal:
    reason = ""
    if isinstance(error, Refusal) and not isinstance(error, Conflict):
        reason = Phrase(" Without it: ", advising(error.message, lambda _: False))
    return Refusal(
        f"Step {step.number} depends on step {number}: {step.summary}",
        reason,
        Fix("Take that one back first, or go back before both with ", Opt("to"), "."),
    )

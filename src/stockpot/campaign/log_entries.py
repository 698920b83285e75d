"""Reading history back from the present, as one actor knows it, and picking steps out of it.

Most steps of a long history are only searched as text, since parsing them all would be slow.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stockpot.campaign.changes import Changes, parse_changes, row_marker, unpack
from stockpot.campaign.diffs import characters_in, describe
from stockpot.campaign.history import History, Step
from stockpot.campaign.kinds import Commands
from stockpot.core.command import UNTOLD
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.lookup import exact
from stockpot.core.names import fold, searchable
from stockpot.core.rows import Character, Scene, Slips, Tasting

_SCENE = (Scene.table, 0)


class LogEntry(NamedTuple):
    """A step, with what only the steps after it can say."""

    step: Step
    text: str
    """Its changes, unparsed."""
    next_scene: Step | None
    """The first later step that changed the scene."""
    masked: frozenset[int]
    """The characters whom the reader could not see as they were, after a hidden meal."""

    @property
    def changes(self) -> Changes:
        changes = parse_changes(self.text)
        for id in self.masked:
            changes.pop((Character.table, id), None)
        return changes

    def clock(self, view: AnyGame) -> int:
        """Game time after it."""
        if self.next_scene is None:
            return view.scene.clock
        return int(json.loads(self.next_scene.changes[_SCENE][0] or "{}").get("clock", 0))


def _eaters(tastings: Iterable[str | None]) -> Counter[int]:
    return Counter(json.loads(text)["eater"]["id"] for text in tastings if text)


def entries(history: History, view: AnyGame) -> Iterator[LogEntry]:
    """Every step that the reader may know of, newest first."""
    next_scene, scene, tasting = None, row_marker(*_SCENE), row_marker(Tasting.table)
    tasted = _eaters([] if view.is_whole else history.store.rows_of(Tasting.table))
    for step in history.scan(1, history.revision(), backwards=True):
        text, masked = unpack(step.packed_changes), frozenset(tasted)
        if view.is_whole:
            step = step.in_full()
        elif tasting in text:
            rows = [pair for (table, _), pair in step.changes.items() if table == Tasting.table]
            tasted = tasted + _eaters(old for old, _ in rows) - _eaters(new for _, new in rows)
            masked |= tasted.keys()
        if step.summary != UNTOLD:
            yield LogEntry(step, text, next_scene, masked)
        if scene in text:
            next_scene = step


def involving(
    view: AnyGame, commands: Commands, who: Character, newest_first: Iterable[LogEntry]
) -> Iterator[LogEntry]:
    """The steps that changed a character, or named them by the name that they had then."""
    naming = {
        path: fields
        for path, kind in commands.items()
        if (fields := [param.name for param in params(kind) if param.ask.names == Character.table])
    }
    names = {character.id: [character.name] for character in view.party}
    own_row, holds_id = row_marker(Character.table, who.id), re.compile(rf"{who.id}[],}}]")

    def is_named(step: Step) -> bool:
        given = json.loads(step.arguments)
        values = (given.get(field) or [] for field in naming[step.command])
        typed = (each for v in values for each in (v if isinstance(v, list) else [v]))
        return any(
            fold(names[who.id][0]).startswith(fold(name)) and exact(name, names) in (None, who.id)
            for name in map(str, typed)
        )

    exists = True
    for entry in newest_first:
        step, has_row = entry.step, own_row in entry.text
        if has_row:
            before = step.changes[Character.table, who.id][0]
            exists = before is not None
            names[who.id] = [json.loads(before)["name"]] if before else names[who.id]
        can_name = exists and step.command in naming
        may_change = has_row or (can_name and holds_id.search(entry.text))
        if (can_name and is_named(step)) or (
            may_change and who.id in characters_in(view, step.command, entry.changes)
        ):
            yield entry


def mentioning(view: AnyGame, text: str, steps: Iterable[LogEntry]) -> Iterator[LogEntry]:
    """The steps with this text in their summary or actor, or in a name or field that they changed.

    A row must hold the word, and the reader must be told it, or a search would give secrets away.
    """
    wanted = searchable(text)
    word = max(re.findall(r"[^\W_]+", wanted), key=len, default="")

    def in_changes(entry: LogEntry) -> bool:
        # Stored text spells anything beyond ASCII as an escape.
        if word not in entry.text.lower() and "\\u" not in entry.text:
            return False
        rows = {
            key: pair
            for key, pair in entry.changes.items()
            if key[0] not in (Scene.table, Slips.table)
            and word in searchable(f"{pair[0]}{pair[1]}")
        }
        return bool(rows) and any(wanted in searchable(line) for line in describe(view, rows))

    for entry in steps:
        if wanted in searchable(f"{entry.step.summary}\n{entry.step.actor}") or in_changes(entry):
            yield entry

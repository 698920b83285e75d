"""Reading history back from the present, as one actor knows it, and picking steps out of it.

Most steps of a long history are only glanced at as text, since parsing them all would be slow.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from stockpot.campaign.diffs import characters_in, told
from stockpot.campaign.history import Changes, History, PackedStep
from stockpot.campaign.kinds import Commands
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.names import exact, fold, searchable
from stockpot.core.rows import Character, Scene, Tasting

_SCENE = (Scene.table, 0)


class Passage(NamedTuple):
    """A step, with what only the steps after it can say."""

    step: PackedStep
    text: str
    next_scene: PackedStep | None
    """The first later step that changed the scene."""
    masked: frozenset[int]
    """The characters whom the reader could not see as they were, after a hidden meal."""

    @property
    def changes(self) -> Changes:
        hidden = {(Character.table, id) for id in self.masked}
        return {key: rows for key, rows in self.step.changes.items() if key not in hidden}

    def clock(self, view: AnyGame) -> int:
        """Game time after it."""
        if self.next_scene is None:
            return view.scene.clock
        return int(json.loads(self.next_scene.changes[_SCENE][0] or "{}").get("clock", 0))


def _eaters(tastings: Iterable[str | None]) -> Counter[int]:
    return Counter(json.loads(text)["eater"]["id"] for text in tastings if text)


def passages(history: History, view: AnyGame) -> Iterator[Passage]:
    """Every step, newest first."""
    next_scene, scene, tasting = None, f'["{Scene.table}", 0,', f'["{Tasting.table}",'
    tasted = _eaters([] if view.is_whole else history.store.rows_of(Tasting.table))
    for step in history.scan(1, history.revision(), backwards=True):
        text, masked = step.text, frozenset(tasted)
        if not view.is_whole and tasting in text:
            rows = [pair for (table, _), pair in step.changes.items() if table == Tasting.table]
            tasted = tasted + _eaters(old for old, _ in rows) - _eaters(new for _, new in rows)
            masked |= tasted.keys()
        yield Passage(step.in_full() if view.is_whole else step, text, next_scene, masked)
        if scene in text:
            next_scene = step


def involving(
    view: AnyGame, commands: Commands, who: Character, newest_first: Iterable[Passage]
) -> Iterator[Passage]:
    """The steps that changed a character, or named them by the name that they had then."""
    naming = {
        path: fields
        for path, kind in commands.items()
        if (fields := [param.name for param in params(kind) if param.ask.names == Character.table])
    }
    names = {character.id: [character.name] for character in view.party}
    own_row, holds_id = f'["{Character.table}", {who.id},', re.compile(rf"[:,\[]{who.id}[],}}]")

    def is_named(step: PackedStep) -> bool:
        given = json.loads(step.arguments)
        values = (given.get(field) or [] for field in naming[step.command])
        typed = (each for v in values for each in (v if isinstance(v, list) else [v]))
        return any(
            fold(names[who.id][0]).startswith(fold(name)) and exact(name, names) in (None, who.id)
            for name in map(str, typed)
        )

    exists = True
    for passage in newest_first:
        step, has_row = passage.step, own_row in passage.text
        if has_row:
            before = step.changes[Character.table, who.id][0]
            exists = before is not None
            names[who.id] = [json.loads(before)["name"]] if before else names[who.id]
        can_name = exists and step.command in naming
        may_change = has_row or (can_name and holds_id.search(passage.text))
        if (can_name and is_named(step)) or (
            may_change and who.id in characters_in(view, step.command, passage.changes)
        ):
            yield passage


def mentioning(view: AnyGame, text: str, steps: Iterable[Passage]) -> Iterator[Passage]:
    """The steps with this text in their summary or actor, or in a name or field that they changed.

    A row must hold the word, and the reader must be told it, or a search would give secrets away.
    """
    wanted = searchable(text)
    word = max(re.findall(r"[^\W_]+", wanted), key=len, default="")

    def in_changes(passage: Passage) -> bool:
        # Stored text spells anything beyond ASCII as an escape.
        if word not in passage.text.lower() and "\\u" not in passage.text:
            return False
        rows = {
            key: pair
            for key, pair in passage.changes.items()
            if key != _SCENE and word in searchable(f"{pair[0]}{pair[1]}")
        }
        return bool(rows) and any(wanted in searchable(line) for line in told(view, rows))

    for passage in steps:
        said = f"{passage.step.summary}\n{passage.step.actor}"
        if wanted in searchable(said) or in_changes(passage):
            yield passage

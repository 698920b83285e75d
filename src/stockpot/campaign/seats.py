"""Who may come to the table. Seats are outside state, history and undo, and in no download."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from stockpot.campaign.campaign import Campaign
from stockpot.campaign.history import History
from stockpot.core.actor import Actor
from stockpot.core.rows import Character
from stockpot.core.words import listing

SeatKind = Literal["link", "discord"]


class Seats:
    """The actors who have one kind of seat, each by a key: a link's token, or a Discord user's id.

    Request ids are kept by actor's name, so no two seats should share one.
    """

    def __init__(self, campaign: Campaign, kind: SeatKind) -> None:
        self._campaign, self._kind = campaign, kind
        self._successors: tuple[set[int] | None, dict[int, int]] = None, {}
        """For one party. Finding them reads all of history, and only a newcomer adds any."""

    def all(self) -> dict[str, Actor]:
        with self._campaign.reading() as history:
            return self._read(history)

    def _read(self, history: History) -> dict[str, Actor]:
        """A character who was undone and then added again has their seat, unless it was given."""
        query = "SELECT key, name, is_gm, characters FROM seats WHERE door = ? ORDER BY rowid"
        seats = {
            key: Actor(name, bool(is_gm), frozenset(json.loads(characters)))
            for key, name, is_gm, characters in history.store.db.execute(query, (self._kind,))
        }
        played = {id for seat in seats.values() for id in seat.characters}
        ids = history.store.db.execute("SELECT id FROM entities WHERE kind = ?", (Character.table,))
        if played <= (party := {id for (id,) in ids}):
            return seats
        if self._successors[0] != party:
            found = history.successors(Character.table, ("party add", "party import"))
            self._successors = party, found
        heirs = {old: new for old, new in self._successors[1].items() if new not in played}
        return {
            key: replace(seat, characters=frozenset(heirs.get(id, id) for id in seat.characters))
            for key, seat in seats.items()
        }

    @contextmanager
    def editing(self) -> Iterator[dict[str, Actor]]:
        """The seats, to change in place while no other process can."""
        with self._campaign.writing() as history:
            yield (seats := self._read(history))
            rows = [
                (self._kind, key, seat.name, seat.is_gm, json.dumps(sorted(seat.characters)))
                for key, seat in seats.items()
            ]
            history.store.db.execute("DELETE FROM seats WHERE door = ?", (self._kind,))
            history.store.db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", rows)

    def give(self, key: str, actor: Actor) -> None:
        with self.editing() as seats:
            seats[key] = actor

    def revoke(self, key: str) -> None:
        with self.editing() as seats:
            seats.pop(key, None)

    def ids_of(self, characters: Iterable[str]) -> frozenset[int]:
        return frozenset(c.id for c in map(self._campaign.view().character, characters))

    def played_by(self, seat: Actor) -> list[str]:
        """The names of a seat's characters who are in the party."""
        return [c.name for c in self._campaign.view().party if c.id in seat.characters]

    def change(self, before: Actor, after: Actor) -> str:
        """Whom a seat plays, and whom it has given up."""
        plays = self.played_by(after)
        gone = [name for name in self.played_by(before) if name not in plays]
        lost = f", and no longer {listing(gone)}" if gone else ""
        return f"{before.name} plays {listing(plays)}{lost}."

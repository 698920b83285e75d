"""Who may come to the table. Seats are outside state, history and undo, and in no download."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from stockpot.campaign.campaign import Campaign
from stockpot.core.actor import Actor

SeatKind = Literal["link", "discord"]


class Seats:
    """The actors who have one kind of seat, each by a key: a link's token, or a Discord user's id.

    Request ids are kept by actor's name, so no two seats should share one.
    """

    def __init__(self, campaign: Campaign, kind: SeatKind) -> None:
        self._campaign, self._db, self._kind = campaign, campaign.store.db, kind

    def all(self) -> dict[str, Actor]:
        query = "SELECT key, name, is_gm, characters FROM seats WHERE door = ? ORDER BY rowid"
        with self._campaign.reading():
            return {
                key: Actor(name, bool(is_gm), frozenset(json.loads(characters)))
                for key, name, is_gm, characters in self._db.execute(query, (self._kind,))
            }

    def give(self, key: str, actor: Actor) -> None:
        self.give_all({key: actor})

    def give_all(self, seats: Mapping[str, Actor]) -> None:
        rows = [
            (self._kind, key, actor.name, actor.is_gm, json.dumps(sorted(actor.characters)))
            for key, actor in seats.items()
        ]
        with self._campaign.writing():
            self._db.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", rows)

    def assign(self, key: str, seat: Actor, characters: Iterable[str]) -> Actor:
        """Say which characters a seat plays, by name."""
        played = map(self._campaign.view().character, characters)
        self.give(key, seat := replace(seat, characters=frozenset(c.id for c in played)))
        return seat

    def played_by(self, seat: Actor) -> list[str]:
        """The names of a seat's characters who are in the party."""
        return [c.name for c in self._campaign.view().party if c.id in seat.characters]

    def revoke(self, key: str) -> None:
        with self._campaign.writing():
            self._db.execute("DELETE FROM seats WHERE (door, key) = (?, ?)", (self._kind, key))

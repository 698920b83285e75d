"""One unguessable link for the game master, and one for each player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from hmac import compare_digest
from itertools import chain
from pathlib import Path
from secrets import token_urlsafe

from stockpot.campaign.campaign import Campaign
from stockpot.campaign.seats import Seats
from stockpot.campaign.store import Store
from stockpot.core.actor import GM, Actor
from stockpot.core.errors import Refusal
from stockpot.core.lookup import match
from stockpot.core.names import identity
from stockpot.core.rows import Character
from stockpot.core.words import listing, numbered


def new_key() -> str:
    return token_urlsafe(18)


def same_key(given: str, key: str) -> bool:
    return compare_digest(given.encode(), key.encode())


def holder(seats: Mapping[str, Actor], given: str) -> Actor | None:
    return next((actor for key, actor in seats.items() if same_key(given, key)), None)


def opens(path: Path, given: str) -> bool:
    """Whether a file holds a link. It is only read, so a stranger's guess upgrades nothing."""
    with suppress(Refusal), closing(Store.connect(path)) as store, store.reading():
        keys = store.db.execute("SELECT key FROM seats WHERE door = 'link'").fetchall()
        return any(same_key(given, key) for (key,) in keys)
    return False


def _free_name(characters: Iterable[str], seats: Mapping[str, Actor]) -> str:
    taken = {seat.name for seat in seats.values()}
    return next(n for n in numbered(f"{listing(characters)}'s player", " ") if n not in taken)


def _missing(seats: Mapping[str, Actor], party: Iterable[Character]) -> list[Character]:
    played = {id for seat in seats.values() for id in seat.characters}
    return [character for character in party if character.id not in played]


def _has_gm(seats: Mapping[str, Actor]) -> bool:
    return any(seat.is_gm for seat in seats.values())


def _take(seats: dict[str, Actor], key: str) -> Actor:
    if key not in seats:
        raise Refusal("That link has been replaced already.")
    return seats.pop(key)


class Links:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.seats = campaign, Seats(campaign, "link")

    def make_missing(self, *, wait: bool = True) -> None:
        """Give a link to the game master and to each character, if they have none."""
        party, seats = self._campaign.view().party, self.seats.all()
        if _missing(seats, party) or not _has_gm(seats):
            with self._campaign.store.writing(wait=wait), self.seats.editing() as seats:
                self._complete(seats, party)

    def working(self) -> dict[str, Actor]:
        """Every link that opens the table, by key, after making any that is missing."""
        self.make_missing()
        return self.made()

    def made(self) -> dict[str, Actor]:
        """The links that open the table so far, by key.

        A player's link is named after those of its characters who are in the party, and does not
        work while none is.
        """
        party, seats = self._campaign.view().party, self.seats.all()
        working: dict[str, Actor] = {}
        for key, seat in sorted(seats.items(), key=lambda each: sorted(each[1].characters)):
            if seat.is_gm:
                working[key] = seat
            elif names := [c.name for c in party if c.id in seat.characters]:
                working[key] = replace(seat, name=_free_name(names, working), seat=seat.name)
        return working

    def _complete(self, seats: dict[str, Actor], party: Iterable[Character]) -> None:
        if not _has_gm(seats):
            seats[new_key()] = GM
        for character in _missing(seats, party):
            # Another process may have taken them out of the party since it was read.
            if self._campaign.store.row((Character.table, character.id)):
                name = _free_name([character.name], seats)
                seats[new_key()] = Actor(name, characters=frozenset({character.id}))

    def gm_key(self) -> str:
        return next(key for key, actor in self.working().items() if actor.is_gm)

    def find(self, name: str) -> str:
        """The key of a link, by its holder, by `gm`, or by a character whom no other link plays."""
        seats = self.working()
        played = {key: self.seats.played_by(seat) for key, seat in seats.items()}
        holders = Counter(chain(*played.values()))
        options = {
            key: [
                seat.name,
                *(["gm"] if seat.is_gm else (n for n in played[key] if holders[n] < 2)),
            ]
            for key, seat in seats.items()
        }
        if shared := [
            k
            for k in seats
            if any(holders[n] > 1 and identity(n) == identity(name) for n in played[k])
        ]:
            choices = listing((f'"{seats[key].name}"' for key in shared), "or")
            raise Refusal(f"Several links play {name}. Say which: {choices}.")
        return match(name, options, "link")

    def renew(self, *keys: str) -> list[Actor]:
        """Revoke links, and make others for the same seats."""
        working = self.working()
        holders = [_take(working, key) for key in dict.fromkeys(keys)]
        with self.seats.editing() as seats:
            seats |= {new_key(): _take(seats, key) for key in dict.fromkeys(keys)}
        return holders

    def assign(self, key: str, characters: Sequence[str]) -> str:
        """Say which characters a player's link plays. Returns what that changed."""
        before, ids = _take(self.working(), key), self.seats.ids_of(characters)
        if before.is_gm or not ids:
            raise Refusal("Choose a player's link, and at least one character for it.")
        with self.seats.editing() as seats:
            seats[key] = after = replace(_take(seats, key), characters=ids)
        self.make_missing()
        return self.seats.change(before, after)

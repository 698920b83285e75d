"""One unguessable link for the game master, and one for each player."""

from collections.abc import Mapping, Sequence
from hmac import compare_digest
from secrets import token_urlsafe

from stockpot.campaign.campaign import Campaign
from stockpot.campaign.seats import Seats
from stockpot.core.actor import GM, Actor
from stockpot.core.errors import Refusal
from stockpot.core.names import match
from stockpot.core.words import numbered


def new_key() -> str:
    return token_urlsafe(18)


def same_key(given: str, key: str) -> bool:
    return compare_digest(given.encode(), key.encode())


def holder(seats: Mapping[str, Actor], given: str) -> Actor | None:
    return next((actor for key, actor in seats.items() if same_key(given, key)), None)


class Links:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self.seats = campaign, Seats(campaign, "link")

    def working(self) -> dict[str, Actor]:
        """Every link that opens the table, by key, after making any that is missing.

        A player's link does not work while none of their characters is in the party.
        """
        party, seats = self._campaign.view().party, self.seats.all()
        wanted = [] if any(actor.is_gm for actor in seats.values()) else [GM]
        played = {id for actor in seats.values() for id in actor.characters}
        taken = {actor.name for actor in seats.values()}
        for character in party:
            if character.id not in played:
                names = numbered(f"{character.name}'s player", " ")
                name = next(name for name in names if name not in taken)
                wanted.append(Actor(name, characters=frozenset({character.id})))
        if made := {new_key(): actor for actor in wanted}:
            self.seats.give_all(made)
            seats |= made
        in_order = sorted(seats.items(), key=lambda seat: min(seat[1].characters, default=0))
        return {k: a for k, a in in_order if a.is_gm or any(map(party.get, a.characters))}

    def gm_key(self) -> str:
        return next(key for key, actor in self.working().items() if actor.is_gm)

    def _find(self, name: str) -> tuple[str, Actor]:
        seats = self.working()
        options = {
            key: [actor.name, *(["gm"] if actor.is_gm else self.seats.played_by(actor))]
            for key, actor in seats.items()
        }
        key = match(name, options, "link")
        return key, seats[key]

    def renew(self, *names: str) -> list[Actor]:
        """Revoke links, each by its holder or a character, and make others for the same seats."""
        seats = dict(map(self._find, names))
        for key, actor in seats.items():
            self.seats.give(new_key(), actor)
            self.seats.revoke(key)
        return list(seats.values())

    def assign(self, name: str, characters: Sequence[str]) -> Actor:
        """Say which characters a player's link plays."""
        key, actor = self._find(name)
        if actor.is_gm or not characters:
            raise Refusal("Choose a player's link, and at least one character for it.")
        return self.seats.assign(key, actor, characters)

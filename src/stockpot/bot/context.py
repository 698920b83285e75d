"""One person's use of the bot, in one place."""

from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from stockpot.bot import dialect
from stockpot.bot.cache import Pool
from stockpot.bot.directory import Directory
from stockpot.bot.options import Member
from stockpot.bot.posts import Message, Post
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.seats import Seats
from stockpot.core.actor import ONLOOKER, Actor
from stockpot.core.errors import Forbidden, Refusal


class Caller(NamedTuple):
    """What Discord says of an interaction. Nothing that a person types can change it."""

    member: Member
    server: int
    channel: int
    """For a thread, the channel that it is in."""
    request: str
    server_name: str
    channel_name: str
    manages: bool
    """Whether they have the Manage Server permission."""
    file_bytes: int
    """The most that the bot may upload here."""


class Visit(ExitStack):
    """The only way from an interaction to a campaign, which is that of the caller's place."""

    def __init__(self, caller: Caller, directory: Directory, pool: Pool) -> None:
        super().__init__()
        self.caller, self.directory, self._pool = caller, directory, pool
        self.place = directory.find(caller.server, caller.channel)
        self.game = ""
        """Whose command was used, if a game's was."""
        # Not a cached_property: Python 3.11 locks that for all instances, so one server's locked
        # file would hold up every other.
        self._campaign: Campaign | None = None

    @property
    def campaign(self) -> Campaign:
        if not self.place:
            raise Refusal("There is no campaign here yet. Start one with /stockpot new.")
        self._campaign = self._campaign or self.enter_context(self._pool.borrow(self.place.file))
        return self._campaign

    @property
    def file(self) -> str:
        return str(self.place.file) if self.place else ""

    @property
    def seats(self) -> Seats:
        return Seats(self.campaign, "discord")

    @property
    def actor(self) -> Actor:
        """Their seat, under the name that they go by now."""
        member = self.caller.member
        seat = self.seats.all().get(str(member.id))
        if seat and seat.name != member.name:
            self.seats.give(str(member.id), seat := replace(seat, name=member.name))
        return seat or ONLOOKER

    def check_seated(self) -> None:
        if self.actor is ONLOOKER:
            raise Forbidden(
                "You have no character here. Ask the game master for one, with /stockpot seat."
            )

    def check_gm(self) -> None:
        if not self.actor.is_gm:
            raise Forbidden("Only the game master may do that. See /stockpot seats.")

    def reworded(self, text: str) -> str:
        """With any command that it names as it is typed in Discord."""
        game = self.game or (self.place and self.campaign.game_type.slug)
        return dialect.reworded(game, text) if game else text

    def publish(self, post: Post) -> list[Message]:
        """A post's messages. It is kept first if any button will need it."""
        if not post.buttons and not post.paged:
            return post.messages("")
        kept = post.but(campaign=self.file, pages=post.pages if post.paged else [])
        return post.messages(self.directory.keep(self.caller.server, kept))

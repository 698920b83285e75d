"""`/stockpot`: starting a campaign in Discord, and who sits at it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from stockpot import games
from stockpot.bot import dialect, menu
from stockpot.bot.context import Visit
from stockpot.bot.directory import WHOLE_SERVER, Place
from stockpot.bot.options import Member
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.files import free_path
from stockpot.campaign.seats import Seats
from stockpot.core.actor import Actor
from stockpot.core.command import Command, Outcome
from stockpot.core.errors import Forbidden, Refusal
from stockpot.core.fields import Ask, params
from stockpot.core.names import match, slugify
from stockpot.core.values import Many, Name
from stockpot.core.words import listing

Someone = Annotated[Member, Ask("Who.")]


class Hosting(Command):
    """Works on places and seats, which are outside the game and its history."""

    private: ClassVar[bool] = False

    def run(self, visit: Visit) -> Outcome:
        raise NotImplementedError


def _where(channel: int) -> str:
    return "This server" if channel == WHOLE_SERVER else "This channel"


def _free_file(folder: Path, title: str, server: int) -> Path:
    """With the server's id, so that a deleted file's name never passes to another server."""
    stem = f"{slugify(title)[:40]}-{server}".lstrip("-")
    return free_path(folder, stem)


class New(Hosting):
    """Start a campaign, with you as its game master."""

    path = "new"
    game: Annotated[Literal["dbu", "five-star"], Ask("The game.")]
    scope: Annotated[
        Literal["server", "channel"],
        Ask("For the whole server, or for this channel and its threads.", flag="for"),
    ] = "server"

    def _channel(self, visit: Visit) -> int:
        channel = visit.caller.channel if self.scope == "channel" else WHOLE_SERVER
        found = visit.directory.find(visit.caller.server, channel)
        if found and found.channel == channel:
            other = ", or start one in another channel with for: channel"
            raise Refusal(
                f"{_where(channel)} already has a campaign. End it with /stockpot close{other}."
            )
        if found and not (visit.caller.manages or visit.actor.is_gm):
            raise Forbidden(
                "That would take this channel from the server's campaign. Ask its game master, or "
                "someone who manages the server, to start it and name you with /stockpot gm."
            )
        return channel

    def run(self, visit: Visit) -> Outcome:
        caller, channel = visit.caller, self._channel(visit)
        title = caller.server_name
        if channel != WHOLE_SERVER:
            title += f" {caller.channel_name}"
        file = _free_file(visit.directory.folder, title, caller.server)
        with Campaign.create(file, self.game) as campaign:
            gm = Actor(caller.member.name, is_gm=True)
            Seats(campaign, "discord").give(str(caller.member.id), gm)
            game = campaign.view()
        visit.directory.attach(Place(caller.server, channel, file))
        steps = (
            "Next: add characters with `party add` or `party import`, hand them to their players "
            "with /stockpot seat, and stock up with `pantry add` or `pantry import`."
        )
        return Outcome(
            summary=f"{_where(channel)} now plays {game.title}, with {gm.name} as game master.",
            notes=[
                dialect.reworded(game.slug, note)
                for note in (*(each.text for each in campaign.game_type.welcome(game)), steps)
            ],
        )


def _seat_of(visit: Visit, member: Member) -> Actor:
    seat = visit.seats.all().get(str(member.id), Actor(member.name))
    return replace(seat, name=member.name)


class Seat(Hosting):
    """Say which characters someone plays."""

    path = "seat"
    member: Someone
    characters: Annotated[Many[Name], Ask("All the characters that they play.", "party")]

    def run(self, visit: Visit) -> Outcome:
        visit.check_gm()
        played = {c.id: c.name for c in map(visit.campaign.view().character, self.characters)}
        seat = replace(_seat_of(visit, self.member), characters=frozenset(played))
        visit.seats.give(str(self.member.id), seat)
        return Outcome(summary=f"{seat.name} plays {listing(played.values())}.")


class Promote(Hosting):
    """Make someone a game master too. They will see every secret."""

    path = "gm"
    member: Someone

    def run(self, visit: Visit) -> Outcome:
        visit.check_gm()
        visit.seats.give(str(self.member.id), replace(_seat_of(visit, self.member), is_gm=True))
        return Outcome(summary=f"{self.member.name} is a game master.")


class Unseat(Hosting):
    """Take away someone's characters, and their role as game master."""

    path = "unseat"
    member: Someone

    def run(self, visit: Visit) -> Outcome:
        visit.check_gm()
        seats = visit.seats.all()
        if not seats.pop(str(self.member.id), None):
            raise Refusal(f"{self.member.name} has no seat. See /stockpot seats.")
        if not any(seat.is_gm for seat in seats.values()):
            raise Refusal("A campaign needs a game master. Name another with /stockpot gm first.")
        visit.seats.revoke(str(self.member.id))
        return Outcome(summary=f"{self.member.name} now only looks on.")


class ListSeats(Hosting):
    """Show who runs the game here, and who plays whom."""

    path = "seats"
    players = True
    private = True

    def run(self, visit: Visit) -> Outcome:
        game, notes = visit.campaign.view(visit.actor), []
        for seat in visit.seats.all().values():
            played = [c.name for c in game.party if c.id in seat.characters]
            roles = ["game master", *played] if seat.is_gm else played
            notes.append(f"{seat.name}: {listing(roles) or 'nobody'}")
        assert visit.place
        return Outcome(summary=f"{_where(visit.place.channel)} plays {game.title}.", notes=notes)


class Close(Hosting):
    """Stop playing this campaign here. Whoever runs the bot keeps its file."""

    path = "close"
    sure: Annotated[bool, Ask("Only whoever runs the bot can bring it back.")]

    def run(self, visit: Visit) -> Outcome:
        if not (visit.place and visit.caller.manages):
            visit.check_gm()
        if not self.sure:
            raise Refusal("Nothing was closed. To close it, give sure: True.")
        assert visit.place
        visit.directory.detach(visit.place.server, visit.place.channel)
        return Outcome(summary=f"{_where(visit.place.channel)}'s campaign is closed.")


class Help(Hosting):
    """List the commands that you can use here, or explain one."""

    path = "help"
    players = True
    private = True
    command: Annotated[Name | None, Ask("A command to explain, such as dbu calc.")] = None

    def run(self, visit: Visit) -> Outcome:
        played = visit.campaign.game_type.slug if visit.place else ""
        if self.command:
            return _explained(self.command, played)
        if not played:
            titles = listing((game.title for game in games.GAMES.values()), "or")
            return Outcome(summary=f"Stockpot runs the cooking in {titles}. Try /stockpot new.")
        kinds, is_gm = MENU.kinds | menu.of(played).kinds, visit.actor.is_gm
        return Outcome(
            summary="Type a list with commas, such as 2x Rice, Eggs.",
            notes=[f"/{at}: {menu.purpose(k)}" for at, k in kinds.items() if k.players or is_gm],
        )


def _explained(typed: str, played: str) -> Outcome:
    """The game that is played here may be left off the command's name."""
    names = {
        (game, address): [address, kind.path] if game == played else [address]
        for game in games.GAMES
        for address, kind in menu.of(game).kinds.items()
    }
    game, address = match(typed, names, "command of a game", "See /stockpot help.")
    kind = menu.of(game).kinds[address]
    notes = [" ".join(paragraph.split()) for paragraph in kind.paragraphs()]
    notes += [f"{param.flag}: {param.ask.help}" for param in params(kind)]
    return Outcome(
        summary=f"/{address}",
        notes=[dialect.reworded(game, note) for note in notes]
        + [f"Example: {dialect.retyped(game, kind.line(kind.example))}"],
    )


MENU = menu.Menu()
MENU.shelve("stockpot", "Start a campaign, and seat its players.", Hosting.__subclasses__())

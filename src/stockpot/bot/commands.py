"""`/stockpot`: starting a campaign in Discord, and who sits at it."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import SkipValidation

from stockpot import games
from stockpot.bot import menu
from stockpot.bot.context import Context
from stockpot.bot.options import Member
from stockpot.bot.store import WHOLE_SERVER, AttachedCampaign
from stockpot.campaign.backups import unused_path
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.seats import Seats
from stockpot.core.actor import Actor
from stockpot.core.command import Command, Outcome
from stockpot.core.errors import Forbidden, Refusal
from stockpot.core.fields import Ask, Upload, params
from stockpot.core.lookup import match
from stockpot.core.manifest import Manifest
from stockpot.core.names import slugify
from stockpot.core.phrases import Cmd, Fix, Phrase, all_of
from stockpot.core.values import Many, Name
from stockpot.core.words import listing
from stockpot.present.blocks import Blocks, Paragraph

Someone = Annotated[Member, Ask("Who.")]
_NEXT = Fix(
    "Next: add characters with ",
    all_of([Cmd("party add"), Cmd("party import")], "or"),
    ", hand them to their players with /stockpot seat, and stock up with ",
    all_of([Cmd("pantry add"), Cmd("pantry import")], "or"),
    ".",
)


class BotCommand(Command):
    """A command of the bot's own. It is no part of a game or its history."""


class Started(Outcome):
    welcome: SkipValidation[list[Paragraph]]

    def blocks(self) -> Blocks:
        yield from (*super().blocks(), *self.welcome, Paragraph(_NEXT))


def _where(channel: int) -> str:
    return "This server" if channel == WHOLE_SERVER else "This channel"


class New(BotCommand):
    """Start a campaign, with you as its game master."""

    path = "new"
    audience = "table"
    game: Annotated[
        Literal[tuple(games.GAMES)],  # type: ignore[valid-type]
        Ask(f"The game, or {games.FROM_FILE} for a system file."),
    ]
    file: Annotated[Upload | None, Ask(f"For {games.FROM_FILE}: your system's TOML file.")] = None
    scope: Annotated[
        Literal["server", "channel"],
        Ask("For the whole server, or for this channel and its threads.", flag="for"),
    ] = "server"

    def _channel(self, context: Context) -> int:
        channel = context.caller.channel if self.scope == "channel" else WHOLE_SERVER
        found = context.store.find(context.caller.server, channel)
        in_charge = found and (context.caller.manages or context.actor.is_gm)
        if found and found.channel == channel:
            fix = " End it with /stockpot close, or start one in another channel with for: channel."
            raise Refusal(f"{_where(channel)} already has a campaign.", fix if in_charge else "")
        if found and not in_charge:
            raise Forbidden(
                "That would take this channel from the server's campaign. Ask its game master, or "
                "someone who manages the server, to start it and make you a game master."
            )
        return channel

    def run(self, context: Context) -> Outcome:
        caller, channel = context.caller, self._channel(context)
        title = caller.server_name
        if channel != WHOLE_SERVER:
            title += f" {caller.channel_name}"
        # With the server's id, so that a deleted file's name never passes to another server.
        stem = f"{slugify(title)[:40]}-{caller.server}".lstrip("-")
        file = unused_path(context.store.folder, stem)
        with Campaign.create(file, self.game, system=self.file) as campaign:
            gm = Actor(caller.member.name, is_gm=True)
            Seats(campaign, "discord").give(str(caller.member.id), gm)
            game = campaign.view()
        context.attach(AttachedCampaign(caller.server, channel, file))
        summary = f"{_where(channel)} now plays {game.title}, with {gm.name} as game master."
        return Started(summary=summary, welcome=campaign.game_type.welcome(game))


def _seat_of(context: Context, member: Member) -> Actor:
    seat = context.seats.all().get(str(member.id), Actor(member.name))
    return replace(seat, name=member.name)


class Seat(BotCommand):
    """Say which characters someone plays."""

    path = "seat"
    audience = "table"
    member: Someone
    characters: Annotated[Many[Name], Ask("All the characters that they play.", "party")]

    def run(self, context: Context) -> Outcome:
        context.check_gm()
        seats, before = context.seats, _seat_of(context, self.member)
        after = replace(before, characters=seats.ids_of(self.characters))
        seats.give(str(self.member.id), after)
        return Outcome(summary=seats.change(before, after))


class Promote(BotCommand):
    """Make someone a game master too. They will see every secret."""

    path = "gm"
    audience = "table"
    member: Someone

    def run(self, context: Context) -> Outcome:
        context.check_gm()
        context.seats.give(str(self.member.id), replace(_seat_of(context, self.member), is_gm=True))
        return Outcome(summary=f"{self.member.name} is a game master.")


class Unseat(BotCommand):
    """Take away someone's characters, and their role as game master."""

    path = "unseat"
    audience = "table"
    member: Someone

    def run(self, context: Context) -> Outcome:
        context.check_gm()
        seats = context.seats.all()
        if not seats.pop(str(self.member.id), None):
            raise Refusal(f"{self.member.name} has no seat. See /stockpot seats.")
        if not any(seat.is_gm for seat in seats.values()):
            raise Refusal("A campaign needs a game master. Name another with /stockpot gm first.")
        context.seats.revoke(str(self.member.id))
        return Outcome(summary=f"{self.member.name} now only looks on.")


class ListSeats(BotCommand):
    """Show who runs the game here, and who plays whom."""

    path = "seats"
    players = True

    def run(self, context: Context) -> Outcome:
        title, notes = context.view().title, []
        for seat in context.seats.all().values():
            played = context.seats.played_by(seat)
            roles = ["game master", *played] if seat.is_gm else played
            notes.append(f"{seat.name}: {listing(roles) or 'nobody'}")
        assert context.attached
        return Outcome(summary=f"{_where(context.attached.channel)} plays {title}.", notes=notes)


class Close(BotCommand):
    """Stop playing this campaign here. Whoever runs the bot keeps its file."""

    path = "close"
    audience = "table"
    sure: Annotated[bool, Ask("Only whoever runs the bot can bring it back.")]

    def run(self, context: Context) -> Outcome:
        if not (context.attached and context.caller.manages):
            context.check_gm()
        if not self.sure:
            raise Refusal("Nothing was closed. To close it, give sure: True.")
        assert context.attached
        context.store.detach(context.attached.server, context.attached.channel)
        return Outcome(summary=f"{_where(context.attached.channel)}'s campaign is closed.")


class Help(BotCommand):
    """List the commands that you can use here, or explain one."""

    path = "help"
    players = True
    command: Annotated[Name | None, Ask("A command to explain, such as dbu calc.")] = None

    def run(self, context: Context) -> Outcome:
        played = context.campaign.game_type if context.attached else None
        if self.command:
            return _explained(context, self.command, played)
        if not played:
            titles = listing((games.GAMES[slug].title for slug in games.NAMES), "or")
            return Outcome(summary=f"Stockpot runs the cooking in {titles}. Try /stockpot new.")
        kinds, is_gm = MENU.kinds | menu.of(played).kinds, context.actor.is_gm
        notes = [f"/{at}: {menu.purpose(k)}" for at, k in kinds.items() if k.players or is_gm]
        return Outcome(summary="Type a list with commas, such as 2x Rice, Eggs.", notes=notes)


def _explained(context: Context, typed: str, played: Manifest | None) -> Outcome:
    """One command's help. The game that is played here may be left off its name."""
    names = {
        (game, address): [address, kind.path] if game is played else [address]
        for game in games.GAMES.values()
        for address, kind in menu.of(game).kinds.items()
    }
    context.game, address = match(typed, names, "command of a game", "See /stockpot help.")
    kind = menu.of(context.game).kinds[address]
    notes = [" ".join(paragraph.split()) for paragraph in kind.paragraphs()]
    notes += [f"{param.flag}: {param.ask.help}" for param in params(kind)]
    return Outcome(
        summary=f"/{address}", notes=[*notes, Phrase("Example: ", kind.line(kind.example))]
    )


MENU = menu.Menu()
MENU.add("stockpot", "Start a campaign, and seat its players.", BotCommand.__subclasses__())

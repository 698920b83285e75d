"""One interaction: who began it, the campaign that it reaches, and how answers read to them."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from stockpot.bot import markup, wording
from stockpot.bot.cache import CampaignCache
from stockpot.bot.options import Member
from stockpot.bot.posts import MOST_BUTTONS, Button, DrawnButton, Message, Post
from stockpot.bot.store import AttachedCampaign, BotStore, NewsChannel
from stockpot.campaign.campaign import Campaign
from stockpot.campaign.registry import commands
from stockpot.campaign.seats import Seats
from stockpot.core.actor import ONLOOKER, Actor
from stockpot.core.errors import Forbidden, Refusal
from stockpot.core.fields import Param
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Manifest, Question
from stockpot.core.phrases import Cmd, CommandLine, Invalid, Opt, Part, Phrase, advising, pieces
from stockpot.present.blocks import Block, Paragraph

REQUEST = "discord:"
"""What the request id of each step that is made in Discord begins with."""
_HELD = (
    "The bot may not post in this channel, and an answer here would show everyone what you typed. "
    "To save this press, give it View Channel and Send Messages."
)


class Caller(NamedTuple):
    """What Discord says of an interaction. Nothing that a person types can change it."""

    member: Member
    server: int
    channel: int
    """For a thread, the channel that it is in."""
    thread: int = 0
    request: str = ""
    server_name: str = ""
    channel_name: str = ""
    manages: bool = False
    """Whether they have the Manage Server permission."""
    file_bytes: int = 0
    """The most that the bot may upload here."""
    typed: bool = False
    """Whether it is a slash command, whose options are open to all who see an answer to it."""
    may_post: bool = False
    """Whether the bot may send messages of its own here."""
    seen: frozenset[str] = frozenset()
    """The marks of the last step that they were shown, and of the last that the channel was."""


class Context(ExitStack):
    """The only way from an interaction to a campaign: that of the caller's channel or server."""

    def __init__(self, caller: Caller, store: BotStore, cache: CampaignCache) -> None:
        super().__init__()
        self.caller, self.store, self._cache = caller, store, cache
        self.attached = store.find(caller.server, caller.channel)
        self.params: Sequence[Param] = ()
        self.game: Manifest | None = None
        """With `params`, the game and the fields of the command that is being answered."""
        # Not a cached_property: Python 3.11 locks that for all instances, so one server's locked
        # file would hold up every other.
        self._campaign: Campaign | None = None

    @property
    def campaign(self) -> Campaign:
        if not (attached := self.attached):
            raise Refusal("There is no campaign here yet. Start one with /stockpot new.")
        self._campaign = self._campaign or self.enter_context(self._cache.borrow(attached.file))
        return self._campaign

    def attach(self, attached: AttachedCampaign) -> None:
        self.store.attach(attached)
        self.attached, self._campaign = attached, None

    def plays(self, game: Manifest) -> bool:
        return bool(self.attached) and self.campaign.game_type is game

    @property
    def file(self) -> str:
        return str(self.attached.file) if self.attached else ""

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

    def view(self) -> AnyGame:
        return self.campaign.view(self.actor)

    def check_seated(self) -> None:
        if self.actor is ONLOOKER:
            raise Forbidden("You have no character here. Ask the game master to seat you.")

    def check_gm(self) -> None:
        if not self.actor.is_gm:
            raise Forbidden("Only the game master may do that. See /stockpot seats.")

    def _can_follow(self, mention: Part, private: bool) -> bool:
        if not isinstance(mention, Cmd | CommandLine):
            return True
        known = commands(game := self.game or self.campaign.game_type)
        if not self.plays(game):
            return mention.path in known and known[mention.path].standalone
        return known.allows(self.actor if private else ONLOOKER, mention)

    def _part_text(self, part: Part) -> str:
        if isinstance(part, Cmd | CommandLine):
            return wording.slash_command(self.game or self.campaign.game_type, part)
        if isinstance(part, Invalid):
            return wording.complaint(self.params, part)
        return f"“{part.flag}”" if isinstance(part, Opt) else part

    def _worded(self, block: Block, private: bool) -> Block:
        """With only the advice that its reader can follow. A public post's reader is a player."""

        def word(text: str) -> str:
            kept = advising(text, lambda mention: self._can_follow(mention, private))
            return "".join(map(self._part_text, pieces(kept)))

        return wording.each_text(block, word)

    def _post(self, blocks: Sequence[Block], buttons: Sequence[Button], private: bool) -> Post:
        if len(buttons) > MOST_BUTTONS:
            more = f"Only the first {MOST_BUTTONS} have buttons. For others, use "
            blocks = [*blocks, Paragraph(Phrase(more, Cmd(buttons[-1].path), "."), "quiet")]
            buttons = buttons[:MOST_BUTTONS]
        if buttons and self.game and self.plays(self.game):
            game, kinds = self.campaign.view(), commands(self.game)
            buttons = [button.pinned(game, kinds[button.path]) for button in buttons]
        post = Post.of([self._worded(block, private) for block in blocks], buttons, private=private)
        return post.but(game=self.game.slug if self.game else "", campaign=self.file)

    def say(
        self, blocks: Sequence[Block], buttons: Sequence[Button] = (), *, private: bool = True
    ) -> list[Message]:
        """One post's messages. It is stored first if any button will need it."""
        post = self._post(blocks, buttons, private)
        if not post.buttons and not post.paged:
            return post.messages("")
        kept = post if post.paged else post.but(pages=[])
        return post.messages(self.store.save_post(self.caller.server, kept))

    def ask(self, question: Question, revision: int | str | None = None) -> list[Message]:
        """A private question, with a button for each answer."""
        return self.say([Paragraph(question.text)], Button.for_each(question.answers, revision))

    def announce(
        self, blocks: Sequence[Block], buttons: Sequence[Button] = (), *, secret: bool = False
    ) -> list[Message]:
        """Post for the table, and tell the caller alone any advice that only they can follow.

        With `secret`, the command's options may hold one.
        """
        own = [block for block in blocks if self._worded(block, True) != self._worded(block, False)]
        return self._for_table(blocks, buttons, secret) + (self.say(own) if own else [])

    def _for_table(
        self, blocks: Sequence[Block], buttons: Sequence[Button], secret: bool
    ) -> list[Message]:
        """Discord shows all readers the options of the slash command that a message answers.

        So a post is sent unlinked. Where the bot may not do that, a secret one waits for a press.
        """
        caller = self.caller
        if caller.typed and secret and not caller.may_post:
            post_id = self.store.save_post(caller.server, self._post(blocks, buttons, False))
            show = DrawnButton("Show the table", f"{post_id}:post:0", False)
            return [Message(_HELD, True, buttons=[show])]
        messages = self.say(blocks, buttons, private=False)
        if not (caller.typed and caller.may_post):
            return messages
        by = markup.escaped(f"From {caller.member.name}")
        return [
            each._replace(unlinked=True, footer=" · ".join(filter(None, [by, each.footer])))
            for each in messages
        ]

    def send_news_here(self) -> None:
        """Have what happens away from Discord announced in the caller's channel."""
        caller = self.caller
        if caller.may_post:
            where = caller.server, caller.channel, caller.thread
            self.store.set_news_channel(NewsChannel(self.file, *where, self.campaign.revision))

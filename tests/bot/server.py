"""A simulated Discord server, and the people who type and press in it."""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import discord
from simcord.backend import serializers
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from stockpot import Campaign, demo, games
from stockpot.bot import commands, menu
from tests.terminal import stockpot


def plain(message):
    """A message as it reads once Discord has drawn it with link previews off, less its footer."""
    drawn = message.content.partition("\n-# ")[0]
    return re.sub(r"\\(.)|[*_]", lambda found: found[1] or "", drawn).strip()


def labels(message):
    return [button["label"] for row in message.components for button in row["components"]]


@cache
def demo_file(game):
    with TemporaryDirectory() as folder:
        demo.build(path := Path(folder, "demo.stockpot"), game).close()
        return path.read_bytes()


class Answer(NamedTuple):
    result: object
    pressed: str | None = None
    """The text of the message that was pressed, which is part of the answer only if replaced."""

    @property
    def messages(self):
        first = self.result.response
        own = [first] if first and first.content != self.pressed else []
        return [*own, *self.result.followups, *self.apart]

    @property
    def apart(self):
        """What the bot then posted by itself, before anyone's next interaction in the channel."""
        env, own = self.result._env, self.result._interaction
        others = env.backend.interactions.values()
        later = [o.id for o in others if o.id > own.id and o.channel_id == own.channel_id]
        return [
            ResponseMessage(env, message)
            for message in env.backend.messages[own.channel_id].values()
            if own.id < message.id < min(later, default=2**64) and not message.interaction_metadata
        ]

    @property
    def private(self):
        return "\n".join(plain(m) for m in self.messages if m.ephemeral)

    @property
    def public(self):
        return "\n".join(plain(m) for m in self.messages if not m.ephemeral)

    @property
    def buttons(self):
        return [label for message in self.messages for label in labels(message)]

    @property
    def aside(self):
        """What was said, after checking that the channel saw none of it."""
        assert not self.public
        return self.private


def interaction(person, type, data, message=None):
    """Send the bot an interaction and, unlike simcord's actors, do not wait for its answer."""
    env, channel = person.server.env, person.channel.id
    ids = {"channel_id": channel, "guild_id": person.server.guild.id, "user_id": person.member.id}
    record, payload = base_payload(env.backend, type=type, data=data, **ids)
    if message:
        stored = env.backend.get_message(channel, message.id)
        payload["message"] = serializers.message_payload(env.backend, stored)
        record.source_message_id = message.id
    env.backend.emit("INTERACTION_CREATE", payload)
    return Answer(InteractionResult(env, record), message and message.content)


class Person:
    def __init__(self, server, name, roles=()):
        self.server, self.channel = server, server.channel
        self.member = server.guild.add_member(server.env.create_user(name), roles=roles)

    def _address(self, path):
        kinds = commands.MENU.kinds | menu.of(games.load(self.server.game)).kinds
        return next((at for at, kind in kinds.items() if kind.path == path), path)

    async def __call__(self, path, /, **options):
        """Use the slash command for `party add`, or one given by its whole address."""
        given = {
            name.rstrip("_").replace("_", "-"): getattr(value, "member", value)
            for name, value in options.items()
        }
        return Answer(await self.member.slash(self.channel, self._address(path), **given))

    async def types(self, path, option, text=""):
        offered = await self.member.autocomplete(self.channel, self._address(path), option, text)
        return [choice["value"] for choice in offered]

    async def press(self, answer, begun):
        message, label = next(
            (message, label)
            for message in answer.messages
            for label in labels(message)
            if label.startswith(begun)
        )
        before = message.content
        return Answer(await self.member.click(message, label=label), before)


class Server:
    """With a game master and two players, none of whom has done anything yet."""

    def __init__(self, env, store, game, name="Kame House"):
        self.env, self.store, self.game = env, store, game
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.bo = (Person(self, name) for name in ("gm", "ann", "bo"))

    async def with_demo(self, anns, bos):
        """The demo's party and pantry, attached from the command line."""
        path = demo.free_path(self.store.folder.parent, self.game)
        path.write_bytes(demo_file(self.game))
        attached = stockpot(
            "bot", "attach", path, "--server", self.guild.id, "--gm", self.gm.member.id
        )
        assert attached.exit_code == 0, attached.stderr
        await self.gm("seat", member=self.ann, characters=anns)
        await self.gm("seat", member=self.bo, characters=bos)
        return self

    def move_to_a_channel_closed_to_the_bot(self):
        closed = {self.env.bot.user: discord.PermissionOverwrite(view_channel=False)}
        self.channel = self.guild.create_text_channel("closed", overwrites=closed)
        for person in (self.gm, self.ann, self.bo):
            person.channel = self.channel

    @property
    def path(self):
        return self.store.find(self.guild.id, self.channel.id).file

    def view(self):
        with Campaign.open(self.path) as campaign:
            return campaign.view()

    def uses(self, name):
        return next(stock.uses for stock in self.view().pantry if stock.name == name)

    def seen_by(self, person):
        return "\n".join(map(plain, self.channel.history(viewer=person.member)))

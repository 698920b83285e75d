"""Answering slash commands, presses and typing, without discord.py. Every method may block."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress

from stockpot import games
from stockpot.bot import buttons, commands, menu, news, options
from stockpot.bot.cache import CampaignCache
from stockpot.bot.context import Caller, Context
from stockpot.bot.posts import Message, Reply, private_reply
from stockpot.bot.runner import Runner
from stockpot.bot.store import BotStore
from stockpot.core.command import Command
from stockpot.core.errors import Damaged, FileTrouble, Refusal
from stockpot.core.fields import Upload, params
from stockpot.core.manifest import Manifest
from stockpot.present import present
from stockpot.present.blocks import Paragraph

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, store: BotStore) -> None:
        self._store, self._cache = store, CampaignCache()
        self._menus: dict[Manifest | None, menu.Menu] = {None: commands.MENU}
        self._menus |= {game: menu.of(game) for game in games.GAMES.values()}

    def close(self) -> None:
        self._cache.close()

    @property
    def slash_commands(self) -> list[menu.Node]:
        return [root for each in self._menus.values() for root in each.roots]

    def _at(self, address: str) -> tuple[Manifest | None, type[Command]]:
        for game, each in self._menus.items():
            if address in each.kinds:
                return game, each.kinds[address]
        raise Refusal("That command has moved. Reload Discord, and see /stockpot help.")

    def command(self, caller: Caller, address: str, given: Mapping[str, object]) -> Reply:
        def answer(context: Context) -> Reply:
            game, kind = self._at(address)
            if game:
                runner = Runner(context, game, kind)
                command = kind.parse(options.values(kind, given, runner.view))
                return runner.run_typed(command)
            context.params = params(kind)
            command = kind.parse(options.values(kind, given, lambda: context.campaign.view()))
            blocks = present(command.run(context))
            if kind.audience != "table":
                return Reply(context.say(blocks))
            has_file = any(isinstance(value, Upload) for _, value in command)
            return Reply(context.announce(blocks, secret=has_file), acted=True)

        return self._in_context(caller, answer)

    def press(self, caller: Caller, id: str, on_private: bool) -> Reply:
        return self._in_context(caller, lambda context: buttons.press(context, id, on_private))

    def complete(self, caller: Caller, address: str, option: str, typed: str) -> list[str]:
        try:
            with Context(caller, self._store, self._cache) as context:
                game, kind = self._at(address)
                view = Runner(context, game, kind).view() if game else context.view()
                return options.suggestions(view, kind, option, typed)
        except Refusal:
            return []

    def news(self) -> list[tuple[int, list[Message]]]:
        """What to announce, each with its channel or thread. Nothing is handed out twice."""
        found = []
        for place in filter(news.is_fresh, self._store.news_channels()):
            nobody = Caller(options.Member(id=0, name=""), place.server, place.channel)
            with suppress(Refusal), Context(nobody, self._store, self._cache) as context:
                if messages := news.take(context, place):
                    found.append((place.thread or place.channel, messages))
        return found

    def _in_context(self, caller: Caller, answer: Callable[[Context], Reply]) -> Reply:
        """Run `answer` with the caller's campaign at hand. A refusal becomes a private reply."""
        try:
            with Context(caller, self._store, self._cache) as context:
                try:
                    reply = answer(context)
                except FileTrouble:
                    raise
                except Refusal as refusal:
                    return Reply(context.say([Paragraph(refusal.message, "bad")]))
                if context.attached and not all(each.private for each in reply.messages):
                    # The command has acted, so it must not be answered as if it had failed.
                    with suppress(FileTrouble):
                        context.send_news_here()
                return reply
        except FileTrouble as trouble:
            # Its message names a path on the host's machine, which is not for a server to see.
            log.error("Server %s: %s", caller.server, trouble)
            if isinstance(trouble, Damaged):
                return private_reply(
                    f"The campaign's file holds a damaged row. {trouble.what} "
                    "Ask whoever runs the bot to run stockpot check."
                )
            return private_reply(
                "The campaign's file cannot be used just now. Try again, or tell whoever runs "
                "the bot: its log has the cause."
            )

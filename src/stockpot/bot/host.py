"""Answering an interaction, with no word of discord.py. Every method may block."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

from stockpot import games
from stockpot.bot import buttons, complete, hosting, menu, options
from stockpot.bot.cache import Pool
from stockpot.bot.context import Caller, Visit
from stockpot.bot.directory import Directory
from stockpot.bot.play import Play
from stockpot.bot.posts import Post, Reply, aside
from stockpot.core.command import Command
from stockpot.core.errors import FileTrouble, Refusal
from stockpot.core.manifest import Manifest
from stockpot.present import present

log = logging.getLogger(__name__)


class Host:
    def __init__(self, directory: Directory) -> None:
        self._directory, self._pool = directory, Pool()
        self._menus: dict[Manifest | None, menu.Menu] = {None: hosting.MENU}
        self._menus |= {games.load(slug): menu.of(slug) for slug in games.GAMES}

    def close(self) -> None:
        self._pool.close()

    @property
    def slash_commands(self) -> list[menu.Node]:
        return [root for each in self._menus.values() for root in each.roots]

    def _at(self, address: str) -> tuple[Manifest | None, type[Command]]:
        for game, each in self._menus.items():
            if address in each.kinds:
                return game, each.kinds[address]
        raise Refusal("That command has moved. Reload Discord, and see /stockpot help.")

    def command(self, caller: Caller, address: str, given: Mapping[str, Any]) -> Reply:
        def answer(visit: Visit) -> Reply:
            game, kind = self._at(address)
            if game is None:
                command = kind.parse(options.values(kind, given, lambda: visit.campaign.view()))
                assert isinstance(command, hosting.Hosting)
                post = Post.of(present(command.run(visit)), private=command.private)
                return Reply(visit.publish(post))
            play = Play(visit, game, kind)
            return Reply(play.give(kind.parse(options.values(kind, given, play.view))))

        return self._answered(caller, answer)

    def press(self, caller: Caller, id: str, on_private: bool) -> Reply:
        return self._answered(caller, lambda visit: buttons.press(visit, id, on_private=on_private))

    def complete(self, caller: Caller, address: str, option: str, typed: str) -> list[str]:
        try:
            with Visit(caller, self._directory, self._pool) as visit:
                game, kind = self._at(address)
                view = Play(visit, game, kind).view() if game else visit.campaign.view(visit.actor)
                return complete.suggestions(view, kind, option, typed)
        except Refusal:
            return []

    def _answered(self, caller: Caller, answer: Callable[[Visit], Reply]) -> Reply:
        try:
            with Visit(caller, self._directory, self._pool) as visit:
                try:
                    return answer(visit)
                except FileTrouble:
                    raise
                except Refusal as refusal:
                    return aside(visit.reworded(str(refusal)))
        except FileTrouble as trouble:
            # Its message names a path on the host's machine, which is not for a server to see.
            log.error("Server %s: %s", caller.server, trouble)
            return aside(
                "The campaign's file cannot be used just now. Try again, or tell whoever runs "
                "the bot: its log has the cause."
            )

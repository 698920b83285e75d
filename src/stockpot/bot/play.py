"""Running a command for a caller, and who is shown what came of it.

An answer is private unless there is a reason here for it not to be.
"""

from dataclasses import replace
from pathlib import PureWindowsPath

from stockpot.bot import dialect, menu
from stockpot.bot.context import Visit
from stockpot.bot.posts import MOST_BUTTONS, Button, Message, Post
from stockpot.campaign.kinds import HistoryCommand
from stockpot.core.actor import GM, ONLOOKER, Actor
from stockpot.core.command import Change, Command, Download, Outcome, Result
from stockpot.core.commands.plan import Plans
from stockpot.core.commands.secrets import Reveal, RevealMeal
from stockpot.core.errors import Refusal
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Manifest
from stockpot.present import present
from stockpot.present.blocks import Block, Paragraph


class Play:
    """A visit by the slash commands or buttons of one game."""

    def __init__(self, visit: Visit, game: Manifest, kind: type[Command]) -> None:
        self.visit, self.game, self.kind = visit, game, kind
        here = visit.place and visit.campaign.game_type is game
        self._standalone = not here and kind.standalone
        if not here and not self._standalone:
            played = visit.campaign.game_type
            raise Refusal(f"The campaign here is {played.title}. Use /{played.slug} instead.")
        visit.game = game.slug
        self.actor = GM if self._standalone else visit.actor

    def view(self, actor: Actor | None = None) -> AnyGame:
        actor = actor or self.actor
        return self.game.new().view(actor) if self._standalone else self.visit.campaign.view(actor)

    def say(self, blocks: list[Block], buttons: list[Button], *, private: bool) -> list[Message]:
        if len(buttons) > MOST_BUTTONS:
            more = (
                f"Only the first {MOST_BUTTONS} have buttons. For others, use `{buttons[-1].path}`."
            )
            blocks, buttons = [*blocks, Paragraph(more, "quiet")], buttons[:MOST_BUTTONS]
        blocks = [dialect.translated(self.game.slug, block) for block in blocks]
        post = Post.of(blocks, private=private, buttons=buttons, game=self.game.slug)
        return self.visit.publish(post)

    def give(self, command: Command, *, typed: bool = True) -> list[Message]:
        """`typed` is false for a button, whose values Discord shows to nobody."""
        if isinstance(command, Change | HistoryCommand) and not command.is_dry_run:
            return self._change(command, typed)
        return self._look(command, self.actor, private=True)

    def share(self, command: Command) -> list[Message]:
        """Ask again with only what players know, so that the answer cannot hold a secret."""
        return self._look(command, replace(self.actor, is_gm=False), private=False)

    def _look(self, command: Command, actor: Actor, *, private: bool) -> list[Message]:
        if self._standalone:
            revision, result = 0, self.game.answer(command, actor)
        else:
            revision = self.visit.campaign.revision
            result = self.visit.campaign.run(command, actor)
        if isinstance(result, Download):
            return [self._file(result)]
        buttons = _cook_buttons(result, revision)
        if private and _can_be_shared(command):
            values = command.model_dump(mode="json", exclude_defaults=True)
            buttons.append(
                Button(label="Show the table", path=command.path, values=values, shares=True)
            )
        return self.say(present(result), buttons, private=private)

    def _file(self, download: Download) -> Message:
        if len(download.data) > (most := self.visit.caller.file_bytes):
            raise Refusal(
                f"The file is over the {most / 2**20:.0f} MB that Discord takes here. "
                "Whoever runs the bot can make it from the command line."
            )
        name = PureWindowsPath(download.name).name or "stockpot"
        (message,) = self.say([Paragraph(f"Here is {name}.", "good")], [], private=True)
        return message._replace(file=download.but(name=name))

    def _change(self, command: Command, typed: bool) -> list[Message]:
        self.visit.check_seated()
        before = self.view(ONLOOKER)
        outcome = self.visit.campaign.run(command, self.actor, request=self.visit.caller.request)
        assert isinstance(outcome, Outcome)
        table, whole = self.view(ONLOOKER), present(outcome)
        if not (shown := _for_the_table(command, outcome, whole)):
            return self.say(whole, [], private=True)
        buttons = _eat_buttons(before, table) + [
            Button(**offer._asdict()) for offer in self.game.prompts().afterwards(table, outcome)
        ]
        public = self.say(shown, buttons, private=False)
        if shown != whole:
            return self.say(whole, [], private=True) + public
        # Discord shows what was typed to all who see the first answer, so that one is private.
        if (
            typed
            and self.actor.is_gm
            and (before.secrets() or table.secrets() or _gm_only(command))
        ):
            return (
                self.say([Paragraph("Posted for the table.", "quiet")], [], private=True) + public
            )
        return public


def _for_the_table(command: Command, outcome: Outcome, whole: list[Block]) -> list[Block]:
    """How much of an outcome the channel sees.

    What a player could have done holds no secret, and nor do characters' totals or what has just
    been revealed. Of the game master's other play it sees the summary, and of their prep nothing.
    """
    kind = type(command)
    if kind.players or menu.topic(kind) == "encounter" or kind in (Reveal, RevealMeal):
        return whole
    return [Paragraph(outcome.summary, "good")] if menu.shelf_of(kind) is menu.PLAY else []


def _gm_only(command: Command) -> bool:
    return any(p.ask.gm and getattr(command, p.name) != p.default for p in params(type(command)))


def _can_be_shared(command: Command) -> bool:
    if isinstance(command, Change) or command.takes_files():
        return False
    return command.players and not _gm_only(command)


def _eat_buttons(before: AnyGame, after: AnyGame) -> list[Button]:
    served = [meal for meal in after.meals if not before.meals.get(meal.id)]
    return [Button(label="Eat", path="eat", values={"meal": f"#{m.id}"}) for m in served[-1:]]


def _cook_buttons(result: Result, revision: int) -> list[Button]:
    plans = result.plans if isinstance(result, Plans) else []
    return [
        Button(
            label=f"Cook {number}: {plan.name}",
            path="cook",
            values={"ingredients": plan.ingredients, "cook": plan.cook},
            revision=revision,
        )
        for number, plan in enumerate(plans, 1)
    ]

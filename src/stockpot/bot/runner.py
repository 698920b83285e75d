"""Running a game's command for a caller, and deciding who is shown its result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import cast

from stockpot.bot.context import Context
from stockpot.bot.posts import Button, Message, Reply
from stockpot.campaign.commands.history import Undo
from stockpot.campaign.commands.log import Steps
from stockpot.campaign.kinds import HistoryCommand
from stockpot.campaign.registry import commands
from stockpot.core.actor import GM, ONLOOKER, Actor
from stockpot.core.command import UNTOLD, Change, Command, Download, Outcome, caution
from stockpot.core.commands.cooking import Cook
from stockpot.core.commands.eating import Eat
from stockpot.core.commands.plan import PlanMeal
from stockpot.core.commands.secrets import Assess, Reassess
from stockpot.core.errors import Refusal
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Manifest, Question
from stockpot.core.names import slugify
from stockpot.core.plans import Plan, Plans
from stockpot.present import present
from stockpot.present.blocks import Block, Paragraph

_ANYWAY = "Go ahead anyway"


class Runner:
    """Runs one kind of command on the caller's campaign, or on none if it is standalone."""

    def __init__(self, context: Context, game: Manifest, kind: type[Command]) -> None:
        self.context, self.game = context, game
        context.game, context.params = game, params(kind)
        self._standalone = not context.plays(game)
        if self._standalone and not kind.standalone:
            played = context.campaign.view()
            root = slugify(played.slug)
            raise Refusal(f"The campaign here is {played.title}. Use /{root} instead.")
        self.actor = GM if self._standalone else context.actor

    def view(self) -> AnyGame:
        return (self.game.new() if self._standalone else self.context.campaign).view(self.actor)

    def run(self, command: Command, expect: int | str | None = None) -> Reply:
        if isinstance(command, Change | HistoryCommand) and not command.is_dry_run:
            return self._change(command, expect)
        return self._query(command, self.actor, private=True)

    def run_typed(self, command: Command) -> Reply:
        """Run a slash command, unless there is something to ask the caller first."""
        if isinstance(command, HistoryCommand) and self.actor.is_gm:
            return self._undo_or_redo(command)
        asked = self._ask_first(command)
        return Reply(asked) if asked else self.run(command)

    def _undo_or_redo(self, command: HistoryCommand) -> Reply:
        """Ask first if the caller has not been shown the last step."""
        context = self.context
        if isinstance(command, Undo) and command.only:
            return self.run(command)
        with context.campaign.reading() as history:
            mark, unseen = history.mark(), None
            if mark not in context.caller.seen:
                command.check(history, commands(self.game))
                unseen = history.step(history.revision()).in_full()
        if not unseen:
            return self.run(command, mark)
        asked = f"You may not have seen the last step, {unseen.number}, by {unseen.actor}:"
        question = Question(f"{asked}\n{unseen.summary}", {_ANYWAY: command})
        return Reply(context.ask(question, mark), mark=mark)

    def _ask_first(self, command: Command) -> list[Message] | None:
        """The question to put in private before a change goes ahead, if it has one."""
        if not isinstance(command, Change):
            return None
        view = self.view()
        if warning := caution(command, view):
            question: Question | None = Question(warning, {_ANYWAY: command})
        else:
            question = self.game.prompts().unsaid(view, command)
        if not question:
            return None
        self.context.check_seated()
        command.authorise(view)
        return self.context.ask(question)

    def share(self, command: Command) -> Reply:
        """Ask again with only what all players know, so that the answer cannot hold a secret."""
        anyone = replace(self.actor, is_gm=False, privy=frozenset())
        return self._query(command, anyone, private=False)

    def _query(self, command: Command, actor: Actor, *, private: bool) -> Reply:
        if self._standalone:
            mark, result = "", self.game.answer(command, actor)
        else:
            mark = self.context.campaign.mark
            result = self.context.campaign.run(command, actor)
        if isinstance(result, Download):
            return Reply([self._file(result)])
        buttons = [
            self._cook(f"Cook {number}: {plan.name}", plan, mark)
            for number, plan in enumerate(result.plans if isinstance(result, Plans) else [], 1)
        ]
        if private and _can_be_shared(command):
            buttons.append(Button.of("Show the table", command).but(shares=True))
        shows_last = isinstance(result, Steps) and result.revision in (s.step for s in result.steps)
        messages = self.context.say(present(result), buttons, private=private)
        return Reply(messages, mark=mark if shows_last else "")

    def _cook(self, label: str, plan: Plan, mark: str) -> Button:
        cook = cast(type[Cook], commands(self.game)[Cook.path])
        advice = plan.suggestion
        own = self.view().order_fields(advice.details)
        command = cook.model_construct(ingredients=plan.ingredients, cook=plan.cook, **own)
        return Button.of(label, command, mark).but(picks=advice.picks, then=advice.then)

    def _file(self, download: Download) -> Message:
        if len(download.data) > (most := self.context.caller.file_bytes):
            raise Refusal(
                f"The file is over the {most / 2**20:.0f} MB that Discord takes here. "
                "Ask whoever runs the bot for it."
            )
        download = download.but(name=PureWindowsPath(download.name).name or "stockpot")
        (message,) = self.context.say(present(download))
        return message._replace(file=download)

    def _change(self, command: Command, expect: int | str | None) -> Reply:
        context, campaign = self.context, self.context.campaign
        context.check_seated()
        revision, before = campaign.snapshot(ONLOOKER)
        outcome = campaign.run(command, self.actor, request=context.caller.request, expect=expect)
        assert isinstance(outcome, Outcome)
        with campaign.reading() as history:
            mark = history.mark() if history.revision() == revision + 1 else ""
        return Reply(self._messages_for(command, outcome, before), mark=mark, acted=True)

    def _messages_for(self, command: Command, outcome: Outcome, before: AnyGame) -> list[Message]:
        """What the table may see of an outcome and, if that is not all, the whole in private."""
        context, whole = self.context, present(outcome)
        if command.audience == "private" or outcome.for_others == UNTOLD:
            return context.say(whole)
        after, prompts = context.campaign.view(ONLOOKER), self.game.prompts()
        own: Mapping[str, Command] = {}
        offers = self._next_steps(command, before, after)
        if outcome.for_others is not None:
            shown: Sequence[Block] = [Paragraph(outcome.for_others)]
            own = prompts.afterwards(self.view(), outcome)
        else:
            shown = whole if command.audience == "table" else [Paragraph(outcome.summary, "good")]
            offers |= prompts.afterwards(after, outcome)
        knows_more = self.actor.is_gm or outcome.for_others is not None
        secret = knows_more and bool(command.model_fields_set)
        public = context.announce(shown, Button.for_each(offers), secret=secret)
        return public if shown == whole else context.say(whole, Button.for_each(own)) + public

    def _next_steps(self, command: Command, before: AnyGame, after: AnyGame) -> dict[str, Command]:
        """By label, the commands that any game offers under a change."""
        kinds, offers = commands(self.game), dict[str, Command]()
        if served := [meal for meal in after.meals if not before.meals.get(meal.id)]:
            offers["Eat"] = kinds[Eat.path].parse({"meal": f"#{served[-1].id}"})
        if isinstance(command, Cook) and (then := command.following(self.view())):
            offers["Next pot"] = kinds[PlanMeal.path].parse(then)
        if isinstance(command, Assess) and (again := Reassess.after(command, after)):
            offers[again.title] = again
        return offers


def _gm_only(command: Command) -> bool:
    return any(p.ask.gm and getattr(command, p.name) != p.default for p in params(type(command)))


def _can_be_shared(command: Command) -> bool:
    unfit = isinstance(command, Change) or command.takes_files() or _gm_only(command)
    return command.players and not unfit

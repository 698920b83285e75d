"""Running a game's command for a caller, and deciding who is shown its result."""

from dataclasses import replace
from pathlib import PureWindowsPath
from typing import cast

from stockpot.bot.context import Context
from stockpot.bot.posts import Button, Message
from stockpot.campaign.kinds import HistoryCommand
from stockpot.campaign.registry import commands
from stockpot.core.actor import GM, ONLOOKER, Actor
from stockpot.core.command import UNTOLD, Change, Command, Download, Outcome, caution
from stockpot.core.commands.cooking import Cook, Eat
from stockpot.core.commands.plan import Plan, PlanMeal, Plans
from stockpot.core.commands.secrets import Assess, Reassess
from stockpot.core.errors import Refusal
from stockpot.core.fields import params
from stockpot.core.game import AnyGame
from stockpot.core.manifest import Manifest
from stockpot.core.names import slugify
from stockpot.present import present
from stockpot.present.blocks import Paragraph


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

    def give(self, command: Command, *, typed: bool = True) -> list[Message]:
        """`typed` is false for a button, whose values Discord shows to nobody."""
        if isinstance(command, Change | HistoryCommand) and not command.is_dry_run:
            return self._change(command, typed)
        return self._query(command, self.actor, private=True)

    def ask_first(self, command: Command) -> list[Message] | None:
        """The question to put in private before a change goes ahead, if it has one."""
        if isinstance(command, Change) and (asked := caution(command, self.view())):
            self.context.check_seated()
            return self.context.say([Paragraph(asked)], [Button.of("Go ahead anyway", command)])
        if isinstance(command, Change) and (
            open_ := self.game.prompts().unsaid(self.view(), command)
        ):
            self.context.check_seated()
            command.authorise(self.view())
            answers = [Button.of(*answer) for answer in open_.answers.items()]
            return self.context.say([Paragraph(open_.text)], answers)
        return None

    def share(self, command: Command) -> list[Message]:
        """Ask again with only what all players know, so that the answer cannot hold a secret."""
        overheard = replace(self.actor, is_gm=False, privy=frozenset())
        return self._query(command, overheard, private=False)

    def _query(self, command: Command, actor: Actor, *, private: bool) -> list[Message]:
        if self._standalone:
            mark, result = "", self.game.answer(command, actor)
        else:
            mark = self.context.campaign.mark
            result = self.context.campaign.run(command, actor)
        if isinstance(result, Download):
            return [self._file(result)]
        buttons = [
            self._cook(f"Cook {number}: {plan.name}", plan, mark)
            for number, plan in enumerate(result.plans if isinstance(result, Plans) else [], 1)
        ]
        if private and _can_be_shared(command):
            buttons.append(Button.of("Show the table", command).but(shares=True))
        return self.context.say(present(result), buttons, private=private)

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

    def _change(self, command: Command, typed: bool) -> list[Message]:
        context = self.context
        context.check_seated()
        before = context.campaign.view(ONLOOKER)
        outcome = context.campaign.run(command, self.actor, request=context.caller.request)
        assert isinstance(outcome, Outcome)
        after, whole = context.campaign.view(ONLOOKER), present(outcome)
        if command.audience == "private" or outcome.for_others == UNTOLD:
            return context.say(whole)
        shown = whole if command.audience == "table" else [Paragraph(outcome.summary, "good")]
        prompts, own = self.game.prompts(), list[Button]()
        offers = dict(prompts.afterwards(after, outcome))
        if outcome.for_others is not None:
            shown, offers = [Paragraph(outcome.for_others)], {}
            own = [Button.of(*offer) for offer in prompts.afterwards(self.view(), outcome).items()]
        if served := [meal for meal in after.meals if not before.meals.get(meal.id)]:
            eat = cast(type[Eat], commands(self.game)[Eat.path])
            offers = {"Eat": eat(meal=f"#{served[-1].id}"), **offers}
        if isinstance(command, Cook) and (then := command.following(self.view())):
            offers["Next pot"] = commands(self.game)[PlanMeal.path].parse(then)
        if isinstance(command, Assess) and (again := Reassess.after(command, after)):
            offers[again.title] = again
        public = context.announce(shown, [Button.of(*offer) for offer in offers.items()])
        if shown != whole:
            return context.say(whole, own) + public
        # Discord shows what was typed to all who see the first answer, so that one is private.
        by_gm = typed and self.actor.is_gm
        if by_gm and (before.secrets() or context.view().has_secrets() or _gm_only(command)):
            return context.say([Paragraph("Posted for the table.", "quiet")]) + public
        return public


def _gm_only(command: Command) -> bool:
    return any(p.ask.gm and getattr(command, p.name) != p.default for p in params(type(command)))


def _can_be_shared(command: Command) -> bool:
    unfit = isinstance(command, Change) or command.takes_files() or _gm_only(command)
    return command.players and not unfit

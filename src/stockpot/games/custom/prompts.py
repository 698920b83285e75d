"""The questions that a system's choices put, with a whole command for each answer."""

from stockpot.core import kitchen
from stockpot.core.command import Command
from stockpot.core.errors import Refusal
from stockpot.core.manifest import Prompts, Question
from stockpot.core.pack import pick

from .commands.activities import Do
from .commands.cooking import Cook
from .commands.eating import Eat
from .planner.makeable import makeable
from .rules.choices import UndecidedError
from .rules.dependencies import inputs_of
from .rules.formulas.functions import shown
from .rules.game import Game
from .rules.inputs import read_by_key
from .rules.lasting import StackingError
from .rules.vocabulary import SUBJECTS


def _choice(game: Game, command: Cook | Eat, asked: UndecidedError) -> Question:
    name = f"{game.party[asked.who].name}" if asked.who else ""
    choice, whose = game.rules.choices[asked.key], name and f"{name}:"
    advice = None
    if isinstance(command, Eat):
        served = kitchen.find_meal(game, command.meal)
        advice = kitchen.advised(game, served, asked.key).get(asked.who or 0)
    answers = {
        option + " (advised)" * (option == advice): command.but(
            choices=[*command.choices, f"{whose}{asked.key}={option}"]
        )
        for option in map(shown, asked.options)
    }
    return Question(f"{choice.name}{name and f' for {name}'}? {choice.text}".strip(), answers)


def _eating(game: Game, eat: Eat) -> Question | None:
    served = kitchen.find_meal(game, eat.meal)
    eat = eat.but(meal=f"#{served.id}")
    names = [each.name for each in kitchen.yet_to_eat(game, served) if game.actor.plays(each.id)]
    if served.risky and names and not eat.who:
        answers = {name: eat.but(who=[name]) for name in names}
        return Question(f"{served.name} came out badly. Who dares to eat it?", answers)
    try:
        eat.check(game)
    except UndecidedError as asked:
        return _choice(game, eat, asked)
    except StackingError as asked:
        answers = {"Keep that": eat.but(keep=True), "Take this instead": eat.but(replace=True)}
        return Question(asked.cause, answers)
    return None


def _cooking(game: Game, cook: Cook) -> Question | None:
    if game.rules.chooses_recipes and not (cook.recipe or cook.ingredients or cook.again):
        cooks = {each.name for each in kitchen.possible_cooks(game, cook.cook)}
        answers = {
            offer.recipe.name: cook.but(recipe=offer.key, ingredients=offer.portions)
            for offer in makeable(game, game.served(cook.eaters))
            if offer.portions is not None and cooks.intersection(offer.cooks)
        }
        if len(answers) > 1:
            return Question("Which recipe? These can be made now.", answers)
    try:
        cook.check(game)
    except UndecidedError as asked:
        return _choice(game, cook, asked)
    return None


def _doing(game: Game, do: Do) -> Question | None:
    activity = game.rules.activities[pick(do.activity, game.rules.activities, "activity")]
    keys = inputs_of(game, activity)
    given = read_by_key(do.inputs, keys, "input")
    for key in (key for key in keys if key in SUBJECTS and key not in given):
        names = game.values_of(key)
        answers = {name: do.but(inputs=[*do.inputs, f"{key}={name}"]) for name in names}
        # Players may not browse creatures or places.
        return Question(f"{activity.name}: which {key}?", answers) if answers else None
    return None


class ChoicePrompts(Prompts[Game]):
    def question(self, game: Game, command: Command, reason: str) -> Question | None:
        return self.unsaid(game, command)

    def unsaid(self, game: Game, command: Command) -> Question | None:
        try:
            if isinstance(command, Eat):
                return _eating(game, command)
            if isinstance(command, Cook) and not command.best:
                return _cooking(game, command)
            return _doing(game, command) if isinstance(command, Do) else None
        except Refusal:
            return None

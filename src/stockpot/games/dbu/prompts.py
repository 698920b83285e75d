"""Dragon Ball Universe: which Meal to keep, and which quality to take."""

from collections.abc import Sequence

from stockpot.core import kitchen
from stockpot.core.command import Command, Outcome
from stockpot.core.errors import Refusal
from stockpot.core.manifest import Prompts, Question
from stockpot.core.words import listing

from .commands.eating import Choose, Eat, Eaten, undecided_benefits
from .rules.game import Game
from .rules.rows import Character, Meal


def _advised(meal: Meal, eaters: Sequence[Character], key: str, value: str) -> str:
    """What to add to an answer's label, if the meal's plan advised it to any of these eaters."""
    ids = {pick.eater for pick in meal.picks if (pick.key, pick.value) == (key, value)}
    names = [eater.name for eater in eaters if eater.id in ids]
    if len(names) == len(eaters):
        return " (advised)"
    return f" (advised for {listing(names, most=3)})" if names else ""


class EatingPrompts(Prompts[Game]):
    def question(self, game: Game, command: Command, reason: str) -> Question | None:
        if not isinstance(command, Eat):
            return None
        try:
            meal, servings = command.servings(game)
        except Refusal:
            return None
        eaters, answers = [serving.eater for serving in servings], dict[str, Command]()
        if len(kitchen.picks_for(meal, eaters)) > 1 and not command.as_advised:
            # One press settles both questions, and eaters who are advised differently.
            answers["As advised"] = command.but(as_advised=True)
        if held := undecided_benefits(servings):
            keep, take = f"Keep {listing(dict.fromkeys(held.values()))}", f"Take {meal.name}"
            answers[keep + _advised(meal, eaters, "meal", "keep")] = command.but(keep=True)
            answers[take + _advised(meal, eaters, "meal", "replace")] = command.but(replace=True)
            asked = f"Benefits are already waiting for {listing(held)}. Which Meal should count?"
            return Question(asked, answers)
        qualities = max((serving.to_pick(meal) for serving in servings), key=len)
        if not qualities or command.quality:
            return None
        eaters = [serving.eater for serving in servings if serving.to_pick(meal)]
        for quality in qualities:
            label = quality.name + _advised(meal, eaters, "quality", quality.slug)
            answers[label] = command.but(quality=quality.slug)
        asked = f"Which quality for {listing(eater.name for eater in eaters)}?"
        meanings = (f"{name}: {says}" for name, says in game.explain(qualities).items())
        return Question("\n".join([asked, *meanings]), answers)

    def afterwards(self, game: Game, outcome: Outcome) -> dict[str, Command]:
        """Those who ate a hidden Meal pick its quality once they have tasted it."""
        eaters = {eater.name for eater in outcome.eaters} if isinstance(outcome, Eaten) else ()
        return {
            f"{eater.name}: {quality.name}": Choose(who=eater.name, quality=quality.slug)
            for eater in game.party
            if eater.name in eaters and eater.waiting
            for quality in eater.waiting.choices
        }

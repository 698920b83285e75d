"""Dragon Ball Universe: which Meal to keep, and which quality to take."""

from stockpot.core import kitchen
from stockpot.core.command import Command, Outcome
from stockpot.core.errors import Refusal
from stockpot.core.manifest import Prompts, Question
from stockpot.core.words import listing

from .commands.eating import Choose, Eat, Eaten, undecided_benefits
from .rules.game import Game


class EatingPrompts(Prompts[Game]):
    def question(self, game: Game, command: Command, reason: str) -> Question | None:
        if not isinstance(command, Eat):
            return None
        try:
            meal, servings = command.servings(game)
        except Refusal:
            return None
        eaters = [serving.eater for serving in servings]

        def marked(label: str, key: str, value: str) -> str:
            picks = kitchen.picks_for(meal, eaters)
            takers = [game.party[p.eater].name for p in picks if (p.key, p.value) == (key, value)]
            if len(takers) == len(eaters):
                return f"{label} (advised)"
            return f"{label} (advised for {listing(takers, most=3)})" if takers else label

        # One press settles both questions, and eaters who are advised differently.
        whole = len(kitchen.picks_for(meal, eaters)) > 1 and not command.as_advised
        advised = {"As advised": command.but(as_advised=True)} if whole else {}
        if held := undecided_benefits(servings):
            keep = marked(f"Keep {listing(dict.fromkeys(held.values()))}", "meal", "keep")
            take = marked(f"Take {meal.name}", "meal", "replace")
            return Question(
                f"Benefits are already waiting for {listing(held)}. Which Meal should count?",
                {**advised, keep: command.but(keep=True), take: command.but(replace=True)},
            )
        qualities = max((serving.to_pick(meal) for serving in servings), key=len)
        if qualities and not command.quality:
            eaters = [serving.eater for serving in servings if serving.to_pick(meal)]
            said = (
                f"{q.name}: {'; '.join(e.says(game.rules) for e in q.effects)}" for q in qualities
            )
            return Question(
                "\n".join([f"Which quality for {listing(eater.name for eater in eaters)}?", *said]),
                advised
                | {
                    marked(q.name, "quality", q.slug): command.but(quality=q.slug)
                    for q in qualities
                },
            )
        return None

    def afterwards(self, game: Game, outcome: Outcome) -> dict[str, Command]:
        """Those who ate a hidden Meal pick its quality once they have tasted it."""
        eaters = {eater.name for eater in outcome.eaters} if isinstance(outcome, Eaten) else ()
        return {
            f"{eater.name}: {quality.name}": Choose(who=eater.name, quality=quality.slug)
            for eater in game.party
            if eater.name in eaters and eater.waiting
            for quality in eater.waiting.choices
        }

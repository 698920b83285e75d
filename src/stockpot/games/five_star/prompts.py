"""5 Star Adventure: whether to risk a meal that nobody is given by default."""

from stockpot.core import kitchen
from stockpot.core.command import Command
from stockpot.core.manifest import Prompts, Question

from .commands.eating import Eat
from .rules.game import Game


class EatingPrompts(Prompts[Game]):
    def question(self, game: Game, command: Command, reason: str) -> Question | None:
        if not isinstance(command, Eat) or command.who:
            return None
        eaters = kitchen.diners(game, kitchen.find_meal(game, command.meal), [])
        return Question(
            reason, {f"{eater.name} eats it": command.but(who=[eater.name]) for eater in eaters}
        )

"""The options that several commands share."""

from typing import Annotated

from stockpot.core.fields import Ask, Choice
from stockpot.core.values import Many, Name, Text

from ..rules.format.fields import title_of
from ..rules.game import Game
from ..rules.vocabulary import SUBJECTS


def _inputs(game: Game) -> list[Choice]:
    subjects = (word for word, title in SUBJECTS.items() if getattr(game.rules, title))
    return [(key, title_of(key)) for key in (*subjects, *game.rules.inputs)]


Inputs = Annotated[
    Many[Text],
    Ask(
        "Something that the system asks for, as KEY=VALUE.",
        flag="set",
        label="Details",
        hint="Only what this needs.",
        keys=_inputs,
    ),
]
Choices = Annotated[
    Many[Text],
    Ask(
        "A choice, as KEY=VALUE for all or WHO:KEY=VALUE for one.",
        flag="choose",
        label="Choices",
        hint="The same for everyone named.",
        keys=lambda game: [(key, choice.name) for key, choice in game.rules.choices.items()],
    ),
]
RecipeName = Annotated[Name | None, Ask("The recipe, where the cook chooses one.", "recipes")]
Eaters = Annotated[
    Many[Name], Ask("Whom it is for. Default: everyone.", "party", flag="for", label="For")
]

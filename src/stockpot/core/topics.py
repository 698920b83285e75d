"""What a command is about. Commands with the same first word share a topic."""

from typing import Literal, NamedTuple

Stage = Literal["play", "prep", "homebrew"]
Task = Literal["everyday", Stage, "history", "hosting"]

TASKS: dict[Task, str] = {
    "everyday": "Every evening",
    "play": "During play",
    "prep": "Preparing",
    "history": "History",
    "homebrew": "Rules and homebrew",
    "hosting": "Campaigns and hosting",
}
"""The headings that help lists commands under, in order."""


class Topic(NamedTuple):
    help: str
    stage: Stage = "play"
    """When it is wanted, for an interface that cannot list every command in one place."""
    task: Task | None = None
    """Where help lists it, if not under its stage."""


EVERYDAY = Topic("Cooking and eating", task="everyday")
PLAY = Topic("Playing")
HISTORY = Topic("What has happened", task="history")
CATALOGUE = Topic("The ingredients that the rules know", "prep")
CLOCK = Topic("Game time", "prep", "play")
COPIES = Topic("Copies of the campaign", "prep", "hosting")
ENCOUNTER = Topic("Fights and their rounds")
HOMEBREW = Topic("Your own rules entries, made from options", "homebrew")
MEAL = Topic("Meals on the table")
PACK = Topic("Homebrew packs", "homebrew")
PANTRY = Topic("The ingredients that the party holds", "prep", "everyday")
PARTY = Topic("The characters", "prep")
PLACE = Topic("Places to forage", "prep")
RECIPE = Topic("The cooks' recipes", "prep")
RULES = Topic("The rules and house rules", "homebrew")
SESSION = Topic("Nights of play", "prep", "history")

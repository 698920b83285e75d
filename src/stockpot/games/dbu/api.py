"""This game's own commands. One that is listed here is in every interface."""

from .commands.calc import Calc
from .commands.cooking import Cook, Serve
from .commands.counters import Correct, Use
from .commands.eating import Choose, Eat
from .commands.encounter import End, Fought, Join, Round, Start
from .commands.forms import Revert, Transform
from .commands.pantry import AddIngredient, SetIngredient
from .commands.pantry_list import ListPantry
from .commands.party import AddCharacter, Level, ListParty, SetCharacter
from .commands.plan import Advise, PlanMeal
from .commands.preview import Preview
from .commands.recipes import AddRecipe, ListRecipes, RemoveRecipe
from .commands.recovery import Adjust, Snack, Surge
from .commands.shortages import Short
from .commands.status import Status
from .homebrew.forms import WriteBonus, WriteQuality
from .homebrew.traits import WriteRace, WriteTalent
from .sheets.buffs import ShowBuffs
from .sheets.pantry import ExportPantry, ImportCatalogue, ImportPantry
from .sheets.party import ExportParty, ImportParty
from .sheets.recipes import ImportRecipes

__all__ = [
    "AddCharacter", "AddIngredient", "AddRecipe", "Adjust", "Advise", "Calc", "Choose", "Cook",
    "Correct", "Eat", "End", "ExportPantry", "ExportParty", "Fought", "ImportCatalogue",
    "ImportPantry", "ImportParty", "ImportRecipes", "Join", "Level", "ListPantry", "ListParty",
    "ListRecipes", "PlanMeal", "Preview", "RemoveRecipe", "Revert", "Round", "Serve",
    "SetCharacter", "SetIngredient", "Short", "ShowBuffs", "Snack", "Start", "Status", "Surge",
    "Transform", "Use", "WriteBonus", "WriteQuality", "WriteRace", "WriteTalent",
]  # fmt: skip

"""The commands of every system that is data. One that is listed here is in every interface."""

from .authoring.commands import (
    CheckSystem,
    ExportSystem,
    ListSystems,
    NewSystem,
    UpdateSystem,
    WriteSystemSchema,
)
from .commands.activities import Do, Happen, Use
from .commands.calc import Calc
from .commands.cooking import Cook
from .commands.eating import Eat
from .commands.pantry import AddIngredient, SetIngredient
from .commands.pantry_list import ListPantry
from .commands.party import AddCharacter, Correct, ListParty, SetCharacter
from .commands.plan import PlanMeal
from .commands.preview import Preview
from .commands.status import Status
from .sheets.buffs import ShowBuffs
from .sheets.entries import ImportCreatures, ImportPlaces, ImportRecipes
from .sheets.pantry import ExportPantry, ImportCatalogue, ImportPantry
from .sheets.party import ExportParty, ImportParty
from .sheets.tables import ImportTable

__all__ = [
    "AddCharacter", "AddIngredient", "Calc", "CheckSystem", "Cook", "Correct", "Do", "Eat",
    "ExportPantry", "ExportParty", "ExportSystem", "Happen", "ImportCatalogue", "ImportCreatures",
    "ImportPantry", "ImportParty", "ImportPlaces", "ImportRecipes", "ImportTable", "ListPantry",
    "ListParty", "ListSystems", "NewSystem", "PlanMeal", "Preview", "SetCharacter", "SetIngredient",
    "ShowBuffs", "Status", "UpdateSystem", "Use", "WriteSystemSchema",
]  # fmt: skip

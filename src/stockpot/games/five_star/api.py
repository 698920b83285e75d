"""This game's own commands. One that is listed here is in every interface."""

from .commands.actions import Act, Forage, RollSkill, Travel
from .commands.calc import Calc
from .commands.camp import AddDish, GainKit, ListDishes, LoseKit, RemoveDish
from .commands.cooking import Cook, Serve
from .commands.eating import Eat
from .commands.encounter import End, Join, Round, Start
from .commands.pantry import AddIngredient, SetIngredient
from .commands.pantry_list import ListPantry
from .commands.party import AddCharacter, Adjust, ListParty, SetCharacter
from .commands.plan import PlanMeal
from .commands.preview import Preview
from .commands.shortages import Short
from .commands.status import Status
from .commands.timers import Correct
from .homebrew.forms import WriteIngredient, WritePlace
from .sheets.buffs import ShowBuffs
from .sheets.pantry import ExportPantry, ImportCatalogue, ImportPantry
from .sheets.party import ExportParty, ImportParty
from .sheets.places import ImportPlaces

__all__ = [
    "Act", "AddCharacter", "AddDish", "AddIngredient", "Adjust", "Calc", "Cook", "Correct", "Eat",
    "End", "ExportPantry", "ExportParty", "Forage", "GainKit", "ImportCatalogue", "ImportPantry",
    "ImportParty", "ImportPlaces", "Join", "ListDishes", "ListPantry", "ListParty", "LoseKit",
    "PlanMeal", "Preview", "RemoveDish", "RollSkill", "Round", "Serve", "SetCharacter",
    "SetIngredient", "Short", "ShowBuffs", "Start", "Status", "Travel", "WriteIngredient",
    "WritePlace",
]  # fmt: skip

"""This game's own commands. One that is listed here is in every interface."""

from stockpot.games.dbu.commands.calc import Calc
from stockpot.games.dbu.commands.cooking import Cook, Serve
from stockpot.games.dbu.commands.counters import Correct, Use
from stockpot.games.dbu.commands.eating import Choose, Eat
from stockpot.games.dbu.commands.encounter import End, Fought, Join, Round, Start
from stockpot.games.dbu.commands.forms import Revert, Transform
from stockpot.games.dbu.commands.pantry import AddIngredient, ListPantry, SetIngredient
from stockpot.games.dbu.commands.party import AddCharacter, ListParty, SetCharacter
from stockpot.games.dbu.commands.plan import Advise, PlanMeal
from stockpot.games.dbu.commands.preview import Preview
from stockpot.games.dbu.commands.recipes import AddRecipe, ListRecipes, RemoveRecipe
from stockpot.games.dbu.commands.recovery import Adjust, Snack, Surge
from stockpot.games.dbu.commands.status import Status
from stockpot.games.dbu.homebrew.forms import WriteBonus, WriteQuality
from stockpot.games.dbu.sheets.buffs import ShowBuffs
from stockpot.games.dbu.sheets.pantry import ExportPantry, ImportCatalogue, ImportPantry
from stockpot.games.dbu.sheets.party import ExportParty, ImportParty
from stockpot.games.dbu.sheets.recipes import ImportRecipes

__all__ = [
    "AddCharacter", "AddIngredient", "AddRecipe", "Adjust", "Advise", "Calc", "Choose", "Cook",
    "Correct", "Eat", "End", "ExportPantry", "ExportParty", "Fought", "ImportCatalogue",
    "ImportPantry", "ImportParty", "ImportRecipes", "Join", "ListPantry", "ListParty",
    "ListRecipes", "PlanMeal", "Preview", "RemoveRecipe", "Revert", "Round", "Serve",
    "SetCharacter", "SetIngredient", "ShowBuffs", "Snack", "Start", "Status", "Surge", "Transform",
    "Use", "WriteBonus", "WriteQuality",
]  # fmt: skip

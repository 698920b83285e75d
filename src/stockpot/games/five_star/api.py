"""This game's own commands. One that is listed here is in every interface."""

from stockpot.games.five_star.commands.actions import Act, Forage, RollSkill
from stockpot.games.five_star.commands.calc import Calc
from stockpot.games.five_star.commands.camp import AddDish, GainKit, ListDishes, LoseKit, RemoveDish
from stockpot.games.five_star.commands.cooking import Cook, Serve
from stockpot.games.five_star.commands.eating import Eat
from stockpot.games.five_star.commands.encounter import End, Join, Round, Start
from stockpot.games.five_star.commands.pantry import AddIngredient, ListPantry, SetIngredient
from stockpot.games.five_star.commands.party import AddCharacter, Adjust, ListParty, SetCharacter
from stockpot.games.five_star.commands.plan import PlanMeal
from stockpot.games.five_star.commands.preview import Preview
from stockpot.games.five_star.commands.status import Status
from stockpot.games.five_star.commands.timers import Correct
from stockpot.games.five_star.homebrew.forms import WriteIngredient, WritePlace
from stockpot.games.five_star.sheets.buffs import ShowBuffs
from stockpot.games.five_star.sheets.pantry import ExportPantry, ImportCatalogue, ImportPantry
from stockpot.games.five_star.sheets.party import ExportParty, ImportParty
from stockpot.games.five_star.sheets.places import ImportPlaces

__all__ = [
    "Act", "AddCharacter", "AddDish", "AddIngredient", "Adjust", "Calc", "Cook", "Correct", "Eat",
    "End", "ExportPantry", "ExportParty", "Forage", "GainKit", "ImportCatalogue", "ImportPantry",
    "ImportParty", "ImportPlaces", "Join", "ListDishes", "ListPantry", "ListParty", "LoseKit",
    "PlanMeal", "Preview", "RemoveDish", "RollSkill", "Round", "Serve", "SetCharacter",
    "SetIngredient", "ShowBuffs", "Start", "Status", "WriteIngredient", "WritePlace",
]  # fmt: skip

"""The commands that every game has."""

from stockpot.campaign.commands.copies import DownloadCampaign, ExportCampaign
from stockpot.campaign.commands.entries import RemoveEntry
from stockpot.campaign.commands.history import Redo, Undo
from stockpot.campaign.commands.log import Log
from stockpot.campaign.commands.pack_files import CheckPack, NewPack, WriteSchema
from stockpot.campaign.commands.packs import AddPack, ExportPack, ListPacks, RemovePack, ShowPack
from stockpot.campaign.commands.sessions import Recap, StartSession
from stockpot.campaign.commands.title import SetTitle
from stockpot.core.commands.cooking import Cook
from stockpot.core.commands.eating import Eat
from stockpot.core.commands.pantry import AddIngredient, Release, RemoveIngredient, Reserve
from stockpot.core.commands.pantry_list import ListCatalogue, ListPantry
from stockpot.core.commands.party import AddCharacter, Away, Back, RemoveCharacter
from stockpot.core.commands.plan import PlanMeal
from stockpot.core.commands.preview import Calc, Preview
from stockpot.core.commands.secrets import Assess, Hide, Reassess, Reveal, RevealMeal
from stockpot.core.commands.settings import ListRules, ResetRule, SetRule, ShowRules
from stockpot.core.commands.status import Status
from stockpot.core.commands.table import Discard, SetClock, Wait

REQUIRED = (AddCharacter, AddIngredient, Calc, Cook, Eat, ListPantry, PlanMeal, Preview, Status)
"""The bases of those that each game must derive for itself."""

__all__ = [
    "AddPack",
    "Assess",
    "Away",
    "Back",
    "CheckPack",
    "Discard",
    "DownloadCampaign",
    "ExportCampaign",
    "ExportPack",
    "Hide",
    "ListCatalogue",
    "ListPacks",
    "ListRules",
    "Log",
    "NewPack",
    "Reassess",
    "Recap",
    "Redo",
    "Release",
    "RemoveCharacter",
    "RemoveEntry",
    "RemoveIngredient",
    "RemovePack",
    "Reserve",
    "ResetRule",
    "Reveal",
    "RevealMeal",
    "SetClock",
    "SetRule",
    "SetTitle",
    "ShowPack",
    "ShowRules",
    "StartSession",
    "Undo",
    "Wait",
    "WriteSchema",
]  # fmt: skip

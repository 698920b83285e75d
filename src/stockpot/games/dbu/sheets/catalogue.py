"""The ingredients that `pantry add` knows by name."""

from stockpot.games.dbu.rules.game import Game
from stockpot.games.dbu.sheets.pantry import Layout
from stockpot.sheets import catalogue


class ImportCatalogue(catalogue.ImportCatalogue[Game]):
    """Teach the catalogue a sheet of ingredients, so that a name is enough to stock one."""

    example = {"file": "ingredients.xlsx", "dry_run": True}
    layout = Layout

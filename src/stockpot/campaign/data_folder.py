"""Where Stockpot keeps the campaigns that the start page and the Discord bot make."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("stockpot", appauthor=False)

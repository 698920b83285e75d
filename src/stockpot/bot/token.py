"""The bot's token: in the environment, or in a file that only its owner can read."""

import os
import re
from pathlib import Path

from platformdirs import user_config_path

from stockpot.campaign.files import PRIVATE, drafting
from stockpot.core.errors import Refusal

VARIABLE = "STOCKPOT_DISCORD_TOKEN"
PORTAL = "https://discord.com/developers/applications"


def file() -> Path:
    return user_config_path("stockpot", appauthor=False) / "discord-token"


def checked(text: str) -> str:
    """Never repeats what it was given, which may be a secret."""
    if not re.fullmatch(r"[\w.-]+", text := text.strip(), re.ASCII):
        raise Refusal(
            f"That is not a bot token. Copy one from your application's Bot page at {PORTAL}, "
            "and give it to `stockpot bot setup --new`."
        )
    return text


def find() -> str | None:
    if given := os.getenv(VARIABLE):
        return checked(given)
    try:
        return checked(file().read_text("ascii", "replace"))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal(f"{file()} cannot be read: {error.strerror}.") from None


def store(token: str) -> None:
    try:
        file().parent.mkdir(parents=True, exist_ok=True)
        with drafting(file(), PRIVATE, overwrite=True) as draft:
            draft.write_text(token)
    except OSError as error:
        raise Refusal(f"{file()} cannot be written: {error.strerror}.") from None

"""Finding a campaign's commands by their words."""

from stockpot.campaign.registry import commands

__all__ = ["commands"]

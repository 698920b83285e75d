"""Every command of a Dragon Ball Universe campaign, to hand to `Campaign.run`."""

from stockpot.campaign.commands.standard import *  # noqa: F403
from stockpot.games.dbu.api import *  # noqa: F403

"""Every command of a 5 Star Adventure campaign, to hand to `Campaign.run`."""

from stockpot.campaign.commands.standard import *  # noqa: F403
from stockpot.games.five_star.api import *  # noqa: F403

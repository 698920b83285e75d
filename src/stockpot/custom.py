"""Every command of a campaign whose system is a file, built in or a group's own."""

from stockpot.campaign.commands.standard import *  # noqa: F403
from stockpot.games.custom.api import *  # noqa: F403

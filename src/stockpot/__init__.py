"""A table companion for cooking in tabletop role-playing games.

Open a `Campaign`, and run on it the commands in `stockpot.dbu`, `stockpot.five_star` or, for a
system that is a file, `stockpot.custom`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["GM", "Actor", "Campaign", "FileTrouble", "Forbidden", "Refusal", "Stale", "Upload"]

_HOMES = {
    "campaign.campaign": ("Campaign",),
    "core.actor": ("GM", "Actor"),
    "core.errors": ("FileTrouble", "Forbidden", "Refusal", "Stale"),
    "core.fields": ("Upload",),
}

if TYPE_CHECKING:
    from stockpot.campaign.campaign import Campaign
    from stockpot.core.actor import GM, Actor
    from stockpot.core.errors import FileTrouble, Forbidden, Refusal, Stale
    from stockpot.core.fields import Upload
else:

    def __getattr__(name: str) -> object:
        """Imported on first use, so that `__main__` can set up the process before anything else."""
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *__all__]

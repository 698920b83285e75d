"""The process that runs `stockpot`, or `python -m stockpot`."""

import gc
import os
import sys
from contextlib import suppress
from types import ModuleType

from stockpot.cli import streams

COLLECT_AFTER = 200_000
"""Classes last, and a campaign's rows hold no cycles, so frequent collections only cost time."""


def _without_pydantic_plugins() -> None:
    """Pydantic would search every installed package for them.

    Told not to, it still imports `importlib.metadata`, which is a twentieth of a command's time.
    So its plugin loader is imported here, beside a stand-in that nothing else gets to see.
    """
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    stand_in = ModuleType("importlib.metadata")
    vars(stand_in)["entry_points"] = lambda **_: ()
    if sys.modules.setdefault(stand_in.__name__, stand_in) is stand_in:
        with suppress(ImportError):
            import pydantic.plugin._loader  # noqa: F401
        del sys.modules[stand_in.__name__]


def main() -> None:
    gc.set_threshold(COLLECT_AFTER)
    _without_pydantic_plugins()
    streams.prepare()

    from stockpot.main import app

    try:
        app(prog_name="stockpot", windows_expand_args=False)
    finally:
        # Everything is closed by now, so Python need not search for garbage on its way out.
        gc.freeze()


if __name__ == "__main__":
    main()

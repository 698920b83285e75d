"""The Discord bot, as the Hosting page uses it. Whoever starts the server supplies one."""

from pathlib import Path
from typing import Any, Protocol


class Bot(Protocol):
    """Templates also read its `obstacle`, `portal` and `variable`."""

    @property
    def state(self) -> Any:
        """Its `phase`, any `trouble`, and its `identity` while it runs."""

    @property
    def token_is_in(self) -> str | None: ...

    def set_token(self, text: str) -> None: ...

    def start(self) -> None: ...

    def stop(self) -> None: ...

    def campaigns(self) -> dict[int, Path]: ...

    def play(self, server: int, file: Path | None) -> None: ...

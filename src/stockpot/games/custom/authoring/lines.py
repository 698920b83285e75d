"""Which line of a TOML file each key and list item is on."""

import re
from collections import Counter
from collections.abc import Iterator

from stockpot.core.pack import Spot
from stockpot.packs.source import PROSE

_TOKEN = re.compile(rf"{PROSE.pattern}|[\[\]{{}}=,.\n]|[^\s\[\]{{}}=,.\"'#]+", re.DOTALL)
Token = tuple[str, int]


def _tokens(text: str) -> Iterator[Token]:
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield found[0], line
        line += found[0].count("\n")


class Lines:
    """An index of a file's lines. The text must be valid TOML, and not deeply nested."""

    def __init__(self, text: str) -> None:
        self._lines: dict[Spot, int] = {}
        self._stack = [("\n", 0), *reversed(list(_tokens(text)))]
        counts: Counter[Spot] = Counter()
        table: Spot = ()
        while len(self._stack) > 1:
            if self._take("\n"):
                continue
            if not self._take("["):
                self._value(self._key(table, counts))
                continue
            is_list, line = self._take("["), self._stack[-1][1]
            table = self._key((), counts)
            if is_list:
                self._take("]")
                counts[table] += 1
                table = (*table, counts[table] - 1)
            self._lines[table] = line

    def _take(self, token: str) -> bool:
        return self._stack[-1][0] == token and bool(self._stack.pop())

    def _key(self, spot: Spot, counts: Counter[Spot]) -> Spot:
        """Reads through the `=` or `]` that ends it."""
        while (token := self._stack.pop())[0] not in ("=", "]"):
            if token[0] != ".":
                spot = (*spot, counts[spot] - 1) if spot in counts else spot
                spot = (*spot, token[0][1:-1] if token[0][0] in "\"'" else token[0])
                self._lines.setdefault(spot, token[1])
        return spot

    def _value(self, spot: Spot) -> None:
        if closer := "]" if self._take("[") else "}" if self._take("{") else "":
            place = 0
            while not self._take(closer):
                if self._take(",") or self._take("\n"):
                    continue
                inner = (*spot, place) if closer == "]" else self._key(spot, Counter())
                self._lines.setdefault(inner, self._stack[-1][1])
                self._value(inner)
                place += 1
            return
        while self._stack[-1][0] not in (",", "]", "}", "\n"):
            self._stack.pop()

    def of(self, spot: Spot) -> int:
        """The line of a place, or else of the nearest thing that holds it, or else 0."""
        outward = (spot[:n] for n in range(len(spot), 0, -1))
        return next((self._lines[each] for each in outward if each in self._lines), 0)

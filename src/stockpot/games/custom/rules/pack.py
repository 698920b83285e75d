"""A system: its sections, with the formulas in them ready to use."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from stockpot.core.pack import Entry, Flaw

from . import vocabulary
from .format.system import Sections
from .formulas.compiler import Compiler
from .formulas.tree import Node

if TYPE_CHECKING:
    from .checking.entries import Checker


class Pack(Sections):
    @cached_property
    def compiler(self) -> Compiler:
        words: dict[str, Node] = {}
        for word, node, _ in vocabulary.words(self):
            words.setdefault(word, node)
        return vocabulary.compiler(words, vocabulary.named_formulas(self), self.tables)

    def check(self) -> None:
        """Checks nothing, since a file is checked as it comes in. Play compiles only what it uses.

        The compiler is made here so that a player's view, which is a copy, shares it.
        """
        _ = self.compiler

    def check_the_rest(self) -> None:
        super().check()

    def _checker(self, *, borrowed: bool = True) -> "Checker":
        from .checking.entries import Checker

        return Checker(self, self.compiler, borrowed=borrowed)

    def setting_flaws(self) -> Iterator[Flaw]:
        return self._checker().settings()

    def flaws_in(self, entry: Entry, excused: Container[str] = ()) -> Iterator[Flaw]:
        return self._checker().entry(entry)

    def flaws(self) -> Iterator[Flaw]:
        return self._checker(borrowed=False).everything()

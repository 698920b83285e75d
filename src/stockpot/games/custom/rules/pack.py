"""A system: its sections, with the formulas in them ready to use."""

from collections.abc import Container, Iterator
from functools import cached_property

from stockpot.core.pack import Entry, Flaw

from . import vocabulary
from .formulas.compiler import Compiler
from .formulas.tree import Node
from .sections import Sections


class Pack(Sections):
    @cached_property
    def _compiler(self) -> Compiler:
        words: dict[str, Node] = {}
        for word, node, _ in vocabulary.words(self):
            words.setdefault(word, node)
        return vocabulary.compiler(words, vocabulary.named_formulas(self), self.tables)

    @property
    def compiler(self) -> Compiler:
        return self._compiler

    def check(self) -> None:
        """A file is checked whole as it comes in, so play compiles only the formulas that it uses.

        The compiler is made here so that a player's view, which is a copy, shares it.
        """
        _ = self._compiler

    def setting_flaws(self) -> Iterator[Flaw]:
        from .checking import Checker

        return Checker(self, self.compiler).settings()

    def flaws_in(self, entry: Entry, excused: Container[str] = ()) -> Iterator[Flaw]:
        from .checking import Checker

        return Checker(self, self.compiler).entry(entry)

    def flaws(self) -> Iterator[Flaw]:
        from .checking import Checker

        checker = Checker(self, self.compiler, borrowed=False)
        if oversized := list(checker.sizes()):
            yield from oversized
            return
        yield from checker.settings()
        for title, section in self.sections().items():
            for key, entry in section.items():
                for spot, cause in checker.entry(entry):
                    yield Flaw((title, key, *spot), cause)

"""A campaign that plays by renamed copies of its game's rules, so no rule can hang on a name."""

import re
import tomllib

import tomli_w

from stockpot import games
from tests.terminal import Terminal


def built_in(rules):
    return tomllib.loads((games.load(rules).folder / "pack.toml").read_text("utf-8"))


class CopiedTable(Terminal):
    """Takes the built-in slugs, in lower case, and gives the copies' in their place."""

    def __init__(self, path, rules, sections, *options):
        super().__init__(path, rules, *options)
        originals = {title: built_in(rules)[title] for title in sections}
        self._slugs = {slug for section in originals.values() for slug in section}
        pack = {"pack": {"game": rules, "name": "Copies"}}
        for title, section in originals.items():
            pack[title] = {f"other-{slug}": self._copy(entry) for slug, entry in section.items()}
        path.with_suffix(".toml").write_text(tomli_w.dumps(pack), "utf-8")
        self(f"pack add '{path.with_suffix('.toml')}'")

    def _copy(self, entry):
        fields = {key: value for key, value in entry.items() if key != "aliases"}
        return self._renamed(fields) | {"name": f"Other {entry['name']}"}

    def _renamed(self, value):
        if isinstance(value, dict):
            return {self._renamed(key): self._renamed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._renamed(each) for each in value]
        return f"other-{value}" if value in self._slugs else value

    def _run(self, line, *extra):
        if not line.startswith("pack"):
            line = re.sub(r"[\w-]+", lambda word: self._renamed(word[0]), line)
        return super()._run(line, *extra)

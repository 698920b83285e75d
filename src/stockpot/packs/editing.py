"""Writing entries into a pack's TOML, keeping every comment.

tomlkit takes half a minute over a large pack, so it is given only the tables that both change and
hold a comment. tomli-w writes the rest.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import tomli_w

from stockpot.core.pack import Layer
from stockpot.packs.kept import Key, as_layer
from stockpot.packs.source import PROSE, ParsedPack

_TABLE_END = re.compile(r"(?<=\S)[ \t]*\n(?=\s*\[)")


def with_entries(pack: ParsedPack, layer: Layer) -> ParsedPack:
    """An entry that the pack has is replaced where it stands, and a new one goes on the end.

    An entry of None is deleted.
    """
    whole = pack.layer | {
        title: {k: v for k, v in (pack.layer.get(title, {}) | new).items() if v is not None}
        for title, new in layer.items()
    }
    whole = {title: section for title, section in whole.items() if section or title not in layer}
    unwritten = {(title, slug): new[slug] for title, new in layer.items() for slug in new}
    replacing = any(slug in pack.layer.get(title, ()) for title, slug in unwritten)
    if replacing and not _comments(pack.text):
        return pack._replace(text=tomli_w.dumps(whole), layer=whole)
    tables = []
    for text, has_header in _tables(pack.text):
        held = tomllib.loads(text) if replacing or not has_header else {}
        # A section written with no header may be an inline table, which nothing can extend.
        slugs = held if has_header else layer
        keys = [(t, slug) for t in layer if t in held for slug in slugs[t] if slug in layer[t]]
        changes = {key: unwritten.pop(key, None) for key in keys}
        edit = _edited if changes and _comments(text) else _rewritten
        tables.append(edit(text, changes) if changes else text)
    parts = "".join(tables).rstrip(), tomli_w.dumps(as_layer(unwritten.items()))
    text = "\n\n".join(parts).rstrip() + "\n"
    # The heading of a section may outlast its last entry.
    emptied = layer.keys() - whole.keys()
    return pack._replace(text=text, layer=tomllib.loads(text) if emptied else whole)


def _comments(text: str) -> list[re.Match[str]]:
    return [found for found in PROSE.finditer(text) if found[0].startswith("#")]


def _tables(text: str) -> Iterator[tuple[str, bool]]:
    """Each table with the comments above it, and whether it has a header."""
    outline = PROSE.sub(lambda found: (" " if found[0][0] == "#" else "x") * len(found[0]), text)
    ends = (found.end() for found in _TABLE_END.finditer(outline))
    for start, end in pairwise((0, *ends, len(text))):
        yield text[start:end], outline[start:end].lstrip().startswith("[")


def _rewritten(text: str, changes: dict[Key, Any]) -> str:
    """A change of None drops what is left of an entry that an earlier table has taken whole."""
    held = tomllib.loads(text)
    fields = {(title, key): held[title][key] for title in held for key in held[title]} | changes
    return "\n" + tomli_w.dumps(as_layer(pair for pair in fields.items() if pair[1] is not None))


def _edited(text: str, changes: dict[Key, Any]) -> str:
    """As `_rewritten`, but field by field. A comment whose field has gone moves below."""
    import tomlkit

    document: Any = tomlkit.parse(text)
    for (title, slug), fields in changes.items():
        if fields is None:
            del document[title][slug]
            continue
        # Inline values are valid wherever the author put the entry.
        inline = tomlkit.inline_table()
        inline.update(fields)
        if slug not in document[title]:
            document[title][slug] = inline
            continue
        was = document[title][slug].unwrap()
        for key in (key for key in fields if fields[key] != was.get(key)):
            document[title][slug][key] = inline[key]
        for key in was.keys() - fields.keys():
            del document[title][slug][key]
    lines = [document.as_string().rstrip()]
    kept = Counter(found[0] for found in _comments(lines[0]))
    for found in _comments(text):
        kept[found[0]] -= 1
        if kept[found[0]] < 0:
            beside = text[text.rfind("\n", 0, found.start()) + 1 : found.start()].lstrip()
            lines.append(f"# {beside}{found[0]}" if beside else found[0])
    return "\n".join([*lines, ""])

"""When two names are one, and the looser forms in which they are looked up."""

import re
import unicodedata
from functools import lru_cache

_APOSTROPHES = dict.fromkeys(map(ord, "`\u00b4\u02bc\u2018\u2019\u2032\uff07"), "'")
_INVISIBLE = "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{WORD JOINER}\N{ZERO WIDTH NO-BREAK SPACE}"
_UNIFORM = _APOSTROPHES | dict.fromkeys(map(ord, _INVISIBLE))


def _plain(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()


@lru_cache(maxsize=1 << 16)
def identity(name: str) -> str:
    """Equal for two names that are one: they differ only in case, spacing or kind of apostrophe."""
    return "".join(unicodedata.normalize("NFD", name).casefold().split()).translate(_UNIFORM)


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """A name without its accents and punctuation either. For looking up, and never for merging."""
    bare = _plain(text).replace(" ", "").replace("-", "")
    if bare.isalnum():
        return bare
    return "".join(c for c in bare if unicodedata.category(c)[0] not in "PZC")


def searchable(text: str) -> str:
    """Running text without its case or accents, and with one kind of apostrophe, quote and dash."""
    if text.isascii():
        return text.lower().replace("`", "'")
    straight = re.sub("[\u201c-\u201e]", '"', text.translate(_APOSTROPHES))
    return re.sub("[\u2010-\u2014\u2212]", "-", _plain(straight))


def slugify(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", _plain(text))) or fold(text)

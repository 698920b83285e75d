"""From a file's bytes to its text."""

import locale
import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from charset_normalizer import from_bytes

from stockpot.core.errors import Refusal
from stockpot.core.fields import Upload
from stockpot.core.phrases import Fix, Opt, Phrase
from stockpot.core.words import excerpt, listing

CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"

_NAME_IT = Fix(
    "Give its ", Opt("encoding"), ", such as windows-1250 or shift-jis, or save it as UTF-8."
)
_OTHER_FORMATS = {
    "JSON": re.compile(r'\s*(\{\s*["}]|\[\s*(\{|(\[\s*)?"[^"]*"\s*,))'),
    "XML or a web page": re.compile(r"\s*<(\?xml|!doctype|html)", re.IGNORECASE),
}


class Decoded(NamedTuple):
    text: str
    encoding: str

    def doubts(self, names: Iterable[str]) -> list[str]:
        """A note on the names that another code page would spell otherwise, if there are any."""
        if self.encoding.startswith("utf"):
            return []
        if not (affected := dict.fromkeys(excerpt(name) for name in names if not name.isascii())):
            return []
        said = f"Read as {self.encoding}, which gives {listing(affected)}."
        return [Phrase(said, Fix("Is that wrong?", _NAME_IT))]


def decode(upload: Upload, encoding: str | None = None) -> Decoded:
    """As `encoding` if there is one; else as Unicode; else in the computer's own code page."""
    # With one character sampled and no threshold, the library guesses nothing: it takes the first
    # of these encodings that fits.
    found = from_bytes(
        upload.data,
        cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", CODE_PAGE],
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in str(found):
        raise Refusal(f"{upload.name} cannot be read as {encoding or 'text'}.", _NAME_IT)
    return Decoded(str(found), re.sub("^cp(?=125)", "windows-", found.encoding).replace("_", "-"))


def check_format(name: str, text: str, wanted: str) -> None:
    """Refuse text that is plainly of another format, and say which."""
    for kind, start in _OTHER_FORMATS.items():
        if start.match(text):
            raise Refusal(f"{name} is {kind}. This takes {wanted}.")

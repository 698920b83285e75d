"""The generated files are current, and the manual's links lead somewhere.

Run as a module (`make docs`), this rewrites them.
"""

import json
import re
from pathlib import Path

import pytest

from stockpot.campaign.registry import INDEX, commands
from stockpot.games import GAMES
from stockpot.games.custom.authoring.files import schema
from stockpot.main import app
from stockpot.packs.schema import schema as pack_schema
from tests.generated import contents, formats
from tests.generated.markdown import anchor as anchor_of
from tests.reference import reference

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def command_index(game):
    homes = {}
    for path, kind in commands(game).items():
        homes.setdefault(kind.__module__, []).append(path)
    lines = (f"{json.dumps(module)}: {json.dumps(homes[module])}" for module in sorted(homes))
    return "{\n" + ",\n".join(lines) + "\n}\n"


def generated():
    """Each generated file and its text. The indexes come first, as the command line reads them."""
    for game in GAMES.values():
        yield game.folder / INDEX, command_index(game)
    schemas = {slug: pack_schema(game.new()) for slug, game in GAMES.items() if not game.is_data}
    for name, described in (schemas | {"system": schema()}).items():
        yield DOCS / "schema" / f"{name}.schema.json", json.dumps(described, indent=2) + "\n"
    yield DOCS / "cli.md", reference(app)
    for name, text in (contents.pages() | formats.pages()).items():
        yield DOCS / "reference" / name, text


def test_the_generated_files_are_current():
    files = dict(generated())
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make docs`"
    assert {*(DOCS / "reference").iterdir(), *(DOCS / "schema").iterdir()} <= files.keys()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)$", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(anchor_of, headings)


def commented(page):
    """The commands that hold a comment, which zsh and cmd.exe would take for more words."""
    blocks = re.findall(r"^ *```(\w*)\n(.*?)^ *```", page, re.MULTILINE | re.DOTALL)
    for language, block in blocks:
        for line in block.splitlines():
            is_command = language in ("", "sh", "bat", "powershell") or line.startswith("$ ")
            if is_command and re.search(r"(^|\s)#", re.sub(r"\".*?\"|'.*?'", "''", line)):
                yield line


def test_a_comment_is_told_from_a_quoted_hash():
    page = (
        '```sh\nmake  # all\n# then\nstockpot eat "No #1"\n```\n# Title\n```toml\na = 1  # b\n```'
    )
    assert list(commented(page)) == ["make  # all", "# then"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_can_be_pasted(page):
    assert list(commented(page.read_text("utf-8"))) == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in readme] == []


if __name__ == "__main__":
    for path, text in generated():
        path.write_text(text, "utf-8", newline="\n")

"""What the manual says of limits and failures is what the code does."""

import re
from collections import defaultdict
from pathlib import Path
from pkgutil import resolve_name

import pytest

from stockpot.campaign import schema
from stockpot.core.fields import params
from tests.safety.test_bounds import KINDS

ROOT = Path(__file__).parents[2]
LIMITS, SAFETY = ((ROOT / "docs" / f"{n}.md").read_text("utf-8") for n in ("limits", "safety"))
STATED = re.findall(r"\| ([\d,]+)( [KM]B)? \| `(\w+\.[\w.]+)` \|", LIMITS)
UNITS = {"": 1, " KB": 10**3, " MB": 10**6}


def number_rows():
    flags = defaultdict(set)
    for param in (param for kind in KINDS.values() for param in params(kind)):
        if param.type in (int, float):
            flags[param.minimum, param.maximum].add(f"`{param.flag}`")
    return [f"| {a:,} | {b:,} | {', '.join(sorted(flags[a, b]))} |" for a, b in sorted(flags)]


@pytest.mark.parametrize(("number", "unit", "constant"), STATED)
def test_a_stated_limit_is_the_one_in_force(number, unit, constant):
    assert int(number.replace(",", "")) * UNITS[unit] == resolve_name(f"stockpot.{constant}")


@pytest.mark.parametrize("module", ["core.limits", "sheets.limits"])
def test_every_limit_is_stated(module):
    defined = {f"{module}.{n}" for n in vars(resolve_name(f"stockpot.{module}")) if n.isupper()}
    assert defined - {constant for *_, constant in STATED} == set()


def test_so_is_the_range_of_every_number():
    assert re.findall(r"^\| -?\d.*", LIMITS, re.MULTILINE) == number_rows()


def test_the_failures_are_quoted_as_they_are_worded():
    files = [*(ROOT / "src/stockpot/campaign").glob("*.py"), ROOT / "src/stockpot/core/errors.py"]
    source = "".join(path.read_text("utf-8") for path in files)
    quoted = re.findall(r"^\| `([a-z]+ [\w -]+)` \|", SAFETY, re.MULTILINE)
    assert quoted and [words for words in quoted if words not in source] == []
    assert f"which is now {schema.latest()}." in SAFETY

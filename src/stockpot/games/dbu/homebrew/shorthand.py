"""Effects as they are typed into a form: `wound +2(bT)`, `protein x2`, `state drunk`."""

import re
from typing import Any, get_args

from stockpot.core.errors import Refusal
from stockpot.core.lookup import match
from stockpot.core.pack import pick

from ..rules.effects import FractionOfTotal
from ..rules.pack import Pack
from ..rules.stats import LABELS

_AMOUNT = (
    r"(?P<amount>(?:[+-] ?)?\d+(?:/\d+(?: (?:of )?\d+)?|d\d+)?)"
    r"(?: ?\(?(?P<per>bt|t|pl)\b\)?)?(?P<up> rounded up)?"
)
_ON_A_STAT = (
    rf"(?P<stat>[^\d+=:]+?)(?: ?[=:] ?| |(?=[+-])){_AMOUNT}",
    rf"{_AMOUNT} (?:to )?(?P<stat>\D+)",
)
_TIERS = {"bt": "(bT)", "t": "(T)", "pl": "(PL)", "": ""}
_OTHER_NAMES = {
    "saving_throws": ("saves", "all saves"),
    "damage_reduction": ("DR",),
    "fire_damage_reduction": ("fire DR",),
}
_PLAIN = {
    "restore": r"restore",
    "unlock": r"unlock(?: (?P<limit>\d+))?",
    "versatile": r"versatile",
    "portions": r"portions (?P<uses>\d+)",
    "fresh": r"fresh (?P<minutes>\d+) f ?(?P<f>\d+)",
    "local": r"local \+?(?P<raises>\d+)",
    "chosen-f": r"chosen[ -]f ?(?P<f>\d+)",
    "stacks": r"(?P<count>\d+) stacks? of (?P<name>.+?)(?: with (?P<dice>extra|greater) dice)?",
}
"""The kinds whose fields are just what was typed."""
_FORMS = (
    "wound +2(bT), max life -1/4, protein x2, state drunk, 3 stacks of Zest with extra dice, "
    "restore, unlock, portions 4, fresh 90 F 4, versatile, local +1 or chosen F 3"
)


_OF_TRAITS = {
    "hunger-gain": r"hunger(?: gained)? ?[x\N{MULTIPLICATION SIGN}] ?(?P<times>\d+)",
    "leftovers": r"(?!\d+$)(?:leftovers )?(?P<snacks>\d+)(?: snack items? for each meal cooked)?",
    "skilled-snack": r"skilled[ -]snack",
    "extra-snack": r"extra[ -]snack",
    "snack-reminder": r"on a snack: (?P<text>.+)",
}
_TRAIT_FORMS = (
    "all x2, protein x2, hunger x2, no hunger, needs beverage, soak +1(bT), "
    "might -1 while unfed, leftovers 1, skilled snack or extra snack"
)


def _whole(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _plain(kinds: dict[str, str], text: str) -> dict[str, Any] | None:
    for kind, pattern in kinds.items():
        if found := _whole(pattern, text):
            given = {key: value for key, value in found.groupdict().items() if value}
            return {"kind": kind} | {key: _value(key, value) for key, value in given.items()}
    return None


def trait_effect(rules: Pack, text: str) -> dict[str, Any]:
    """One of a race or a talent. It may be typed as a form shows it, with other numbers."""
    if _whole("never gains hunger|no hunger", text):
        return {"kind": "hunger-gain", "times": 0}
    if found := _whole(r"(?:needs|no food group bonus from a meal without) (.+)", text):
        return {"kind": "needs-group", "group": pick(found[1], rules.groups, "group")}
    if found := _whole(r"(.+) (?:while unfed|from an encounter until the next meal)", text):
        return _general(rules, found[1], _TRAIT_FORMS) | {"kind": "unfed"}
    return _plain(_OF_TRAITS, text) or _general(rules, text, _TRAIT_FORMS)


def effect(rules: Pack, text: str) -> dict[str, Any]:
    """One of a quality or a recipe bonus."""
    text = text.removesuffix(" of its total")
    if plain := _plain(_PLAIN, text):
        return plain
    if found := _whole(r"state (.+)", text):
        return {"kind": "state", "state": pick(found[1], rules.states, "state")}
    return _general(rules, text, _FORMS)


def _general(rules: Pack, text: str, forms: str) -> dict[str, Any]:
    if found := _whole(r"(.+?)(?: bonuses)? [x\N{MULTIPLICATION SIGN}] ?(\d+)", text):
        groups = (
            []
            if found[1].lower() in ("all", "food group")
            else [pick(found[1], rules.groups, "group")]
        )
        return {"kind": "multiply", "groups": groups, "times": int(found[2])}
    for pattern in _ON_A_STAT:
        if found := _whole(pattern, text):
            return _on_a_stat(found)
    raise Refusal(
        f"'{text}' is not an effect. Write it like {forms}. Anything else can be a reminder."
    )


def _value(key: str, typed: str) -> str | int:
    return typed if key in ("name", "text") else int(typed) if typed.isdecimal() else typed.lower()


def _on_a_stat(found: re.Match[str]) -> dict[str, Any]:
    names = {stat: (label, stat, *_OTHER_NAMES.get(stat, ())) for stat, label in LABELS.items()}
    stat = match(found["stat"].strip(), names, "stat")
    amount = re.sub(r"^([+-]) ", r"\1", found["amount"].lower()).removeprefix("+")
    amount += _TIERS[(found["per"] or "").lower()] + (found["up"] or "").lower()
    kind = "fraction" if re.fullmatch(r"-?\d+/\d+", amount) else "modifier"
    if kind == "fraction" and stat not in get_args(FractionOfTotal.model_fields["stat"].annotation):
        raise Refusal(f"'{found[0]}': only Max Life, Max Ki or Surgency can change by a fraction.")
    return {"kind": kind, "stat": stat, "amount": amount}

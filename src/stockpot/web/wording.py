"""The command line's words as a page says them."""

import re
from collections.abc import Callable, Collection

from markupsafe import Markup, escape

from stockpot.core.commands.pantry import Listing
from stockpot.core.fields import Param
from stockpot.core.names import fold

_TITLES = {
    "act": "Log rolls",
    "adjust": "Damage or heal",
    "buffs": "Copy buffs",
    "calc": "Quick answer",
    "catalogue import": "Import a catalogue",
    "catalogue list": "Browse the catalogue",
    "choose": "Pick a quality",
    "clock set": "Set the clock",
    "correct": "Correct counters and timers",
    "discard": "Throw out",
    "dish add": "Name a dish",
    "dish remove": "Forget a dish",
    "download": "Download the campaign",
    "encounter end": "End encounter",
    "encounter fought": "Record a whole encounter",
    "encounter join": "Join encounter",
    "encounter round": "Next round",
    "encounter start": "Start encounter",
    "export": "Export as JSON",
    "homebrew bonus": "New Recipe Bonus",
    "homebrew ingredient": "New Special ingredient",
    "homebrew place": "New place",
    "homebrew quality": "New quality",
    "kit gain": "Gain a Cooking Kit",
    "kit lose": "Lose the Cooking Kit",
    "log": "History",
    "meal reveal": "Reveal a meal",
    "meal serve": "Serve a stranger's meal",
    "pack add": "Add a pack",
    "pack check": "Check a pack",
    "pack export": "Download a pack",
    "pack list": "List packs",
    "pack new": "Download a starter pack",
    "pack remove": "Remove a pack",
    "pack schema": "Download the pack schema",
    "pack show": "Show a pack",
    "pantry add": "Add ingredient",
    "pantry export": "Export the pantry",
    "pantry hide": "Hide from players",
    "pantry import": "Import a pantry",
    "pantry remove": "Take out",
    "pantry reveal": "Reveal to players",
    "pantry set": "Correct ingredient",
    "party add": "Add character",
    "party away": "Mark away",
    "party back": "Bring back",
    "party export": "Export the party",
    "party import": "Import a party",
    "party remove": "Remove from party",
    "party set": "Edit character",
    "place import": "Import places",
    "plan": "Suggest a pot",
    "recipe add": "New recipe",
    "recipe advise": "Which recipe next?",
    "recipe import": "Import recipes",
    "recipe remove": "Forget a recipe",
    "rules list": "House rules and core numbers",
    "rules reset": "Reset a rule",
    "rules set": "Change a rule",
    "rules show": "Look up a rule",
}
_LABELS = {
    "clear": "Forget",
    "dc": "DC",
    "dice": "Real dice",
    "fills": "Fill blanks",
    "hidden": "Hide, at difficulty",
    "host": "From",
    "mapped": "Column mapping",
    "max_fullness": "Max Fullness",
    "max_ki": "Max Ki",
    "max_life": "Max Life",
    "maximize": "Or the most of",
    "min_chance": "Least chance",
    "old": "Already old",
    "power_level": "Power Level",
    "text": "Description",
}
_OPTIONS = {"dry-run": "preview", "for": "eaters", "map": "column mapping"}
_REPHRASED: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"use (?=`rules set [a-z-]+ on`)": "turn on ",
    r"`rules set ([a-z-]+) on`": lambda rule: f"the house rule “{rule_name(rule[1])}”",
    r"`stockpot import[^`]*`": "The start page",
    r"`rules reset [a-z-]+`": "you reset it",
    r"with --map YOURS=OURS, or take only the names with --map .*": "with the Map buttons.",
    r"--map YOURS=.*": "a Map button.",
    r", which --json lists": "",
    r"give (?=--(?:keep|add|tracked)\b)": "tick ",
    r": give --quality": ": pick one",
    r" with `choose`": "",
    r"\b(was a|A) dry run": r"\1 preview",
}
"""What has no counterpart of the same shape on a page."""
_TYPING_ADVICE = re.compile(r", or 'none'|, with commas|, as `[a-z ]+` names it| of `log`")
_CLI_WORDS = re.compile(r"`(?:stockpot )?([a-z ]+?)(?: --[a-z-]+)?`|(?<![\w-])--([a-z][a-z-]*)")


def title(path: str) -> str:
    """A command without a title of its own goes by its words."""
    return _TITLES.get(path, path.capitalize())


def label(param: Param) -> str:
    return _LABELS.get(param.name) or param.name.replace("_", " ").capitalize()


def hint(param: Param) -> str:
    """A field's help, without what only a typist needs, and nothing if it repeats the label."""
    said = param.ask.hint or param.ask.help
    echoes = (fold(opening + label(param)) for opening in ("", "its ", "the "))
    return "" if fold(said) in echoes else said


def rule_name(slug: str) -> str:
    return slug.replace("-", " ").capitalize()


def within_reach(reason: str, may: Callable[[str], bool]) -> str:
    """A refusal without any later sentence that advises a command the reader may not give."""
    cause, *advice = re.split(r"(?<=\.) (?=[A-Z])", reason)
    return " ".join([cause, *(s for s in advice if all(map(may, re.findall("`([a-z ]+)`", s))))])


def spoken(text: str, paths: Collection[str]) -> Markup:
    """Text in which commands go by their titles, and options by their names."""

    def reword(found: re.Match[str]) -> str:
        if found[2]:
            return f"<i>{_OPTIONS.get(found[2], found[2].replace('-', ' '))}</i>"
        return f"<i>{escape(title(found[1]))}</i>" if found[1] in paths else found[0]

    for typed, tapped in _REPHRASED.items():
        text = re.sub(typed, tapped, text)
    return Markup(_CLI_WORDS.sub(reword, escape(text)))


def gist(item: Listing) -> str:
    """An ingredient's facts, where there is little room."""
    facts = [f"{f.short or f.label}\N{NO-BREAK SPACE}{f.value}".strip() for f in item.facts]
    return ", ".join(facts + ([] if item.fresh_for is None else [f"{item.fresh_for} min"]))

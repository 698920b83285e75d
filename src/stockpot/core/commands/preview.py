"""What `preview` and `calc` have in common in every game."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any

from stockpot.core import topics
from stockpot.core.command import G, Noted, Query
from stockpot.core.fields import WHO_COOKS, Alongside, Ask, Improvised, Ingredients
from stockpot.core.game import AnyGame, C, Game
from stockpot.core.odds import PASS_OR_FAIL, Odds
from stockpot.core.pot import Portion
from stockpot.core.values import Name, Value
from stockpot.core.words import listing, percent
from stockpot.present.blocks import Blocks, Paragraph, Table


class Prospect(Value):
    """One outcome of a check, and how likely it is."""

    name: str
    success: bool
    chance: float
    exact_chance: str


class Forecast(Noted):
    """A pot's chances, before anything is spent."""

    name: str
    cook: str | None
    target: int | None
    """None where nothing is rolled."""
    chance: float | None
    """None when `calc` was told nothing about the cook."""
    exact_chance: str | None
    roll: str | None
    distribution: dict[int, float]
    outcomes: list[Prospect] = []
    """Every one, best first."""
    near_misses: list[str] = []

    def totals_by_outcome(self) -> list[dict[int, float]]:
        """For each of the outcomes, the chance of reaching it with each total."""
        totals, target = self.distribution.items(), self.target or 0
        return [
            {total: chance for total, chance in totals if (total >= target) == each.success}
            for each in self.outcomes
        ]

    def odds_blocks(self, target: str) -> Blocks:
        if self.chance is None:
            yield Paragraph(f"{target}.")
            return
        odds = percent(self.chance) + (f" ({self.exact_chance})" if 0 < self.chance < 1 else "")
        said = f"{target}. {self.cook} rolls {self.roll}, and succeeds {odds} of the time."
        yield Paragraph(said, "good" if self.chance >= 0.5 else "bad")
        if len(self.outcomes) > len(PASS_OR_FAIL):
            yield Table([(each.name, percent(each.chance)) for each in self.outcomes])

    def hint_blocks(self) -> Blocks:
        yield from map(Paragraph, self.notes)
        yield from (Paragraph(f"Near miss: {hint}") for hint in self.near_misses)


class Preview(Query[G]):
    path = "preview"
    about = topics.EVERYDAY

    ingredients: Ingredients
    cook: Annotated[Name | None, Ask(WHO_COOKS, "party")] = None
    alongside: Alongside = False


class Calc(Query[G]):
    path = "calc"
    title = "Quick answer"
    standalone = True
    long_help = True

    ingredients: Improvised


def chances(
    odds: Odds, target: int, outcomes: Sequence[tuple[str, bool, Fraction]] = ()
) -> dict[str, Any]:
    """Each outcome is its name, whether it is a success, and its chance. Default: pass or fail."""
    passes = odds.at_least(target)
    outcomes = outcomes or [
        (PASS_OR_FAIL[True], True, passes),
        (PASS_OR_FAIL[False], False, 1 - passes),
    ]
    chance = sum((share for _, success, share in outcomes if success), Fraction())
    return {
        "outcomes": [
            Prospect(name=name, success=success, chance=float(share), exact_chance=str(share))
            for name, success, share in outcomes
        ],
        "target": target,
        "chance": float(chance),
        "exact_chance": str(chance),
        "distribution": odds.distribution(),
    }


def empty_kitchen(game: Game[Any, C, Any, Any]) -> None:
    """Turn a throwaway game into an empty kitchen with the same rules and endless stock."""
    for row in (*game.party, *game.meals):
        game.remove(row)
    game.put(game.scene.but(round=0))
    game.set_rule("house_rules", "unlimited_pantry", True)


def options_in(spec: str) -> tuple[list[str], dict[str, str]]:
    """The bare parts of `saiyan:10:hunger=2`, and its named ones."""
    parts = [part.strip().partition("=") for part in spec.replace(",", ":").split(":")]
    named = {key.strip().replace("-", "_").lower(): value for key, is_set, value in parts if is_set}
    return [key for key, is_set, _ in parts if key and not is_set], named


def free_name(game: AnyGame, name: str) -> str:
    """Tell apart two eaters who were described alike."""
    return f"{name} ({len(game.party) + 1})" if game.party.named(name) else name


def secrecy_notes(pot: Sequence[Portion]) -> list[str]:
    hidden = dict.fromkeys(p.ingredient.name for p in pot if p.secret is not None)
    if not hidden:
        return []
    return [f"Players have not assessed {listing(hidden)}, and see none of what that hides."]

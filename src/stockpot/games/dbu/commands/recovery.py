"""Regaining and losing Life and Ki."""

from typing import Annotated, Literal

from stockpot.core import breakdown
from stockpot.core.command import Outcome
from stockpot.core.commands import party
from stockpot.core.commands.character import CharacterChange
from stockpot.core.dice import Pool
from stockpot.core.errors import Refusal
from stockpot.core.fields import Ask, Faces
from stockpot.core.phrases import Cmd, Fix, Opt
from stockpot.core.values import Signed
from stockpot.core.words import count
from stockpot.present.blocks import Blocks, Paragraph, Table

from ..rules import check, pools
from ..rules import effects as fx
from ..rules.amounts import amount
from ..rules.character import tiers, trait_effects
from ..rules.game import Game
from ..rules.lines import lines
from ..rules.rows import Character, Fight
from ..rules.totals import on_sheet, standing


class Regained(Outcome):
    """`life` and `ki` are the amounts regained, before any cap."""

    life: int
    ki: int
    parts: list[tuple[str, int]]

    def blocks(self) -> Blocks:
        yield Paragraph(self.summary, "good")
        yield Table([(f"{amount:+}", source) for source, amount in self.parts])
        yield from map(Paragraph, self.notes)


def _regain(
    game: Game, character: Character, action: str, parts: list[tuple[str, int]], *which: str
) -> Regained:
    total = max(0, sum(amount for _, amount in parts))
    amounts = {pool: total if pool in which else 0 for pool in pools.POOLS}
    character = game.put(pools.regain(game.rules, character, **amounts))
    regained = " and ".join(f"{total} {pool.title()}" for pool in which)
    if game.actor.is_gm:
        game.hand_slip(character, f"{character.name} {action}", [f"Regain {regained}."])
    return Regained(
        summary=f"{character.name} {action} and regains {regained}.",
        notes=pools.report(game.rules, character),
        life=amounts["life"],
        ki=amounts["ki"],
        parts=parts,
    )


def _rolled(game: Game, source: str, dice: Pool) -> tuple[str, int]:
    roll = game.dice.roll(dice, source)
    return (f"{source} ({roll.working})" if dice.sides else source), roll.total


class Surge(CharacterChange[Game]):
    """Use the Surge Maneuver, with every food bonus and penalty.

    Real dice go in this order: the Surge's own, then those from food.
    """

    path = "surge"
    example = {"who": "Mina", "pool": "life"}

    pool: Annotated[Literal["life", "ki"], Ask("What to regain.", positional=True)]
    dice: Faces = []

    def check(self, game: Game) -> tuple[Character, Fight]:
        character, fight = game.fighter(self.who, "Surge")
        if not standing(game.rules, character).surges_left:
            raise Refusal(
                f"{character.name} has no Surge left in this encounter.",
                Fix("If their sheet gives more, use ", Cmd("party set", option="surges"), "."),
            )
        return character, fight

    def run(self, game: Game) -> Regained:
        rules, (character, fight) = game.rules, self.check(game)
        found = lines(rules, character, fight.benefits)
        modifiers = breakdown.total(found)
        if self.pool == "life":
            own = amount(rules.numbers.life_surge).value(tiers(rules, character))
            parts = [_rolled(game, "the Surge", own)]
        else:
            most = on_sheet(rules, character, modifiers, "max_ki") or 0
            divisor = rules.numbers.ki_surge_divisor
            parts = [(f"Max Ki {most} / {divisor}", most // divisor)]
        parts.append(("Surgency", on_sheet(rules, character, modifiers, "surgency") or 0))
        parts += [
            _rolled(game, line.source, Pool(tuple(line.dice), line.amount))
            for line in found
            if line.stat == f"surge_{self.pool}" and not line.blocked
        ]
        spent = character.but(fight=fight.but(surges_used=fight.surges_used + 1))
        return _regain(game, spent, "Surges", parts, self.pool)


class Snack(CharacterChange[Game]):
    """Use the Snack Maneuver, or eat a Snack item by itself.

    With Leftover Planner, each further Maneuver spends a Snack item.
    """

    path = "snack"
    example = {"who": "Mina"}

    item: Annotated[bool, Ask("Eat a Snack item instead of using the Maneuver.")] = False
    dice: Faces = []

    def check(self, game: Game) -> Character:
        """The character as they will be once they have paid for it."""
        if self.item:
            return _spend_item(game.present(self.who), "")
        character, fight = game.fighter(self.who, "use the Snack Maneuver")
        ranks, name = game.rules.numbers.snack_ranks, character.name
        if character.cooking_ranks < ranks:
            raise Refusal(f"{name} needs {count(ranks, 'Cooking rank')} for the Snack Maneuver.")
        if fight.snack_used:
            if not trait_effects(game.rules, character, fx.ExtraSnack):
                raise Refusal(f"{name} has already used the Snack Maneuver in this encounter.")
            if fight.snacked_this_round:
                raise Refusal(f"{name} has used the Snack Maneuver this round. Wait for the next.")
            character = _spend_item(character, " to pay for a further Snack Maneuver")
        return character.but(fight=fight.but(snack_used=True, snacked_this_round=True))

    def run(self, game: Game) -> Regained:
        rules, character = game.rules, self.check(game)
        had = game.party[character.id].snacks
        dice = rules.numbers.snack_item if self.item else rules.numbers.snack_maneuver
        parts = [_rolled(game, "the Snack", amount(dice).value(tiers(rules, character)))]
        prompts = [effect.text for effect in trait_effects(rules, character, fx.SnackReminder)]
        if not self.item:
            prompts.insert(0, "Now use the Power Up Maneuver, out of sequence.")
            if trait_effects(rules, character, fx.SkilledSnack):
                parts.append(("Cooking Skill Bonus", check.skill_bonus(rules, character)))
        action = "has a Snack"
        if character.snacks < had:
            action = action if self.item else "spends a Snack item on a further Snack"
            prompts.append(f"{count(character.snacks, 'Snack item')} left.")
        result = _regain(game, character, action, parts, *pools.POOLS)
        return result.but(notes=result.notes + prompts)


def _spend_item(character: Character, purpose: str) -> Character:
    if not character.snacks:
        raise Refusal(f"{character.name} has no Snack item{purpose}.")
    return character.but(snacks=character.snacks - 1)


class Adjust(party.Adjust[Game]):
    """Take damage, spend Ki or heal, where the campaign tracks Life and Ki."""

    example = {"who": "Mina", "life": -30, "ki": -12}

    life: Annotated[Signed, Ask("Life to add, or to take if negative.")] = 0
    ki: Annotated[Signed, Ask("Ki to add, or to take if negative.")] = 0

    def check(self, game: Game) -> Character:
        pools.check_tracked(game.rules)
        character = game.character(self.who)
        if not self.life and not self.ki:
            raise Refusal("Give ", Opt("life"), " or ", Opt("ki"), ", such as -30.")
        if self.life and character.life is None and character.max_life is None:
            raise Refusal(
                f"{character.name} has no Max Life yet.",
                Fix("Give it with ", Cmd("party set"), "."),
            )
        if (held := standing(game.rules, character).ki or 0) < -self.ki:
            raise Refusal(f"{character.name} has {held} Ki, and cannot spend {-self.ki}.")
        return character

    def run(self, game: Game) -> Outcome:
        character = game.put(pools.regain(game.rules, self.check(game), self.life, self.ki))
        changes = (f"{n:+} {pool}" for n, pool in ((self.life, "Life"), (self.ki, "Ki")) if n)
        summary = f"{character.name}: {', '.join(changes)}."
        return Outcome(summary=summary, notes=pools.report(game.rules, character))

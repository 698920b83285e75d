"""The game clock. Stock and meals age as it moves on, and keep their age when it is set back."""

from stockpot.core.game import AnyGame


def move(game: AnyGame, minutes: int) -> list[str]:
    """Move the clock on, or back if negative. Says which meals spoil."""
    now = game.scene.clock
    game.put(game.scene.but(clock=now + minutes))
    for stock in game.pantry:
        if (redated := stock.redated(now, min(0, minutes))) is not stock:
            game.put(redated)
    return _age_meals(game, minutes) if minutes > 0 else []


def _age_meals(game: AnyGame, minutes: int) -> list[str]:
    notes = []
    for meal in (meal for meal in game.meals if meal.minutes_left is not None):
        if meal.minutes_left > minutes:
            game.put(meal.but(minutes_left=meal.minutes_left - minutes))
        else:
            game.remove(meal)
            notes.append(f"{meal.name} has spoiled, and is thrown out.")
    return notes

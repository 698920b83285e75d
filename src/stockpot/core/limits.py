"""How much input Stockpot accepts. Each limit is far above real use."""

from stockpot.core import words

NAME = 80
TEXT = 500
NUMBER = 1_000_000
"""Any whole number that has no tighter limit of its own."""
TALLY = 10**15
"""What play may have counted a number up to, in a campaign that is imported or checked."""
SMALL = 1_000
"""Scores, bonuses and counters."""
LIST = 200
PORTIONS = 200
"""Portions in one pot."""
DICE = 100
"""Dice in one pool, before Advantages or Tiers."""
POOL = 300
"""Dice in one roll however many Advantages it has, or in one bonus however it is multiplied."""
ROLLED = 100_000
"""Dice in one command, since history keeps every face."""
SIDES = 100
ROWS = 50_000
"""Characters, different ingredients or recipes in one campaign."""
ROW = 1_000_000
"""Characters of JSON in one character, ingredient or meal."""
MEALS = 20
"""Meals on the table that never spoil. One more pushes the oldest off."""
FRESH_MINUTES = words.DAY
"""The longest that anything can count as fresh, so older lots can be merged."""
FILE_BYTES = 20_000_000
CAMPAIGN_BYTES = 500_000_000
"""A whole campaign as JSON, from the command line. It holds all of history, so it only grows."""
STEPS = 1_000_000_000
SEED = 10**18

SLIPS = 20
"""Of things to write down, for each character."""

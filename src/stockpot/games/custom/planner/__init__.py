"""The planner of any system that is a file. It holds no rule: it asks the resolver, once for each
question that could have another answer, and spreads the answers over arrays of pots.

Take `monster-kitchen`, with three Eyes, a Heart, and a Hydra Heart of rarity 2.

1. `problem` sorts the system's formulas by what they decide, and `trees` says what each reads: here
   `count(kinds)`, `highest(rarity)` and the effects of each part.
2. `pantry` gives each portion a number for each of those, in a *digest*. Two pots whose digests
   agree are the same to every rule. A second Eye adds nothing, nor does a Heart beside the Hydra's.
3. `enumeration` makes every pot that differs in some digest, five of the fifteen: Eye; Heart; Hydra
   Heart; and Eye with either heart. `pots` works a formula's tree out for all of them at once, so
   their DCs are 10, 10, 14, 12 and 16.
4. `matching` sorts pots by the recipes that they make. This system has none.
5. `scores` asks for the odds of the four DCs with each cook, and sums over the outcomes.
6. `steps` turns an outcome's effects into a *script*, and `runs` gives its worth a step at a time.
   The Eye's step is asked once and serves three pots. Where effects replace or read one another,
   each pot carries the `sheet_fields` that they share, and a step is asked once for each state of
   those that it uses.
7. `search` has the resolver confirm that the best can be cooked and paid for, and `answers` words
   them. `makeable` uses the same search to find the smallest pot of each recipe.
"""

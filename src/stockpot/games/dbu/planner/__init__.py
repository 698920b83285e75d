"""The search for the best Meal: branch and bound, with every figure taken from the resolver.

Mina (+11) wants the most Wound for herself and Kale, a Saiyan, both at Base Tier 3. The pantry
holds a Steak (Protein 2), Eggs (Protein 1) and Tea (Beverage 1).

1. `worth` prices what the resolver says: here a point for each point of Wound. `courses` holds
   those prices for each Food Group: Protein is worth 2 + 4 at F 1, 3 + 6 at F 2, and 5 + 10 at F 3.
   `tables` adds Hunger, recipe bonuses and each eater's best quality.
2. `search` takes each *spread*, the portions of each Food Group, in order of its upper bound. Two
   Proteins could reach F 3 and Mina succeeds 4 times in 5, so `bounds` allows them 12. One is
   sure, and is allowed 9. All spreads of a size are first bounded together, as if every recipe
   applied. For one that could still place, `recipes` says which really could: here none.
3. `pantry` lists the *selections*, the ways to fill one group's portions, without any that another
   beats on the `features` that matter. `signs` finds that a higher F never hurts this goal, so
   Steak and Egg beats two Eggs.
4. The selections that remain are the group's `candidates`, held as a tree. The search narrows each
   group's in turn, and gives up on those whose bound cannot place. Here one selection is left, and
   it is worth the whole 12.

`answers`, `serving` and `gains` word the result, `rest` strings pots together over several hours,
and `advice` runs the same search for a cook who may invent a recipe.
"""

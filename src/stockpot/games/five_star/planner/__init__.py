"""The best meal for each number of portions: a knapsack table, and a search that it guides.

A meal's worth has two parts. Bonuses add up over portions, so each portion has a *value*. All else
that eating does depends only on the Heartiness, the sign of the Healthiness and the statuses, and
is the meal's *base* worth.

Wren (3d6) wants the most Force for two eaters with room for 5. The pantry holds Jerky (Force +1,
Heartiness 1, Healthiness -1) and Leaves (Heartiness 0, Healthiness 3).

1. `worth` prices what the resolver says, and `items` gives each ingredient its value: 1 an eater
   for Jerky, and 0 for a Leaf. It drops those that enough others beat.
2. `cases` lists each cook and Heartiness, here Wren with 3, 4 and 5, and asks the resolver for
   their base worths.
3. `knapsack` tabulates the most value that the items from any one onward can give, for each number
   of kinds, number of portions and Heartiness.
4. `pots` takes each case and size, best first, and fills the pot a kind at a time. The table says
   what each next kind could lead to, so it goes straight to five Jerky. The table knows nothing of
   Healthiness, so with `--healthy` it promises too much. Further tables then count each point of
   Healthiness as some value (a Lagrangian bound), which leads to four Jerky and two Leaves.

`search` ties those together, and `answers` has the resolver work out and word each plan.
"""

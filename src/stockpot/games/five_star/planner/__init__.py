"""The best meal for each number of portions: a knapsack table, then a search that it guides."""

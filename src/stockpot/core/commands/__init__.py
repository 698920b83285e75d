"""The commands that are the same in every game, and the bases of those that nearly are."""

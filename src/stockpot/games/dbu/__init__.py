"""Dragon Ball Universe: the edition of its Cooking rule that has Food Groups and Recipes."""

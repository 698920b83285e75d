"""5 Star Adventure: foraging, cooking, and what a meal does over the actions that follow."""

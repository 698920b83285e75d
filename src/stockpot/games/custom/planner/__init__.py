"""What to cook."""

"""The words that every game share."""

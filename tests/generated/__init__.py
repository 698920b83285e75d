"""What writes the pages in docs/reference, from the models and the built-in packs."""

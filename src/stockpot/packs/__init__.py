"""A table's own packs: reading, validating and storing them."""

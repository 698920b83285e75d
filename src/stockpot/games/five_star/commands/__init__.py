"""The commands, each beside its result and the wording of that."""

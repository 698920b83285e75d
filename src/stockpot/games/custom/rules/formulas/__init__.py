"""The formula language: from text to a checked tree, and the functions that a tree calls."""

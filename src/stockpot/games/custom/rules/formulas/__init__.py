"""The formula language: text to a checked tree, and that tree to a value and its working."""

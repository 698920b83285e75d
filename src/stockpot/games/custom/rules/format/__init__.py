"""The format of a system file, as models."""

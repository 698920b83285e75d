"""Homebrew for Dragon Ball Universe."""

"""Homebrew for 5 Star Adventure."""

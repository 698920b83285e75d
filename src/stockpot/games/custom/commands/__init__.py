"""The commands that serve every system."""

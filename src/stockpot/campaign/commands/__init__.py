"""The commands on a campaign's history, its file and its packs."""

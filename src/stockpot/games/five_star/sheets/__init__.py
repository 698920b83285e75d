"""The columns of 5 Star Adventure's sheets."""

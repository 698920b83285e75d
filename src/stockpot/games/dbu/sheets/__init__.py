"""The columns of Dragon Ball Universe's sheets."""

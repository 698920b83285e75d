"""How much of a spreadsheet Stockpot reads. Each limit is far above real use."""

LINES = 200_000
"""Rows of one sheet, empty ones included, down to the last that holds anything."""
COLUMNS = 1_000
CELLS = 5_000_000
"""Cells in a file, counting each sheet from A1 to its last used row and column."""
UNPACKED_BYTES = 100_000_000
"""A workbook once unpacked, and again its text once every repeat is written out."""
PARTS = 1_000
"""Files inside a workbook."""
NESTING = 64
TITLE_ROWS = 100
"""Rows with something in them above the header."""

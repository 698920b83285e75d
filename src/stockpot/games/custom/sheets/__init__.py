"""Spreadsheets, whose columns are a system's own attributes."""

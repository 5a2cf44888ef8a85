"""Spreadsheets in and out: rosters, data sets and grade files."""

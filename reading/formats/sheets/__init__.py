"""Spreadsheets. `delimited` and `workbook` give their cells, and `layout` finds what they form."""

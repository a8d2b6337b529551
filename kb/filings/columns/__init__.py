"""Rebuilds the columns of financial statements where the file does not mark them.

In a PDF or fixed-width text they follow from where the words stand (`pieces`, `page_tables`,
`page_text`), and in Markdown that has lost its empty cells, from the headers (`ragged`).
"""

"""KB4: a company's filings as passages and a table of figures.

`parse` reads a filing in these steps, and `cache` keeps the result:

1. `sources` turns each file format into the same `blocks`: lines of text and grids of cells.
2. `identity` and `fiscal_year` find the company, the form and the period.
3. `flow` undoes the page layout. `items`, `outline` and `titles` find what each block stands under.
4. `tables` reads each cell as a figure, and `passages` gathers the `model`.

`knowledge` searches the parsed filings, with `ranking`.
"""

"""KB4: a company's filings as passages and a table of figures.

`parse` reads a filing in these steps, and `cache` keeps the result:

1. `source` has `reading.formats` read the file, and makes `blocks` of it: lines of text and grids
   of cells. `xbrl` reads their tags, and `columns` lines up the tables that no markup does.
2. `cover` finds the company, the form and the period.
3. `sections` undoes the page layout, and finds what each block stands under.
4. `tables` reads each cell as a figure, and `passages` gathers the `model`.

`knowledge` searches the parsed filings, with `ranking`.
"""

"""KB4's facts: every figure of a company's filings, as lines that a claim's words can name.

`table` holds the `lines` that come from `rows` and `prose`, named by `naming` in the company's
`vocabulary`. `named` finds the `series` that go by some terms, with `formulas` and `totals`, and
`measures` does their arithmetic. `frames` puts a report's figure into the same words.
"""

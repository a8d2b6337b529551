"""KB4's facts: every figure of a company's filings, as lines that a claim's words can name.

`table` holds the `lines` that come from `rows` and `prose`, named by `naming` in the company's
`vocabulary`. A claim becomes one of the `questions`, and `binding` finds the `series` that it may
mean, by `matching` names and working out `formulas`.
"""

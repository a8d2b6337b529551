# Figures that follow from others. Operands are glossary phrases, in the same segment and period.
# `%` after a division gives a percentage.

# Settled definitions. A figure that agrees with none of them is contradicted.
settled:
  gross margin: ["gross profit / revenue %"]
  operating margin: ["operating income / revenue %"]
  ebit margin: ["ebit / revenue %"]
  pretax margin: ["pretax income / revenue %"]
  net margin: ["net income / revenue %"]
  fcf margin: ["free cash flow / revenue %"]
  free cash flow:
    - "operating cash flow - capex"
    - "operating cash flow - capex - capitalized software development costs"
  tax rate: ["income tax / pretax income %"]
  current ratio: ["current assets / current liabilities"]
  working capital: ["current assets - current liabilities"]
  equity ratio: ["equity / assets %"]

# Used only where the filings have no line of that name.
stand_ins:
  gross profit: ["revenue - cost of revenue"]
  ebit: [operating income]
  operating income: [segment profit, ebit, profit]
  segment profit: [operating income, pretax income, net income]
  net income: [net income continuing operations, profit]
  depreciation: [d&a]
  operating ratio: ["operating expenses / revenue %"]

# Analysts differ on these. Each can confirm a figure, and contradicts only a plain slip.
customary:
  profit: [net income, operating income, segment profit, ebit, pretax income, gross profit]
  margin: [operating margin, gross margin, net margin, pretax margin, ebit margin]
  cash flow: [operating cash flow, free cash flow]
  ebitda: ["operating income + d&a", "operating income + depreciation", "pretax income + interest expense + d&a"]
  ebitda margin: ["ebitda / revenue %"]
  負債: [liabilities, debt]
  net debt: ["debt - cash"]
  net cash position: ["cash - debt"]
  debt to equity: ["debt / equity"]
  shareholder returns: ["dividends + buybacks"]
  payout ratio: ["dividends / net income %", "dividend per share / eps %"]
  total payout ratio: ["shareholder returns / net income %"]
  roe: ["net income / equity %", "net income / average of equity %"]
  roa: ["net income / assets %", "net income / average of assets %"]
  operating expenses: ["gross profit - operating income"]
  sg&a: ["sales and marketing + g&a"]

"""KB4: a company's filings as passages and a table of figures."""

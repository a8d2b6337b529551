"""Which passages of a company's filings bear on a query, judged by their words."""

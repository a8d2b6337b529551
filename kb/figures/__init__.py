"""The fact table: every figure in a company's filings, as named lines over fiscal periods."""

"""Where research looks: filings, the user's documents, the web and specialist indexes."""

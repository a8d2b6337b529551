"""The workspace's filings: read, fetch and store them, each under the right company."""

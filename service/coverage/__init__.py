"""The companies that the desk covers: the newest report on each, and what new filings change."""

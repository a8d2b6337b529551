"""What users own: reports, filings, runs, feedback and rulebook versions."""

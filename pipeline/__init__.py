"""The six nodes that judge a report, and their workflow."""

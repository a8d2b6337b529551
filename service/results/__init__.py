"""Finished checks: read one back, sum it up, or compare it with an earlier draft."""
